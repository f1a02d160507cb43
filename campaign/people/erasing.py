"""Deleting a campaign, with every row that belongs to it in any app."""

from functools import cache

from django.apps import apps
from django.db import models, transaction

from campaign.journal.change import Change, committed, committing
from campaign.people.models import Campaign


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


@transaction.atomic
def erase_campaign(campaign_id: int) -> None:
    if take_turn(campaign_id) is None:
        return
    for model, path in reversed(paths_to_campaign().items()):
        rows = model._base_manager.filter(**{path: campaign_id})
        # `delete` would load each row and stop at PROTECT. The database checks the keys at commit instead.
        rows._raw_delete(rows.db)
    committing.send(Change, campaign_id=campaign_id)
    transaction.on_commit(lambda: committed.send(Change, campaign_id=campaign_id))
