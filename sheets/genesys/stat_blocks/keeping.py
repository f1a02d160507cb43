"""Companions and vehicles that the party has, and whose they are."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaign.genesys.catalogue import catalogue_of
from campaign.journal.change import Change
from campaign.people import access
from campaign.people.models import Campaign, Seat
from rules.genesys.adversary import Adversary
from rules.genesys.words import Does
from rules.refusal import Refused
from sheets.characters.actions import require_in_play
from sheets.characters.models import Character
from sheets.genesys.encounters import roster
from sheets.genesys.encounters.fight import fight_of
from sheets.genesys.models import Sheet
from sheets.genesys.sheet.lookup import all_places, hero_of, kept_by, party_sheets, party_side
from sheets.genesys.sheet.numbers import set_number
from sheets.genesys.stat_blocks.sheets import make_sheet

MOST_KEPT = 12
MOST_PARTY_VEHICLES = 30
ANIMAL = "animal"
"""The entry that a talent's companion is made from."""
PLAIN = {
    "plain-companion": Adversary(id="custom", name="Companion", directed=True),
    "plain-vehicle": Adversary(id="custom", name="Vehicle", kind="vehicle", silhouette=2, soak=0),
}


def on_offer(campaign: Campaign, *, vehicles: bool, for_gm: bool) -> list[Adversary]:
    """The library is the GM's secret, apart from the entries that it marks as open to players."""
    entries = (each for each in catalogue_of(campaign).offered(Adversary) if not each.grouped)
    known = (each for each in entries if (each.kind == "vehicle") == vehicles and (each.ownable or for_gm))
    return sorted(known, key=lambda each: not each.ownable)


def acquire_by_key(change: Change, key: str, keeper: Sheet | None, name: str) -> Sheet:
    if key == ANIMAL and keeper and animal_owed(keeper):
        return meet_animal(change, keeper, name)
    open_to_them = (
        each
        for vehicles in (True, False)
        for each in on_offer(change.campaign, vehicles=vehicles, for_gm=change.seat.is_gm)
    )
    entry = PLAIN.get(key) or next((each for each in open_to_them if each.id == key), None)
    if entry is None:
        raise Refused("That is not on offer. The GM chooses what is, in the library.")
    return acquire(change, entry, keeper, name)


def _require_room(keeper: Sheet | None) -> None:
    if keeper and len(kept_by(keeper)) >= MOST_KEPT:
        raise Refused(f"A character keeps at most {MOST_KEPT} companions and vehicles.")


def unborn(change: Change, name: str, keeper: Sheet | None, *, vehicle: bool, **more: object) -> Character:
    if keeper:
        change.rely_on(keeper.character, "owner", "deleted")
    # Born deleted, so that undoing this leaves something that can be brought back.
    return change.campaign.characters.create(
        owner=_owner_for(change, keeper),
        name=name,
        keeper=keeper.character if keeper else None,
        shared=vehicle,
        deleted=True,
        **more,
    )


def acquire(change: Change, entry: Adversary, keeper: Sheet | None, name: str = "") -> Sheet:
    """A companion always has a `keeper`. A vehicle with none is the party's."""
    vehicle = entry.kind == "vehicle"
    if not (keeper.character.played and keeper.character.in_play if keeper else vehicle):
        raise Refused("Only a player's character, who is in play, can keep a companion or a vehicle.")
    _require_room(keeper)
    if vehicle and sum(each.is_vehicle for each in party_side(change.campaign)) >= MOST_PARTY_VEHICLES:
        raise Refused(f"A party has at most {MOST_PARTY_VEHICLES} vehicles.")
    character = unborn(
        change, name or entry.name, keeper, vehicle=vehicle, portrait=roster.portrait_for(change, entry)
    )
    secrets = dict.fromkeys(("desire", "fear", "strength", "flaw", "goal"), "")
    block = entry.model_copy(update={"kind": "vehicle" if vehicle else "rival", "adversary": 0, **secrets})
    sheet = make_sheet(character, block, catalogue_of(change.campaign))
    change.update(character, deleted=False)
    whose = keeper.subject.does("has") if keeper else "The party has"
    change.say(f"{whose} a new {'vehicle' if vehicle else 'companion'}: {sheet.name}", tone="good")
    fight = fight_of(change.campaign)
    if fight and keeper and not vehicle and fight.fighter(keeper.pk):
        roster.set_present(change, fight.encounter, sheet, present=True)
    return sheet


