"""Finding sheets, and reading one as the rules see it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.db.models import Q, QuerySet

from campaign.genesys.catalogue import catalogue_of
from campaign.people import access
from campaign.people.models import Campaign, Seat
from campaign.state.reading import kept, kept_row, kept_rows, list_of
from rules.genesys.abilities import Held, HeroTalent
from rules.genesys.effects import Characteristic, Status
from rules.genesys.entries import Ability, Talent
from rules.genesys.hero import STASH, Hero
from rules.genesys.items import Belonging
from rules.genesys.stat_blocks import CRAFT_FIELDS
from rules.genesys.vehicles import Craft, Station
from rules.genesys.words import Does, Who
from rules.refusal import Refused
from sheets.characters.actions import require_own
from sheets.characters.lookup import in_play, sheet_at, sheets_at
from sheets.genesys.models import Encounter, Fighter, Item, Ongoing, Pending, Place, Sheet, Vehicle
from sheets.genesys.models.sheet import ADJUSTABLE


def sheets_in_play(campaign: Campaign) -> QuerySet[Sheet]:
    """The party, and what it has."""
    return in_play(sheets_at(Sheet, campaign)).filter(character__npc=False)


def on_table(campaign: Campaign | int) -> QuerySet[Sheet]:
    """The party with its companions and vehicles, and the adversaries in the open encounter."""
    fighters = Fighter.objects.filter(
        encounter__campaign=campaign, encounter__state=Encounter.State.OPEN, present=True
    )
    present = in_play(sheets_at(Sheet, campaign)).filter(
        Q(character__npc=False) | Q(pk__in=fighters.values("sheet"))
    )
    return present.exclude(kind=STASH).filter(Q(character__keeper=None) | Q(character__keeper__deleted=False))


@kept_rows
def _on_table(campaign_id: int) -> QuerySet[Sheet]:
    return on_table(campaign_id)


@kept
def table_sheets(campaign: Campaign) -> Mapping[int, Sheet]:
    return {sheet.pk: sheet for sheet in _on_table(campaign.id)}


def party_side(campaign: Campaign) -> list[Sheet]:
    """The players' characters, companions and vehicles."""
    return [sheet for sheet in table_sheets(campaign).values() if not sheet.character.npc]


def party_sheets(campaign: Campaign) -> list[Sheet]:
    return [sheet for sheet in table_sheets(campaign).values() if sheet.character.played]


def party_and_companions(campaign: Campaign) -> list[Sheet]:
    return [sheet for sheet in party_side(campaign) if not sheet.is_vehicle]


@kept_rows
def _kept(campaign_id: int) -> QuerySet[Sheet]:
    return in_play(sheets_at(Sheet, campaign_id)).filter(character__keeper__isnull=False)


def kept_by(sheet: Sheet) -> list[Sheet]:
    """Their companions and vehicles."""
    return [each for each in _kept(sheet.character.campaign_id) if each.character.keeper_id == sheet.pk]


@kept_row
def _vehicle(sheet_id: int) -> QuerySet[Vehicle]:
    return Vehicle.objects.filter(pk=sheet_id)


def vehicle_of(sheet: Sheet) -> Vehicle:
    vehicle = _vehicle(sheet.pk)
    if vehicle is None:
        raise access.Missing(f"{sheet.name} is not a vehicle.")
    return vehicle


@kept_rows
def all_places(campaign_id: int) -> QuerySet[Place]:
    return Place.objects.filter(sheet__character__campaign=campaign_id)


def _holds(place: Place) -> bool:
    """Not if one of the two has left play, or has come to a later encounter without the other."""
    on_stage = table_sheets(place.sheet.character.campaign)
    together = (place.sheet_id in on_stage) == (place.vehicle_id in on_stage)
    return together and place.sheet.character.in_play and place.vehicle.character.in_play


def aboard(vehicle: Sheet) -> list[Place]:
    places = all_places(vehicle.character.campaign_id)
    return [each for each in places if each.vehicle_id == vehicle.pk and _holds(each)]


def place_of(sheet: Sheet) -> Place | None:
    places = all_places(sheet.character.campaign_id)
    return next((each for each in places if each.sheet_id == sheet.pk and _holds(each)), None)


def pilot_of(vehicle: Sheet) -> Sheet | None:
    """One of the GM's that has no named pilot flies itself, with the skills of its own crew."""
    named = (each.sheet for each in aboard(vehicle) if each.station == Station.PILOT)
    return next(named, vehicle if vehicle.character.npc else None)


def played_by(seat: Seat) -> list[Sheet]:
    return [sheet for sheet in party_sheets(seat.campaign) if sheet.character.owner_id == seat.id]


@kept_rows
def side_queues(campaign: Campaign) -> QuerySet[Pending]:
    return Pending.objects.filter(campaign=campaign, sheet=None)


def queue_for(queues: list[Pending], sheet_id: int | None, *, gm: bool = False) -> list[Pending]:
    """What waits for a side and would reach this roller."""
    return [
        each for each in queues if each.for_gm == gm and (sheet_id is None or each.not_for_id != sheet_id)
    ]


def sheet_of(campaign: Campaign, character_id: int | None) -> Sheet:
    return sheet_at(Sheet, campaign, character_id)


