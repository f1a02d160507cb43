"""Finding sheets, and reading one as the rules see it."""

from collections.abc import Mapping
from dataclasses import replace

from django.db.models import Q, QuerySet

from campaign.genesys.catalogue import catalogue_of
from campaign.people import access
from campaign.people.models import Campaign, Seat
from campaign.state.reading import kept, kept_rows, list_of
from rules.genesys.abilities import HeroTalent
from rules.genesys.effects import Characteristic, Status
from rules.genesys.entries import Talent
from rules.genesys.hero import Hero
from rules.genesys.items import Belonging
from rules.genesys.words import Does, Who
from rules.refusal import Refused
from sheets.characters.actions import require_own
from sheets.characters.lookup import in_play, sheet_at, sheets_at
from sheets.genesys.models import Encounter, Fighter, Item, Ongoing, Pending, Sheet
from sheets.genesys.models.sheet import ADJUSTABLE


def sheets_in_play(campaign: Campaign) -> QuerySet[Sheet]:
    """The party."""
    return in_play(sheets_at(Sheet, campaign)).filter(character__npc=False)


def on_table(campaign: Campaign | int) -> QuerySet[Sheet]:
    """The party, and the adversaries in the open encounter."""
    fighters = Fighter.objects.filter(
        encounter__campaign=campaign, encounter__state=Encounter.State.OPEN, present=True
    )
    return in_play(sheets_at(Sheet, campaign)).filter(
        Q(character__npc=False) | Q(pk__in=fighters.values("sheet"))
    )


@kept_rows
def _on_table(campaign_id: int) -> QuerySet[Sheet]:
    return on_table(campaign_id)


@kept
def table_sheets(campaign: Campaign) -> Mapping[int, Sheet]:
    return {sheet.pk: sheet for sheet in _on_table(campaign.id)}


def party_sheets(campaign: Campaign) -> list[Sheet]:
    return [sheet for sheet in table_sheets(campaign).values() if not sheet.character.npc]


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
    return access.one((each for each in party_sheets(campaign) if each.pk == character_id), "character")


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


@kept
def hero_of(sheet: Sheet) -> Hero:
    catalogue = catalogue_of(sheet.character.campaign)
    choices: dict[str, list[str]] = {}
    for rank in list_of(sheet, "talents"):
        choices.setdefault(rank.key, []).append(rank.choice)
    injuries, ongoing = list_of(sheet, "injuries"), list_of(sheet, "ongoing")
    return Hero(
        name=sheet.name,
        bases={each: getattr(sheet, each) for each in Characteristic},
        ranks={skill.key: skill.ranks for skill in list_of(sheet, "skills")},
        wound_base=sheet.wound_base,
        strain_base=sheet.strain_base,
        wounds=sheet.wounds,
        strain=sheet.strain,
        abilities=catalogue.abilities(sheet.power),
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
    )
