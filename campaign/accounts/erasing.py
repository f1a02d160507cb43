"""Deleting a campaign: out of everyone's reach in one step, and then its rows, a few at a time."""

import logging
from datetime import datetime, timedelta
from functools import cache
from graphlib import TopologicalSorter
from typing import Any

from django.apps import apps
from django.db import DatabaseError, connection, models, transaction
from django.utils import timezone

from campaign.journal.change import Change, committed, committing
from campaign.journal.turns import between_taps, in_turn
from campaign.people.models import Campaign, new_token

ABANDONED_AFTER = timedelta(minutes=5)
_ROWS_AT_ONCE, _PICTURES_AT_ONCE = 250, 4

log = logging.getLogger(__name__)


@cache
def paths_to_campaign() -> dict[type[models.Model], str]:
    """For each model that belongs to a campaign, the lookup that leads there. Parents come first.

    Only required foreign keys are followed, since a row may leave any other empty.
    """
    paths: dict[type[models.Model], str] = {Campaign: "pk"}
    queue: list[type[models.Model]] = [Campaign]
    for parent in queue:
        for model in apps.get_models(include_auto_created=True):
            for field in model._meta.concrete_fields:
                if field.related_model is parent and not field.null and model not in paths:
                    paths[model] = f"{field.name}__{paths[parent]}"
                    queue.append(model)
    return paths


def take_turn(campaign_id: int) -> Campaign | None:
    """Inside a transaction: wait for the table's changes in progress, and keep out later ones."""
    return Campaign.objects.select_for_update().filter(id=campaign_id).first()


def erase_campaign(campaign_id: int) -> None:
    hide_for_good(campaign_id)
    clear_rows(campaign_id)


def hide_for_good(campaign_id: int) -> None:
    with in_turn():
        campaign = take_turn(campaign_id)
        if campaign is None:
            return
        campaign.hidden_at, campaign.invite, campaign.screen_key = timezone.now(), new_token(), ""
        campaign.save()
        campaign.seats.update(removed=True, user=None, link_hash="")
        committing.send(Change, campaign_id=campaign_id)
        transaction.on_commit(lambda: committed.send(Change, campaign_id=campaign_id))


def sweep(now: datetime) -> None:
    """Clear away what an import or a deletion left when its process was stopped."""
    abandoned = Campaign.objects.filter(hidden_at__lt=now - ABANDONED_AFTER)
    for campaign_id in abandoned.values_list("id", flat=True):
        # An import that has only been asleep notices the new time, and gives up.
        if abandoned.filter(id=campaign_id).update(hidden_at=now - 2 * ABANDONED_AFTER):
            clear_rows(campaign_id)


def clear_rows(campaign_id: int) -> None:
    """Of a hidden campaign. Whatever the database will not take now is left to `sweep`."""
    try:
        _clear_rows(campaign_id)
    except DatabaseError as error:
        log.error("Could not clear away campaign %s, and will try again: %s", campaign_id, error)


def _clear_rows(campaign_id: int) -> None:
    paths = paths_to_campaign()
    for model, path in paths.items():
        for link in filter(_closes_a_loop, _links(model)):
            rows = model._base_manager.filter(**{path: campaign_id, f"{link.name}__isnull": False})
            for batch in _batches(rows):
                with between_taps():
                    model._base_manager.filter(pk__in=batch).update(**{link.name: None})
    needs = {
        model: {each.related_model for each in _links(model) if not _closes_a_loop(each)} for model in paths
    }
    for model in reversed(list(TopologicalSorter(needs).static_order())):
        for batch in _batches(model._base_manager.filter(**{paths[model]: campaign_id})):
            _delete(model, batch)


def _links(model: type[models.Model]) -> list[Any]:
    return [each for each in model._meta.concrete_fields if each.related_model in paths_to_campaign()]


def _closes_a_loop(link: Any) -> bool:
    """As an encounter points to the slot in play, which points back to it."""
    return bool(link.null) and any(each.related_model is link.model for each in _links(link.related_model))


def _batches(rows: models.QuerySet[Any]) -> list[list[int]]:
    heavy = any(isinstance(each, models.BinaryField) for each in rows.model._meta.concrete_fields)
    ids, size = list(rows.values_list("pk", flat=True)), _PICTURES_AT_ONCE if heavy else _ROWS_AT_ONCE
    return [ids[at : at + size] for at in range(0, len(ids), size)]


def _delete(model: type[models.Model], ids: list[int]) -> None:
    """In SQL, since `delete` would load each row and look for every other that might point to it."""
    table, key = map(connection.ops.quote_name, (model._meta.db_table, str(model._meta.pk.column)))
    with between_taps(), connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {table} WHERE {key} IN ({', '.join(['%s'] * len(ids))})", ids)
