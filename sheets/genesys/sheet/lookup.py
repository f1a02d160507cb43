"""Finding sheets, and reading one as the rules see it."""

from collections.abc import Callable, Collection
from functools import cache
from typing import Any

from django.db.models import Q, QuerySet

from campaign.genesys.catalogue import catalogue_of, load_catalogue
from campaign.journal.change import Change
from campaign.live.screens import TableState
from campaign.people import access
from campaign.people.models import Campaign, Seat
from campaign.plumbing.queries import Lists, Prepared, list_of
from rules.genesys.catalogue import Catalogue
from rules.genesys.effects import Characteristic, Status
from rules.genesys.entries import Power, Talent
from rules.genesys.hero import Hero, HeroTalent
from rules.refusal import Refused
from sheets.characters.actions import require_own
from sheets.characters.lookup import in_play, sheets_at
from sheets.genesys.models import Encounter, Fighter, Pending, Sheet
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


sheets_on_table = Prepared(on_table)
side_queues = Prepared(lambda table: Pending.objects.filter(campaign=table, sheet=None))
_one = Prepared(lambda table, character_id: sheets_at(Sheet, table).filter(pk=character_id))
_TRACKS = ("wounds", "strain", "injuries_due", "due_vicious")
_tracks = Prepared(lambda who: Sheet.objects.filter(pk=who).values_list(*_TRACKS))


def sheet_on_table(campaign: Campaign, character_id: int | None) -> Sheet:
    return access.found(on_table(campaign), character_id, "character")


def audience_for(sheet: Sheet) -> str:
    """Who sees a character act. An adversary who is not yet in a fight is still a secret."""
    unseen = sheet.character.npc and not on_table(sheet.character.campaign).filter(pk=sheet.pk).exists()
    return access.GMS if unseen else access.EVERYONE


def require_on_stage(sheet: Sheet) -> None:
    if audience_for(sheet) != access.EVERYONE:
        raise Refused(f"The players would learn of {sheet.name}. Start that encounter first.")


def any_sheet(campaign: Campaign, character_id: int | None) -> Sheet:
    """A sheet that a rule reaches, such as a patient's or a target's."""
    return access.found(sheets_in_play(campaign), character_id, "character")


def own_sheet(seat: Seat, character_id: int | None) -> Sheet:
    """A sheet that the seat may change."""
    sheet = access.one(_one(seat.campaign_id, character_id or 0), "character")
    require_own(seat, sheet.character)
    return sheet


def hero_of(sheet: Sheet, catalogue: Catalogue, of: Callable[[Sheet, str], list[Any]] = list_of) -> Hero:
    choices: dict[str, list[str]] = {}
    for rank in of(sheet, "talents"):
        choices.setdefault(rank.key, []).append(rank.choice)
    injuries = of(sheet, "injuries")
    return Hero(
        name=sheet.name,
        bases={each: getattr(sheet, each) for each in Characteristic},
        ranks={skill.key: skill.ranks for skill in of(sheet, "skills")},
        wound_base=sheet.wound_base,
        strain_base=sheet.strain_base,
        wounds=sheet.wounds,
        strain=sheet.strain,
        power=Power(sheet.power),
        talents=tuple(HeroTalent(catalogue.get(Talent, key), tuple(each)) for key, each in choices.items()),
        injuries=tuple(each.suffered for each in injuries if not each.healed),
        lost_limbs=tuple(each.choice for each in injuries if each.limb_missing),
        belongings=tuple(item.belonging for item in of(sheet, "items")),
        timed_statuses=tuple(Status(each.kind) for each in of(sheet, "statuses")),
        pending=tuple(each.waiting for each in of(sheet, "pending")),
        adjustments={does: getattr(sheet, f"{does}_adjustment") for does in ADJUSTABLE},
        **{name: getattr(sheet, name) for name in ("kind", "size", "silhouette", "adversary")},
    )


def reader_of(sheets: Collection[Sheet], catalogue: Catalogue) -> Callable[[Sheet], Hero]:
    """Reads each sheet once, and the lists of all these together."""
    lists = Lists(sheets)
    return cache(lambda sheet: hero_of(sheet, catalogue, lists.of))


def hero_now(change: Change, sheet: Sheet) -> Hero:
    """One change can reach a sheet by several paths, so its tracks are read again first."""
    ((sheet.wounds, sheet.strain, sheet.injuries_due, sheet.due_vicious),) = _tracks(sheet.pk)
    return hero_of(sheet, catalogue_of(change.campaign))


def load_side_queues(table: TableState) -> list[Pending]:
    return table.rows(side_queues)


def load_table_sheets(table: TableState) -> dict[int, Sheet]:
    sheets = table.rows(sheets_on_table)
    Lists(sheets).attach()
    return {sheet.pk: sheet for sheet in sheets}


def load_party_sheets(table: TableState) -> dict[int, Sheet]:
    return {who: sheet for who, sheet in table.load(load_table_sheets).items() if not sheet.character.npc}


def load_sheet(table: TableState, character_id: int) -> Sheet:
    sheet = table.load(load_table_sheets).get(character_id)
    if sheet is None:
        sheet = access.one(table.rows(_one, character_id), "character")
        Lists([sheet]).attach()
    return sheet


def load_hero(table: TableState, character_id: int) -> Hero:
    return hero_of(table.load(load_sheet, character_id), table.load(load_catalogue))
