from typing import Any, cast

from django.apps import apps
from django.db import models
from django.utils import timezone

from campaign.journal.kinds import FOR_GMS, Kind
from campaign.people import access
from campaign.people.models import Campaign, Journalled, Seat

PAYLOAD_VERSION = 2


class Entry(models.Model):
    """One change, as people read it.

    The payload is self-contained: `v`, `who`, `lines` (each with `text`, `audience` and `tone`) and, for a
    card, `card`, whose shape belongs to the entry's kind and which always has a `title`. `highlights`, if
    there are any, are `[kind, text, amount]` for a recap.
    """

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="entries")
    seat = models.ForeignKey(Seat, models.PROTECT, related_name="+")
    version = models.PositiveBigIntegerField(help_text="The campaign's version when this was written.")
    touched = models.PositiveBigIntegerField(help_text="The version at which its card last changed.")
    created = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=40, default="lines")
    audience = models.CharField(max_length=30, default=access.EVERYONE)
    payload = models.JSONField(default=dict)
    kinds = models.CharField(max_length=120, blank=True, help_text="For filters, each between spaces.")
    in_feed = models.BooleanField(default=True)
    merge_key = models.CharField(max_length=80, blank=True, help_text="Names the text field that was edited.")
    undoable = models.BooleanField(default=False)
    undoers = models.JSONField(default=list, help_text="The players' seats that did this or paid for it.")
    undone = models.BooleanField(default=False)
    amends = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    amended = models.BooleanField(default=False, help_text="A standing entry has replaced this one's card.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "version"], name="one_entry_per_version")]
        indexes = [models.Index(fields=["campaign", "touched"], name="entries_by_touch")]

    @property
    def is_roll(self) -> bool:
        return Kind.ROLL in self.kinds.replace(FOR_GMS, "").split()

    def is_bookkeeping_to(self, seat: Seat) -> bool:
        """It has no card, no harm and no good or bad news, so the feed can fold it away."""
        tells_a_story = "card" in self.payload or self.open_kinds & {Kind.HARM, Kind.OUTCOME, Kind.STORY}
        return not tells_a_story and not any(line["tone"] for line in self.lines_for(seat))

    @property
    def may_hold_dice(self) -> bool:
        """Version 1 did not file every entry that threw dice as a roll."""
        return self.is_roll or self.payload.get("v", 1) == 1

    @property
    def open_kinds(self) -> set[str]:
        """Without those that it has only for the GMs."""
        return {each for each in self.kinds.split() if not each.endswith(FOR_GMS)}

    def may_be_undone_by(self, seat: Seat) -> bool:
        return self.undoable and not self.undone and (seat.is_gm or seat.id in self.undoers)

    def may_be_redone_by(self, seat: Seat) -> bool:
        """Not by those who only paid, since what a GM did to them is not theirs to do."""
        own = seat.id == self.seat_id and seat.id in self.undoers
        return self.undoable and self.undone and not self.may_hold_dice and (seat.is_gm or own)

    def lines_for(self, seat: Seat) -> list[dict[str, Any]]:
        return [line for line in self.payload["lines"] if access.may_see(seat, line["audience"])]

    def summary_for(self, seat: Seat) -> str:
        """A few words that name this entry, or none if it is hidden from the seat."""
        if not access.may_see(seat, self.audience):
            return ""
        if "card" in self.payload:
            return str(self.payload["card"]["title"])
        return next((line["text"] for line in self.lines_for(seat)), "")


class RowChange(models.Model):
    """What an entry did to one row. For Undo and Redo alone: never shown.

    `before` is null for a new row and `after` for a deleted one. A field that is the same in both counts as
    relied on, which is how 0.1 recorded that. A long text is stored as one of `splices`.
    """

    entry = models.ForeignKey(Entry, models.PROTECT, related_name="rows")
    model = models.CharField(max_length=60)
    row_id = models.PositiveBigIntegerField()
    before = models.JSONField(null=True)
    after = models.JSONField(null=True)
    relied = models.JSONField(default=dict, help_text="The fields that the entry built on, as it found them.")

    class Meta:
        indexes = [models.Index(fields=["model", "row_id", "entry"], name="changes_by_row")]

    @property
    def changed(self) -> list[str]:
        if self.before is None or self.after is None:
            return list(self.before or self.after or ())
        return [name for name, value in self.after.items() if value != self.before[name]]

    def shift(self, counter: str) -> int:
        return int(self.after[counter] - self.before[counter]) if self.before and self.after else 0

    @property
    def same_row(self) -> models.Q:
        return models.Q(model=self.model, row_id=self.row_id)

    @property
    def row_class(self) -> type[Journalled]:
        return cast(type[Journalled], apps.get_model(self.model))

    def row(self) -> Journalled | None:
        return self.row_class._default_manager.filter(pk=self.row_id).first()

    def lost_row(self) -> Journalled | None:
        """An unsaved likeness of the row, if the entry made it or deleted it."""
        whole = self.before is None or self.after is None
        return self.row_class(**self.before or self.after or {}) if whole else None


class Stamp(models.Model):
    """The version at which a topic last changed."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="stamps")
    topic = models.CharField(max_length=80)
    version = models.PositiveBigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "topic"], name="one_stamp_per_topic")]
        indexes = [models.Index(fields=["campaign", "version"], name="stamps_by_version")]


class RequestKey(models.Model):
    """A write that has been applied, so that sending it again changes nothing."""

    seat = models.ForeignKey(Seat, models.PROTECT, related_name="+")
    key = models.CharField(max_length=64)
    redirect = models.CharField(max_length=200, blank=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "key"], name="one_write_per_key")]
