import secrets
from collections.abc import Collection, Iterable, Mapping
from datetime import timedelta
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone

from campaign.inputs import limits
from rules.reasons import counted
from rules.refusal import Refused

if TYPE_CHECKING:
    from campaign.games import Game

GAMES: "dict[str, Game]" = {}
"""Each game by its id. `campaign.games.register` fills it."""


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        """Phones capitalise the first letter, so case does not count."""
        return self.get(username__iexact=username)


class User(AbstractBaseUser):
    username = models.CharField(max_length=limits.NAME, unique=True)

    objects = UserManager()
    USERNAME_FIELD = "username"

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="one_user_per_name")]


def new_token() -> str:
    return secrets.token_urlsafe(16)


def new_version_key() -> int:
    """A write to a campaign that is no change must draw one too, or kept states would not notice."""
    return secrets.randbits(63)


_ANY_ID = 10**18 + secrets.randbelow(10**18)  # no name that a user chose holds it


@lru_cache(5_000)
def _pattern(name: str, *args: object) -> str:
    return reverse(name, args=args).replace(str(_ANY_ID), "{}")


def _address(name: str, *args: object) -> str:
    """A sheet has a hundred addresses and `reverse` is slow, so each is reversed once for all ids."""
    pattern = _pattern(name, *(_ANY_ID if type(each) is int else each for each in args))
    return pattern.format(*(each for each in args if type(each) is int))


class Journalled(models.Model):
    """The base of every model whose changes are journalled."""

    counters: ClassVar[tuple[str, ...]] = ()
    """Fields that undo moves back by their difference, so that later changes to them need not block it."""

    mentions: ClassVar[tuple[str, ...]] = ()
    """Fields that lead to a character, or to a sheet, whose history should list a change to this row."""

    long_texts: ClassVar[tuple[str, ...]] = ()
    """Fields that the table's state reads only when they are asked for."""

    class Meta:
        abstract = True

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        """The topics that a change to these fields makes stale."""
        raise NotImplementedError

    def check_limits(self, fields: Collection[str]) -> None:
        """Refuse, if saving these fields would take the table past a limit. Undo is held to it too."""

    def before_saving(self, was: Mapping[str, Any]) -> None:
        """Called with the values that a change is about to replace. It may refuse."""

    def owning_row(self) -> "Journalled":
        """The row that says who may change this one."""
        return self

    def may_be_changed_by(self, seat: "Seat") -> bool:
        """Asked of an owning row, as it is now, before a player's Undo or Redo."""
        return True

    @classmethod
    def columns(cls, fields: Iterable[str]) -> list[str]:
        """The names under which the journal records these fields: "clock_id" for "clock"."""
        found: list[Any] = [cls._meta.get_field(name) for name in fields]
        return [each.attname for each in found]

    def ceiling(self, counter: str) -> int | None:
        """The length of a counter's track, if it has one."""
        return None


class Campaign(Journalled):
    name = models.CharField(max_length=limits.NAME)
    game_id = models.CharField(max_length=20)
    rulebook = models.JSONField(
        default=list, help_text="The differences in which the table follows the book."
    )
    invite = models.CharField(max_length=40, unique=True, default=new_token)
    screen_key = models.CharField(max_length=40, blank=True, db_index=True, help_text="Of the table screen.")
    paused = models.BooleanField(default=False)
    is_sample = models.BooleanField(default=False)
    expires = models.DateTimeField(null=True, help_text="When a sample is deleted, unless it is in use.")
    hidden_at = models.DateTimeField(
        null=True, help_text="Set while it is being imported or deleted, to when that last made progress."
    )
    version = models.PositiveBigIntegerField(default=0, help_text="Rises by one with each change.")
    version_key = models.BigIntegerField(
        default=0,
        help_text="Drawn anew with each version. A number can come again after a restore; this cannot.",
    )
    created = models.DateTimeField(auto_now_add=True)

    @property
    def game(self) -> "Game":
        return GAMES[self.game_id]

    def table_screen_seat(self) -> "Seat":
        """Stands for the table screen. It is never stored, and sees only what everyone may."""
        return Seat(id=0, campaign=self)

    def url(self, name: str, *args: object) -> str:
        return _address(name, self.id, *args)

    def time_left(self) -> str:
        """When a sample goes, in words."""
        hours = round((self.expires - timezone.now()) / timedelta(hours=1)) if self.expires else 0
        return f"in {counted(hours, 'hour')}" if hours > 0 else "when idle"

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        return ("campaign",)


class Seat(Journalled):
    """One person's place at one table. A seat with no user is a guest's."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="seats")
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="seats")
    name = models.CharField(max_length=limits.NAME)
    is_gm = models.BooleanField(default=False)
    is_creator = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)
    link_hash = models.CharField(max_length=64, blank=True, db_index=True)
    epoch = models.PositiveIntegerField(
        default=0, help_text="Raising it ends the sessions that hold this seat."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_per_user")]

    @property
    def is_table_screen(self) -> bool:
        return self.id == 0

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        return ("seats",)

    def namesake(self) -> "Seat | None":
        others = self.campaign.seats.filter(removed=False).exclude(id=self.id)
        return next((each for each in others if each.name.casefold() == self.name.casefold()), None)

    def check_limits(self, fields: Collection[str]) -> None:
        arriving = "removed" in fields and not self.removed
        if arriving and self.campaign.seats.filter(removed=False).count() >= limits.SEATS:
            raise Refused(f"This table is full: it has {limits.SEATS} seats.")
        if (arriving or "name" in fields) and self.namesake():
            raise Refused(f"Someone at this table is already called {self.name}. Rename one of them first.")


class Attempt(models.Model):
    """One try at something that is throttled, for as long as it counts."""

    kind = models.CharField(max_length=20)
    source = models.CharField(max_length=64, help_text="A network address, or a browser's token.")
    account = models.CharField(max_length=64, blank=True, db_index=True)
    expires = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["kind", "source", "expires"], name="attempts_by_source")]


class Receipt(models.Model):
    """A plain form that was sent, and how it was answered, for as long as a second tap might follow."""

    digest = models.CharField(max_length=64, primary_key=True, help_text="Of its address, key and fields.")
    browsers = models.JSONField(help_text="Digests of the sender's CSRF cookie, before and after.")
    location = models.TextField(blank=True, help_text="Where it led. Blank until it has been answered.")
    cookies = models.JSONField(default=list, help_text="Those that the answer set.")
    expires = models.DateTimeField(db_index=True)