def sheet_on_table(campaign: Campaign, character_id: int | None) -> Sheet:
    return access.one((each for each in _on_table(campaign.id) if each.pk == character_id), "character")


def audience_for(sheet: Sheet) -> str:
    """Who sees a character act. An adversary who is not yet in a fight is still a secret."""
    unseen = sheet.character.npc and sheet.pk not in table_sheets(sheet.character.campaign)
    return access.GMS if unseen else access.EVERYONE


def require_on_stage(sheet: Sheet) -> None:
    if audience_for(sheet) != access.EVERYONE:
        raise Refused(f"The players would learn of {sheet.name}. Start that encounter first.")


def any_sheet(campaign: Campaign, character_id: int | None) -> Sheet:
    """A sheet that a rule reaches, such as a patient's or a target's."""
    return access.one(
        (each for each in party_and_companions(campaign) if each.pk == character_id), "character"
    )


def own_sheet(seat: Seat, character_id: int | None) -> Sheet:
    """A sheet that the seat may change."""
    sheet = sheet_of(seat.campaign, character_id)
    require_own(seat, sheet.character)
    return sheet


@kept_rows
def dead_sheets(campaign_id: int) -> QuerySet[Sheet]:
    """Of the party, and of the adversaries in the open encounter."""
    fighters = Fighter.objects.filter(
        encounter__campaign=campaign_id, encounter__state=Encounter.State.OPEN, present=True
    )
    dead = sheets_at(Sheet, campaign_id).filter(character__status="dead", character__deleted=False)
    return dead.filter(Q(character__npc=False) | Q(pk__in=fighters.values("sheet")))


@kept_rows
def ongoing_at(campaign_id: int) -> QuerySet[Ongoing]:
    return Ongoing.objects.filter(sheet__character__campaign=campaign_id)


def conjurer_of(sheet: Sheet) -> int | None:
    rows = list_of(sheet, "ongoing") if sheet.kind else ()
    return next((each.by_id for each in rows if each.does(Does.SUMMON) and not each.item_id), None)


def _as_it_stands(item: Item, ongoing: list[Ongoing]) -> Belonging:
    on_it = (each for each in ongoing if each.item_id == item.id)
    passing = tuple(
        (each.name, effect) for each in on_it for effect in each.ability.effects if effect.who is Who.ITEM
    )
    return replace(item.belonging, passing=passing) if passing else item.belonging


def _as_a_vehicle(sheet: Sheet) -> dict[str, Any]:
    row, pilot = vehicle_of(sheet), pilot_of(sheet)
    hits = [each for each in list_of(sheet, "critical_hits") if not each.repaired]
    craft = Craft(
        **{name: getattr(row, name) for name in (*CRAFT_FIELDS, "speed", "terrain", "patched", "destroyed")},
        hits=tuple(each.rule for each in hits),
        jammed=frozenset(each.weapon_id for each in hits if each.weapon_id),
    )
    return {"craft": craft, "lent": tuple(hero_of(pilot).for_a_vehicle) if pilot and pilot != sheet else ()}


@kept
def hero_of(sheet: Sheet) -> Hero:
    catalogue = catalogue_of(sheet.character.campaign)
    choices: dict[str, list[str]] = {}
    for rank in list_of(sheet, "talents"):
        choices.setdefault(rank.key, []).append(rank.choice)
    injuries, ongoing = list_of(sheet, "injuries"), list_of(sheet, "ongoing")
    hero = Hero(
        name=sheet.name,
        bases={each: getattr(sheet, each) for each in Characteristic},
        ranks={skill.key: skill.ranks for skill in list_of(sheet, "skills")},
        wound_base=sheet.wound_base,
        strain_base=sheet.strain_base,
        wounds=sheet.wounds,
        strain=sheet.strain,
        abilities=(*catalogue.abilities(sheet.power), *map(Ability.model_validate, sheet.abilities)),
        ongoing=tuple(each.held for each in ongoing),
        find_talent=catalogue.talent,
        talents=tuple(HeroTalent(catalogue.get(Talent, key), tuple(each)) for key, each in choices.items()),
        injuries=tuple(each.suffered for each in injuries if not each.healed),
        lost_limbs=tuple(each.choice for each in injuries if each.limb_missing),
        belongings=tuple(_as_it_stands(item, ongoing) for item in list_of(sheet, "items")),
        timed_statuses=tuple(Status(each.kind) for each in list_of(sheet, "statuses")),
        pending=tuple(each.waiting for each in list_of(sheet, "pending")),
        adjustments={does: getattr(sheet, f"{does}_adjustment") for does in ADJUSTABLE},
        **{name: getattr(sheet, name) for name in ("kind", "size", "silhouette", "adversary")},
        **_as_a_vehicle(sheet) if sheet.is_vehicle else {},
    )
    flies_itself = sheet.is_vehicle and pilot_of(sheet) == sheet
    return replace(hero, lent=tuple(hero.for_a_vehicle)) if flies_itself else hero


def item_of(sheet: Sheet, held: Held) -> Item | None:
    """The item that an ability comes with, if any."""
    return next((each for each in list_of(sheet, "items") if each.id == held.item), None)
