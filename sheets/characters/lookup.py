"""Queries over any game's sheets, each of which has a `character`."""

from typing import TypeVar

from django.db.models import Model, Q, QuerySet

from campaign.people import access
from campaign.people.models import Campaign, Seat
from campaign.state.reading import among, kept, kept_rows
from sheets.characters.models import Character

Sheet = TypeVar("Sheet", bound=Model)


def sheets_at(model: type[Sheet], campaign: Campaign | int) -> QuerySet[Sheet]:
    return model._default_manager.filter(Q(character__campaign=campaign))


def in_play(sheets: QuerySet[Sheet]) -> QuerySet[Sheet]:
    return sheets.filter(Q(character__status=Character.Status.ACTIVE, character__deleted=False))


def _party(model: type[Sheet], campaign_id: int) -> QuerySet[Sheet]:
    return in_play(sheets_at(model, campaign_id)).filter(Q(character__npc=False))


@kept_rows
def _one(model: type[Sheet], campaign_id: int, character_id: int) -> QuerySet[Sheet]:
    return sheets_at(model, campaign_id).filter(pk=character_id)


def sheet_at(model: type[Sheet], campaign: Campaign, character_id: int | None) -> Sheet:
    wanted = character_id or 0
    return among(_party, wanted, model, campaign.id) or access.one(
        _one(model, campaign.id, wanted), "character"
    )


def character_ids_of(seat: Seat) -> list[int]:
    return [pk for pk, owner_id in _owners(seat.campaign_id) if owner_id == seat.id]


@kept
def _owners(campaign_id: int) -> list[tuple[int, int]]:
    return list(Character.objects.filter(campaign=campaign_id, npc=False).values_list("id", "owner"))
