"""The open encounter, as it stands."""

from collections import Counter

from django.db.models import QuerySet

from campaign.journal.change import Change
from campaign.people import access
from campaign.people.models import Campaign
from campaign.state.reading import kept, kept_row, list_of
from rules.genesys.words import Does
from rules.refusal import Refused
from sheets.genesys.models import Encounter, Fighter, Slot
from sheets.genesys.sheet.lookup import hero_of, pilot_of

_WAIT = "That has to wait for a later slot."


@kept_row
def _open(campaign_id: int) -> QuerySet[Encounter]:
    return Encounter.objects.filter(campaign=campaign_id, state=Encounter.State.OPEN)


class Fight:
    def __init__(self, encounter: Encounter) -> None:
        self.encounter = encounter
        self.everyone = {each.id: each for each in list_of(encounter, "fighters")}
        self.fighters = [
            each for each in self.everyone.values() if each.present and not each.sheet.character.gone
        ]
        self.slots = list_of(encounter, "slots")

    @property
    def running(self) -> bool:
        """Slots are being taken. A social encounter has rounds, but never that."""
        return self.encounter.round > 0 and not self.encounter.social

    @property
    def slot(self) -> Slot | None:
        return next((each for each in self.slots if each.id == self.encounter.slot_id), None)

    @property
    def actor(self) -> Fighter | None:
        return self.everyone.get(self.encounter.actor_id or 0)

    def fighter(self, sheet_id: int | None) -> Fighter | None:
        return next((each for each in self.fighters if each.sheet_id == sheet_id), None)

    def needed(self, sheet_id: int | None) -> Fighter:
        fighter = self.fighter(sheet_id)
        if fighter is None:
            raise access.Missing("They are not in this encounter.")
        return fighter

    def build_on(self, change: Change, *sheet_ids: int | None) -> None:
        """While the change stands, neither the fight's start nor these fighters' arrival can be undone."""
        change.rely_on(self.encounter, "state")
        for fighter in filter(None, map(self.fighter, sheet_ids)):
            change.rely_on(fighter, "present")

    def is_out(self, fighter: Fighter) -> bool:
        """Dead or defeated. An incapacitated character still has turns, in which they may bleed or burn."""
        sheet = fighter.sheet
        could_fall = sheet.is_vehicle or (
            bool(sheet.kind) and sheet.wounds + sheet.strain > 0
        )  # spares reading most lists
        return not sheet.character.in_play or (could_fall and hero_of(sheet).defeated)

    @property
    def standing(self) -> list[Fighter]:
        return [each for each in self.fighters if not self.is_out(each)]

    @staticmethod
    def has_turns(fighter: Fighter) -> bool:
        """A vehicle acts through its crew, and some companions through their keeper."""
        sheet = fighter.sheet
        return pilot_of(sheet) == sheet if sheet.is_vehicle else not (sheet.directed and sheet.is_companion)

    def slots_of(self, fighter: Fighter) -> list[Slot]:
        return [each for each in self.slots if each.rolled_by_id == fighter.id]

    @property
    def unrolled(self) -> list[Fighter]:
        if self.encounter.social:
            return []
        rolled = Counter(slot.rolled_by_id for slot in self.slots)
        short = (each for each in self.fighters if rolled[each.id] <= each.sheet.two_turns)
        return [each for each in short if self.has_turns(each) and not self.is_out(each)]

    def yet_to_act(self, *, gm: bool, among: list[Fighter] | None = None) -> list[Fighter]:
        rolled = {slot.rolled_by_id for slot in self.slots}
        standing = self.standing if among is None else among
        side = (
            each for each in standing if each.for_gm == gm and (each.id in rolled or self.encounter.social)
        )
        return [each for each in side if each.turns_left and self.has_turns(each)]

    def is_for(self, slot: Slot, fighter: Fighter) -> bool:
        """The GM plays what the party has conjured, but in slots of its own."""
        return bool(self.everyone[slot.rolled_by_id].sheet.friendly == fighter.sheet.friendly)

    def could_take(self, slot: Slot, among: list[Fighter] | None = None) -> list[Fighter]:
        return [each for each in self.yet_to_act(gm=slot.for_gm, among=among) if self.is_for(slot, each)]

    @property
    def could_take_the_turn(self) -> list[Fighter]:
        """Whoever has claimed it, or else all who could."""
        if self.actor:
            return [self.actor]
        return self.could_take(self.slot) if self.slot else []

    def engaged_with(self, sheet_id: int | None) -> list[Fighter]:
        fighter = self.fighter(sheet_id)
        if fighter is None or not fighter.engagement:
            return []
        return [each for each in self.standing if each.engagement == fighter.engagement and each != fighter]

    def claim_objection(self, fighter: Fighter) -> str:
        """Why a fighter cannot take the current turn, or blank if it is theirs or can be."""
        who, slot, actor = fighter.sheet.subject, self.slot, self.actor
        if actor != fighter and not self.has_turns(fighter):
            through = "its crew" if fighter.sheet.is_vehicle else "a maneuver from whoever keeps it"
            return f"{who.does('acts')} only through {through}."
        if actor:
            claimed = f"{actor.sheet.subject.does('has')} already claimed this slot. {_WAIT}"
            return "" if actor == fighter else claimed
        if slot is None:
            return "The first round has not begun."
        if slot.for_gm != fighter.for_gm:
            return f"This slot belongs to the {'GM' if slot.for_gm else 'players'}. {_WAIT}"
        if not self.is_for(slot, fighter):
            return (
                "This slot is for "
                f"{'the enemy' if fighter.sheet.friendly else 'what the party has conjured'}."
            )
        if self.is_out(fighter):
            return f"{who.does('is')} out of the fight."
        if not self.slots_of(fighter):
            return f"{who.does('has')} to roll initiative first."
        if not fighter.turns_left:
            return f"{who.does('has')} already acted this round."
        slowed = self._slowed(fighter)
        later = [each for each in self.slots[self.slots.index(slot) + 1 :] if each.for_gm == slot.for_gm]
        # Several who are slowed share as many of the last slots.
        if slowed and len(later) >= sum(bool(self._slowed(each)) for each in self.yet_to_act(gm=slot.for_gm)):
            return f"{who.name} is {slowed}, and acts only in their side's last slot."
        return ""

    def _slowed(self, fighter: Fighter) -> str:
        return hero_of(fighter.sheet).source_of(Does.ACTS_LAST)


@kept
def fight_of(campaign: Campaign) -> Fight | None:
    """Ask again after adding a fighter or a slot, or taking one away."""
    encounter = _open(campaign.id)
    return Fight(encounter) if encounter else None


def needed_fight(campaign: Campaign) -> Fight:
    fight = fight_of(campaign)
    if fight is None:
        raise Refused("No encounter is under way.")
    return fight
