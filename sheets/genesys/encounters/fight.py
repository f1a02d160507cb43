"""The open encounter, as it stands."""

from collections.abc import Callable
from functools import cache, partial

from django.db.models import QuerySet

from campaign.genesys.catalogue import catalogue_of
from campaign.journal.change import Change
from campaign.live.screens import TableState
from campaign.people import access
from campaign.people.models import Campaign
from campaign.plumbing.queries import Prepared, list_of
from rules.genesys.effects import Does
from rules.genesys.hero import Hero
from rules.refusal import Refused
from sheets.genesys.models import Encounter, Fighter, Sheet, Slot
from sheets.genesys.sheet.lookup import hero_of, load_hero, load_table_sheets

_open = Prepared(lambda table: Encounter.objects.filter(campaign=table, state=Encounter.State.OPEN))


@Prepared
def _fighters(encounter_id: int) -> QuerySet[Fighter]:
    rows = Fighter.objects.filter(encounter=encounter_id)
    return rows.select_related("sheet__character").defer("sheet__character__notes")


class Fight:
    def __init__(self, encounter: Encounter, read: Callable[[Sheet], Hero]) -> None:
        self.encounter, self.read = encounter, read
        self.everyone = {each.id: each for each in _fighters(encounter.id)}
        for each in self.everyone.values():
            each.encounter = encounter
        self.fighters = [
            each for each in self.everyone.values() if each.present and not each.sheet.character.deleted
        ]
        self.slots = list_of(encounter, "slots")

    @property
    def running(self) -> bool:
        return self.encounter.round > 0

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
        could_fall = fighter.for_gm and sheet.wounds + sheet.strain > 0  # spares reading everyone's lists
        return not sheet.character.in_play or (could_fall and self.read(sheet).defeated)

    @property
    def standing(self) -> list[Fighter]:
        return [each for each in self.fighters if not self.is_out(each)]

    @property
    def unrolled(self) -> list[Fighter]:
        rolled = {slot.rolled_by_id for slot in self.slots}
        return [each for each in self.fighters if each.id not in rolled and not self.is_out(each)]

    def yet_to_act(self, *, gm: bool, among: list[Fighter] | None = None) -> list[Fighter]:
        unrolled = set(self.unrolled)
        standing = self.standing if among is None else among
        side = (each for each in standing if each.for_gm == gm and each not in unrolled)
        return [each for each in side if each.acted_round < self.encounter.round]

    def engaged_with(self, sheet_id: int | None) -> list[Fighter]:
        fighter = self.fighter(sheet_id)
        if fighter is None or not fighter.engagement:
            return []
        return [each for each in self.standing if each.engagement == fighter.engagement and each != fighter]

    def claim_objection(self, fighter: Fighter) -> str:
        """Why a fighter cannot take the current turn, or blank if it is theirs or can be."""
        who, slot, actor = fighter.sheet.subject, self.slot, self.actor
        if actor:
            return "" if actor == fighter else f"{actor.sheet.subject.does('has')} already claimed this slot."
        if slot is None:
            return "The first round has not begun."
        if slot.for_gm != fighter.for_gm:
            return f"This slot belongs to the {'GM' if slot.for_gm else 'players'}."
        if self.is_out(fighter):
            return f"{who.does('is')} out of the fight."
        if not any(each.rolled_by_id == fighter.id for each in self.slots):
            return f"{who.does('has')} to roll initiative first."
        if fighter.acted_round >= self.encounter.round:
            return f"{who.does('has')} already acted this round."
        slowed = self._slowed(fighter)
        later = [each for each in self.slots[self.slots.index(slot) + 1 :] if each.for_gm == slot.for_gm]
        # Several who are slowed share as many of the last slots.
        if slowed and len(later) >= sum(bool(self._slowed(each)) for each in self.yet_to_act(gm=slot.for_gm)):
            return f"{who.name} is {slowed}, and acts only in their side's last slot."
        return ""

    def _slowed(self, fighter: Fighter) -> str:
        return self.read(fighter.sheet).source_of(Does.ACTS_LAST)


def fight_of(campaign: Campaign, read: Callable[[Sheet], Hero] | None = None) -> Fight | None:
    """Read afresh, inside a change. Each sheet is read once, so read it again after changing one."""
    encounter = _open.first(campaign.id)
    if encounter is None:
        return None
    return Fight(encounter, read or cache(partial(hero_of, catalogue=catalogue_of(campaign))))


def needed_fight(campaign: Campaign) -> Fight:
    fight = fight_of(campaign)
    if fight is None:
        raise Refused("No encounter is under way.")
    return fight


def load_fight(table: TableState) -> Fight | None:
    encounter = _open.first(table.campaign.id)
    if encounter is None:
        return None
    fight = Fight(encounter, lambda sheet: table.load(load_hero, sheet.pk))
    shared = table.load(load_table_sheets)  # their lists are fetched together, once a panel reads one
    for fighter in fight.fighters:
        fighter.sheet = shared.get(fighter.sheet_id, fighter.sheet)
    return fight
