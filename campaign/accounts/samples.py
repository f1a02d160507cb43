"""Clearing away sample tables whose time is up."""

from datetime import datetime, timedelta

from django.db import transaction

from campaign.accounts.erasing import clear_rows, hide_for_good, take_turn
from campaign.live.hub import HUB
from campaign.people.models import Campaign, new_version_key

REPRIEVE = timedelta(hours=1)


def nearly_due(now: datetime) -> list[int]:
    samples = Campaign.objects.filter(is_sample=True, expires__lt=now + REPRIEVE)
    return list(samples.order_by("expires").values_list("id", flat=True))


def expire(campaign_id: int, now: datetime) -> None:
    """Delete a sample that is due and idle. Any number of processes may do this at once.

    An open screen moves the time on, ahead of need. That tells the other processes, and outlasts a restart.
    """
    sample = Campaign.objects.filter(id=campaign_id, is_sample=True, hidden_at=None)
    if HUB.online(campaign_id):
        sample.update(expires=now + REPRIEVE, version_key=new_version_key())
        return
    due = sample.filter(expires__lte=now).exclude(entries__created__gt=now - REPRIEVE)
    if not due.exists():
        return
    with transaction.atomic():
        if not (take_turn(campaign_id) and due.exists()):
            return
        hide_for_good(campaign_id)
    clear_rows(campaign_id)
