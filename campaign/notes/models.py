from collections.abc import Collection, Iterable, Mapping
from typing import Any, ClassVar

from django.db import models
from django.db.models.functions import Length

from campaign.clocks.models import Clock
from campaign.inputs import limits
from campaign.inputs.files import megabytes
from campaign.journal.kept_pictures import KeptPicture, changing_picture
from campaign.journal.topics import NOTE_LINKS
from campaign.people import access
from campaign.people.models import Campaign, Journalled, Seat
from rules.refusal import Refused

NOTES = "notes"
HANDOUT = "handout"


class Picture(KeptPicture):
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="pictures")
    thumbnail = models.BinaryField()


def _bytes_in(pictures: models.QuerySet[Picture]) -> int:
    return sum(pictures.values_list(Length("webp") + Length("thumbnail"), flat=True))


def card_topic(note_id: int) -> str:
    """Of what the list of notes shows of one."""
    return f"note:{note_id}/card"


class Note(Journalled):
    class Kind(models.TextChoices):
        PERSON = "person"
        PLACE = "place"
        HANDOUT = "handout"
        OTHER = "other"

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="notes")
    author = models.ForeignKey(Seat, models.PROTECT, related_name="+")
    by_gm = models.BooleanField(
        default=False, help_text="It belongs to the GMs, whatever becomes of its author."
    )
    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(max_length=limits.NAME)
    text = models.TextField(blank=True, help_text="Markdown.")
    secrets = models.TextField(blank=True, help_text="For GMs only, even once the note is revealed.")
    picture = models.ForeignKey(Picture, models.PROTECT, null=True, related_name="+")
    audience = models.CharField(max_length=30, default=access.GMS)
    on_screen = models.BooleanField(
        default=False, help_text="The table screen shows it, while it is revealed."
    )
    deleted = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    @property
    def hidden(self) -> bool:
        return self.audience != access.EVERYONE

    @property
    def owners(self) -> str:
        """The audience that may change it, and that alone sees it while it is hidden or deleted."""
        return access.GMS if self.by_gm else access.with_gms(self.author_id)

    @property
    def readers(self) -> str:
        return self.owners if self.deleted else self.audience

    def may_be_changed_by(self, seat: Seat) -> bool:
        return access.may_see(seat, self.owners)

    @property
    def topic(self) -> str:
        return f"note:{self.id}"

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        if set(fields) == {"secrets"}:
            return (self.topic,)
        if set(fields) <= {"text", "picture_id"} and self.on_screen:
            return (self.topic, card_topic(self.id), HANDOUT)
        if set(fields) <= {"text", "picture_id"}:
            return (self.topic, card_topic(self.id))
        return (self.topic, card_topic(self.id), NOTES, NOTE_LINKS)

    def before_saving(self, was: Mapping[str, Any]) -> None:
        if "picture_id" not in was:
            return
        changing_picture(Picture, was["picture_id"], self.picture_id)
        others = self.campaign.notes.exclude(id=self.id).values("picture")
        before, after = (
            _bytes_in(Picture.objects.filter(models.Q(id__in=others) | models.Q(id=own)))
            for own in (was["picture_id"], self.picture_id)
        )
        if after > max(before, limits.NOTE_PICTURES_BYTES):
            raise Refused(
                f"A campaign holds {megabytes(limits.NOTE_PICTURES_BYTES)} of pictures, which is what its "
                "export can carry. Remove one from a note first. Deleted notes keep theirs until you do."
            )

    def check_limits(self, fields: Collection[str]) -> None:
        arriving = "deleted" in fields and not self.deleted
        if arriving and self.campaign.notes.filter(deleted=False).count() >= limits.NOTES:
            raise Refused(f"A campaign holds at most {limits.NOTES:,} notes. Delete one first.")
        if "on_screen" in fields and self.on_screen:
            showing = self.campaign.notes.filter(on_screen=True, deleted=False, audience=access.EVERYONE)
            if other := showing.exclude(id=self.id).first():
                raise Refused(f"{other.name} is on the table screen now. Take it off first.")


def readable_by(player: Seat) -> models.Q:
    """Picks the notes that have this player among their `readers`."""
    kept = models.Q(deleted=False) | models.Q(by_gm=False, author=player)
    return models.Q(audience__in=access.audiences_of(player)) & kept


class Link(Journalled):
    """Ties a note to something else at the table.

    Each kind adds `target`, a foreign key to a model with `campaign`, `name`, `audience`, `secret` and
    `deleted`.
    """

    noun: ClassVar[str]
    page: ClassVar[str] = ""  # the route that shows its targets, each with the id `<noun>-<id>`
    target_topic: ClassVar[str]
    target: Any

    note = models.ForeignKey(Note, models.PROTECT, related_name="+")

    class Meta:
        abstract = True
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["note", "target"], name="one_%(class)s_per_pair")]

    @classmethod
    def targets(cls, seat: Seat) -> models.QuerySet[Any]:
        """Those that the seat knows of."""
        model: Any = cls._meta.get_field("target").related_model
        return access.visible(model.objects.filter(campaign=seat.campaign_id, deleted=False), seat)

    def owning_row(self) -> Note:
        return self.note

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        return (NOTE_LINKS,)


class ClockLink(Link):
    noun = "clock"
    target_topic = "clocks"

    target = models.ForeignKey(Clock, models.PROTECT, related_name="+")

    @classmethod
    def targets(cls, seat: Seat) -> models.QuerySet[Any]:
        """Only a GM can look at an archived clock."""
        return super().targets(seat) if seat.is_gm else super().targets(seat).filter(archived=False)
