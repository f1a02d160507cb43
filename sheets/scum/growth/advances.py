"""What full xp tracks buy, for a character and for the crew."""

from campaign.inputs import limits
from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from campaign.scum import crew as crews
from campaign.scum.catalogue import catalogue_of
from campaign.scum.models import Feature, System
from campaign.scum.ship import features, systems
from campaign.state.reading import list_of
from rules.refusal import Refused
from rules.scum import ship, tracks
from rules.scum.advancement import TRACKS, abilities_to_gain
from rules.scum.content import CONTENT
from rules.scum.perks import Does, HeldPerk
from sheets.scum import money
from sheets.scum.models import Ability, Boon, Sheet
from sheets.scum.models.crew_abilities import crew_abilities_of
from sheets.scum.sheet import lists, numbers
from sheets.scum.sheet.lookup import crew_sheets


def _spend_track(change: Change, sheet: Sheet, track: str, gain: str) -> None:
    has, needs = getattr(sheet, f"{track}_xp"), TRACKS[track]
    if has < needs:
        raise Refused(f"An advance takes {needs} {track.capitalize()} xp, and {sheet.name} has {has}.")
    change.announce(Kind.ADVANCE, f"{sheet.name} advances: {gain}", tone="good")
    numbers.move(change, sheet, f"{track}_xp", -needs, "")


def _add_dot(change: Change, sheet: Sheet, action: str, why: str = "") -> None:
    if action not in sheet.improvable:
        raise Refused(
            f"{CONTENT.action(action).name} already has {tracks.MAX_RATING} dots, the most there is."
        )
    numbers.move(change, sheet, action, 1, why)


def buy_dot(change: Change, sheet: Sheet, action: str) -> None:
    _spend_track(change, sheet, CONTENT.attribute_of(action).id, f"a dot in {CONTENT.action(action).name}")
    _add_dot(change, sheet, action)


def buy_ability(change: Change, sheet: Sheet, ability: Ability) -> None:
    on_offer = abilities_to_gain(catalogue_of(change.campaign), sheet.playbook_id)
    book = next((book for book, each in on_offer if each.id == ability.content_id), None)
    if ability.content_id and book is None:
        raise Refused(f"{ability.name} is a starting ability, which no advance can buy.")
    veteran = f" (Veteran, from the {book.name})" if book and book.id != sheet.playbook_id else ""
    _spend_track(change, sheet, "playbook", f"{ability.name}{veteran}")
    lists.add_part(change, sheet, ability)


def _whoever_has_it(origin: str) -> str:
    """A crewmate's ability has their name before it, which they may change."""
    return origin.rpartition("'s ")[2]


def dots_on_offer(sheet: Sheet) -> list[HeldPerk]:
    """The free dots that abilities give, and that they have not taken."""
    offers = [each for each in sheet.perks.held if each.perk.does is Does.DOT]
    left = list(dict.fromkeys(each.origin for each in offers))
    for boon in list_of(sheet, "boons") if offers else ():
        alike = [each for each in left if _whoever_has_it(each) == _whoever_has_it(boon.name)]
        if alike:
            left.remove(boon.name if boon.name in alike else alike[0])
    room = set(sheet.improvable)
    return [each for each in offers if each.origin in left and room.intersection(each.perk.on)]


def take_dot(change: Change, sheet: Sheet, key: str, action: str) -> None:
    offer = next((each for each in dots_on_offer(sheet) if each.key == key), None)
    if offer is None or action not in offer.perk.on:
        raise Refused(f"{sheet.name} has no free dot to put there.")
    for ability in crew_abilities_of(change.campaign).abilities_behind(sheet.character, offer):
        change.rely_on(ability, "custom_perks")
    for feature in crews.crew_of(change.campaign).fittings:
        if offer in feature.held:
            change.rely_on(feature, "paid", "custom_perks")
    change.create(Boon(sheet=sheet, name=offer.origin[: limits.NAME]))
    _add_dot(change, sheet, CONTENT.action(action).id, offer.source)


def _spend_crew_track(change: Change, gain: str) -> None:
    crew = crews.crew_of(change.campaign)
    if crew.xp < ship.CREW_XP:
        raise Refused(f"A crew advance takes {ship.CREW_XP} xp, and the crew has {crew.xp}.")
    change.announce(Kind.ADVANCE, f"The crew advances: {gain}", tone="good")
    crews.move(change, "xp", -ship.CREW_XP, "")


def _reward(change: Change) -> None:
    stash = ship.stash_from_advance(crews.crew_of(change.campaign).quality)
    for sheet in crew_sheets(change.campaign):
        money.receive(change, sheet, "stash", min(stash, money.room(change, sheet, "stash")), "crew advance")


def buy_crew_ability(change: Change, ability: Feature) -> None:
    if ability.kind != ship.Kind.ABILITY:
        raise Refused(f"{ability.name} is an upgrade. Take two upgrade boxes to buy it.")
    _spend_crew_track(change, "a new ability")
    features.fit(change, ability)
    _reward(change)


def buy_boxes(change: Change) -> None:
    _spend_crew_track(change, "two upgrade boxes")
    crews.move(change, "boxes", ship.BOXES_PER_ADVANCE, "")
    _reward(change)


def buy_system(change: Change, system: System) -> None:
    if system.rating >= system.cap:
        raise Refused(f"This ship's {system.kind} cannot go above {system.cap}.")
    _spend_crew_track(change, f"better {system.kind}")
    systems.set_number(change, system, "rating", system.rating + 1)
    _reward(change)


def buy_quality(change: Change, purse: money.Purse) -> None:
    quality = crews.crew_of(change.campaign).quality + 1
    if quality > tracks.MAX_CREW_QUALITY:
        raise Refused(f"Crew quality goes no higher than {tracks.MAX_CREW_QUALITY}.")
    _spend_crew_track(change, "crew quality")
    money.pay(change, purse, ship.quality_price(quality), f"crew quality {quality}")
    crews.set_number(change, "quality", quality)
    _reward(change)
