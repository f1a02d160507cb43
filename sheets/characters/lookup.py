"""Queries over any game's sheets, each of which has a `character`."""

from typing import TypeVar

from django.db.models import Model, Q, QuerySet

from campaign.people.models import Campaign
from sheets.characters.models import Character

Sheet = TypeVar("Sheet", bound=Model)


def sheets_at(model: type[Sheet], campaign: Campaign | int) -> QuerySet[Sheet]:
    sheets = model._default_manager.filter(Q(character__campaign=campaign))
    return sheets.select_related("character").defer("character__notes")


def in_play(sheets: QuerySet[Sheet]) -> QuerySet[Sheet]:
    return sheets.filter(Q(character__status=Character.Status.ACTIVE, character__deleted=False))
