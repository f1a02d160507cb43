"""What one change wrote, from which another process brings its own state up to date."""

from dataclasses import dataclass, field
from typing import Any

from django.apps import apps
from django.db.models import Model

from campaign.state.rows import RowKey
from campaign.state.statements import Column


@dataclass
class Step:
    """It names rows and holds none of their values, which are read from the database."""

    old_key: int = 0
    new_key: int = 0
    columns: set[Column] = field(default_factory=set)
    saved: set[RowKey] = field(default_factory=set)
    overwritten: set[type[Model]] = field(default_factory=set)  # in rows that cannot be named

    def as_json(self) -> list[Any]:
        columns, saved = (
            [(model._meta.label, what) for model, what in each] for each in (self.columns, self.saved)
        )
        return [self.old_key, self.new_key, columns, saved, [each._meta.label for each in self.overwritten]]

    @classmethod
    def from_json(cls, old_key: int, new_key: int, columns: Any, saved: Any, overwritten: Any) -> "Step":
        return cls(
            old_key,
            new_key,
            {(apps.get_model(label), column) for label, column in columns},
            {(apps.get_model(label), pk) for label, pk in saved},
            set(map(apps.get_model, overwritten)),
        )
