"""The base of every model whose changes are journalled."""

from collections.abc import Collection, Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from django.db import models

if TYPE_CHECKING:
    from campaign.people.models import Seat


class Journalled(models.Model):
    counters: ClassVar[tuple[str, ...]] = ()
    """Fields that undo moves back by their difference, so that later changes to them need not block it."""

    class Meta:
        abstract = True

    def topics(self, fields: Collection[str]) -> Iterable[str]:
        """The topics that a change to these fields makes stale."""
        raise NotImplementedError

    def check_room(self, fields: Collection[str]) -> None:
        """Refuse, if saving these fields would take the table past a limit. Undo is held to it too."""

    def before_saving(self, was: Mapping[str, Any]) -> None:
        """Called with the values that a change is about to replace. It may refuse."""

    def keeper(self) -> "Journalled":
        """The row that says who may change this one."""
        return self

    def may_be_changed_by(self, seat: "Seat") -> bool:
        """Asked of a keeper, as it is now, before a player's Undo or Redo."""
        return True

    @classmethod
    def columns(cls, fields: Iterable[str]) -> list[str]:
        """The names under which the journal records these fields: "clock_id" for "clock"."""
        found: list[Any] = [cls._meta.get_field(name) for name in fields]
        return [each.attname for each in found]

    def ceiling(self, counter: str) -> int | None:
        """The length of a counter's track, if it has one."""
        return None
