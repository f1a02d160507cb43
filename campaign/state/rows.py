"""One object for each row that has been read, with its foreign keys leading to the others."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache
from typing import Any, TypeVar

from django.db.models import BinaryField, ForeignKey, JSONField, Model, QuerySet

from campaign.people.models import User

Row = TypeVar("Row", bound=Model)
RowKey = tuple[type[Model], int]


def key_of(row: Model) -> RowKey:
    return type(row), row.pk


def without_long_texts(queryset: QuerySet[Row]) -> QuerySet[Row]:
    texts = getattr(queryset.model, "long_texts", ())
    return queryset.defer(*texts) if texts else queryset


@cache
def links_of(model: type[Model]) -> list[tuple["ForeignKey[Any]", type[Model]]]:
    """The foreign keys that are followed at once: all but those to an account or a picture."""
    links: list[Any] = [each for each in model._meta.concrete_fields if each.is_relation]
    return [
        (each, each.related_model)
        for each in links
        if each.related_model is not User
        and not any(isinstance(field, BinaryField) for field in each.related_model._meta.concrete_fields)
    ]


class Rows:
    def __init__(self) -> None:
        self._by_model: defaultdict[type[Model], dict[int, Any]] = defaultdict(dict)
        self._linked_from: defaultdict[RowKey, set[RowKey]] = defaultdict(set)
        self.dangling = False
        """A row led to one that was not there, as it can in the middle of an Undo."""

    def __len__(self) -> int:
        return sum(map(len, self._by_model.values()))

    def of(self, model: type[Row]) -> dict[int, Row]:
        return self._by_model[model]

    def adopt(self, fetched: list[Row]) -> list[Row]:
        """The objects for rows of one model that have just been read. Known ones stay as they are."""
        if not fetched:
            return []
        known = self.of(type(fetched[0]))
        new = [row for row in fetched if row.pk not in known]
        known.update((row.pk, row) for row in new)
        if new:
            self._link(new, links_of(type(new[0])))
        return [known[row.pk] for row in fetched]

    def require(self, model: type[Model], ids: Iterable[int]) -> None:
        known = self.of(model)
        if missing := {each for each in ids if each not in known}:
            self.adopt(list(without_long_texts(model._default_manager.filter(pk__in=missing))))

    def _link(self, rows: list[Row], links: Iterable[tuple["ForeignKey[Any]", type[Model]]]) -> None:
        for field, model in links:
            linked = [(row, pk) for row in rows if (pk := getattr(row, field.attname)) is not None]
            self.require(model, (pk for _, pk in linked))
            for row, pk in linked:
                target = self.of(model).get(pk)
                if target and target.pk:
                    setattr(row, field.name, target)
                else:
                    self.dangling = True
                self._linked_from[model, pk].add(key_of(row))

    def follow(self, saved: Model, names: Collection[str] | None) -> None:
        """Bring a row's object up to date with a save of these fields, or all, from it or from a copy."""
        row = self.of(type(saved)).get(saved.pk)
        if row is None:
            return
        every = row._meta.concrete_fields
        fields = [each for each in every if names is None or each.name in names or each.attname in names]
        for field in fields:
            value = getattr(saved, field.attname)
            setattr(
                row, field.attname, json.loads(json.dumps(value)) if isinstance(field, JSONField) else value
            )
        self._link([row], (link for link in links_of(type(row)) if link[0] in fields))

    def leading_to(self, key: RowKey) -> set[RowKey]:
        """A row, and all those from which it can be reached."""
        found, waiting = {key}, [key]
        while waiting:
            more = self._linked_from.get(waiting.pop(), set()) - found
            found |= more
            waiting += more
        return found
