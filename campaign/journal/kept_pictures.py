"""Stored pictures. One that has been replaced is kept for Undo, but not for ever."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from typing import Any

from django.db import models
from django.db.models.functions import Length
from django.utils import timezone

from campaign.inputs import limits
from campaign.journal.turns import between_taps
from campaign.people.models import Campaign
from rules.refusal import Refused

KEPT_FOR = timedelta(days=30)


class KeptPicture(models.Model):
    """In the database, so that a backup is one file. Each kind has a `campaign`, and one model shows it."""

    webp = models.BinaryField()
    last_shown = models.DateTimeField(default=timezone.now, help_text="When it was made or last taken down.")

    class Meta:
        abstract = True

    @classmethod
    def shown(cls) -> models.Exists:
        fields: Any = cls._meta.get_fields(include_hidden=True)
        (link,) = (each.field for each in fields if each.one_to_many)
        return models.Exists(link.model.objects.filter(**{link.name: models.OuterRef("pk")}))


def changing_picture(kind: type[KeptPicture], old: int | None, new: int | None) -> None:
    """Call it as a row goes from one picture to another, by Undo and Redo too."""
    pictures = kind._default_manager
    if new and not pictures.filter(pk=new).exists():
        raise Refused(
            f"That picture is gone: a replaced one is kept for {KEPT_FOR.days} days at most. Upload it again."
        )
    pictures.filter(pk=old).update(last_shown=timezone.now())


def clear_replaced(now: datetime) -> None:
    for kind in KeptPicture.__subclasses__():
        replaced = kind._default_manager.filter(~kind.shown(), models.Q(campaign__hidden_at=None))
        rows = replaced.values_list("pk", "campaign", "last_shown", Length("webp"))
        for pk, campaign_id, last_shown in _due(rows, now):
            with between_taps():
                Campaign.objects.select_for_update().filter(
                    id=campaign_id
                ).first()  # an Undo may be under way
                replaced.filter(pk=pk, last_shown=last_shown).delete()


def _due(rows: Iterable[Any], now: datetime) -> Iterator[tuple[int, int, datetime]]:
    """Those that are old, and the oldest of a campaign whose replaced pictures outweigh what it may show."""
    kept = Counter[int]()
    for pk, campaign_id, last_shown, size in sorted(rows, key=lambda row: row[2], reverse=True):
        kept[campaign_id] += size
        if last_shown < now - KEPT_FOR or kept[campaign_id] > limits.NOTE_PICTURES_BYTES:
            yield pk, campaign_id, last_shown