def animal_owed(sheet: Sheet) -> bool:
    has_one = any(each.origin == ANIMAL for each in kept_by(sheet))
    return sheet.character.played and hero_of(sheet).ranks_with(Does.COMPANION) > 0 and not has_one


@contextmanager
def following_talents(change: Change, sheet: Sheet) -> Iterator[None]:
    """Animal Companion brings its animal, which grows with each later rank. A refund leaves it with them."""
    before = hero_of(sheet).ranks_with(Does.COMPANION)
    yield
    ranks = hero_of(sheet).ranks_with(Does.COMPANION)
    if not ranks or ranks == before:
        return
    if animal_owed(sheet):
        meet_animal(change, sheet)
    elif animal := next((each for each in kept_by(sheet) if each.origin == ANIMAL), None):
        set_number(change, animal, "silhouette", min(ranks - 1, 10))


def meet_animal(change: Change, sheet: Sheet, name: str = "") -> Sheet:
    entry = catalogue_of(change.campaign).get(Adversary, ANIMAL)
    size = min(max(hero_of(sheet).ranks_with(Does.COMPANION) - 1, 0), 10)
    return acquire(change, entry.choose("silhouette", size), sheet, name or f"{sheet.name[:100]}'s animal")


def hand_over(change: Change, sheet: Sheet, keeper: Sheet | None) -> None:
    """To a character or, for a vehicle, to the party. One that was the GM's shows its numbers from now on."""
    character, was_the_gms = sheet.character, sheet.character.npc
    require_in_play(character)
    if not (sheet.is_vehicle or (sheet.is_companion and keeper)) or (
        keeper and keeper not in party_sheets(change.campaign)
    ):
        raise Refused("A companion belongs to a character, and a vehicle to a character or the party.")
    if hero_of(sheet).grouped:
        raise Refused(f"{sheet.name} is a group that minions crew. Edit it into a single vehicle first.")
    if was_the_gms and character.notes.strip():
        raise Refused(f"Everyone would read your notes on {sheet.name}. Move them somewhere else first.")
    if keeper and keeper.character != character.keeper:
        _require_room(keeper)
        change.rely_on(keeper.character, "owner", "deleted")
    if was_the_gms:
        _put_everyone_off(change, sheet)
    owner = _owner_for(change, keeper)
    values = {"npc": False, "audience": access.EVERYONE, "shared": sheet.is_vehicle, "owner": owner}
    if not change.update(character, keeper=keeper.character if keeper else None, **values):
        raise Refused(f"{sheet.name} is theirs already.")
    if was_the_gms:
        change.update(sheet, friendly=False, adversary=0, desire="", fear="", strength="", flaw="", goal="")
    change.say(f"{sheet.name} now belongs to {keeper.name if keeper else 'the party'}")


def seize(change: Change, sheet: Sheet) -> None:
    """One of the party's vehicles becomes the GM's, in the open encounter."""
    fight = fight_of(change.campaign)
    if not sheet.is_vehicle or sheet.character.npc:
        raise Refused(f"{sheet.name} is not one of the party's vehicles.")
    if fight is None:
        raise Refused("The GM's vehicles are kept in encounters. Start one first.")
    _put_everyone_off(change, sheet)
    roster.set_present(change, fight.encounter, sheet, present=True)
    creator = change.campaign.seats.get(is_creator=True)
    change.update(sheet.character, npc=True, shared=False, keeper=None, owner=creator)
    change.say(f"{sheet.name} is now the GM's", tone="bad")


def _put_everyone_off(change: Change, vehicle: Sheet) -> None:
    for place in all_places(change.campaign.id):
        if place.vehicle_id == vehicle.pk:
            change.delete(place)


def _owner_for(change: Change, keeper: Sheet | None) -> Seat:
    return keeper.character.owner if keeper else change.campaign.seats.get(is_creator=True)
