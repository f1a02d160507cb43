"""The base of every model whose changes are journalled."""

from collections.abc import Collection, Iterable
from typing import ClassVar

from django.db import models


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

    def ceiling(self, counter: str) -> int | None:
        """The length of a counter's track, if it has one."""
        return None
