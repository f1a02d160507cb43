"""Queries whose SQL is built once.

Django takes about ten times as long to build a query as the database takes to answer it, and a tap makes
dozens. Only the SQL is kept: every call reads the database. This module alone leans on the ORM's internals.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet
from django.db.models.base import ModelState
from django.db.models.query import ModelIterable

Row = TypeVar("Row")

_MARK = 2_000_000_000  # stands for a query's first argument while its SQL is built


class _RowReader:
    """Makes a model from its columns of a row, with the models that were selected alongside.

    It skips `Model.__init__`, which takes three times as long and sends signals that nothing here hears.
    """

    def __init__(self, info: dict[str, Any], select: list[Any]) -> None:
        self._model, places = info["model"], info["select_fields"]
        self._names = [select[at][0].target.attname for at in places]
        self._columns = slice(places[0], places[-1] + 1)
        self._key = places[self._names.index(self._model._meta.pk.attname)]
        self._related = [(each, _RowReader(each, select)) for each in info.get("related_klass_infos", ())]

    def __call__(self, row: list[Any]) -> Model | None:
        if row[self._key] is None:
            return None
        made: Model = object.__new__(self._model)
        vars(made).update(zip(self._names, row[self._columns], strict=True), _state=ModelState())
        made._state.adding, made._state.db = False, DEFAULT_DB_ALIAS
        for info, make in self._related:
            other = make(row)
            info["local_setter"](made, other)
            if other is not None:
                info["remote_setter"](other, made)
        return made


class _Compiled:
    def __init__(self, queryset: QuerySet[Any, Any], arguments: int) -> None:
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._values = compiler.as_sql()
        marks = range(_MARK, _MARK + arguments)
        self._places = [(at, each - _MARK) for at, each in enumerate(self._values) if each in marks]
        assert len({which for _, which in self._places}) == arguments, "each argument must go in unchanged"
        self._converters = list(compiler.get_converters([each for each, *_ in compiler.select]).items())
        self.columns = [getattr(getattr(each, "target", None), "attname", "") for each, *_ in compiler.select]
        models = queryset._iterable_class is ModelIterable
        self._make = _RowReader(compiler.klass_info, compiler.select) if models else tuple

    def fetch(self, numbers: Sequence[int]) -> Sequence[Sequence[Any]]:
        connection, values = connections[DEFAULT_DB_ALIAS], list(self._values)
        for at, which in self._places:
            values[at] = numbers[which]
        with connection.cursor() as cursor:
            cursor.execute(self._sql, values)
            return list(cursor.fetchall())

    def build(self, fetched: Iterable[Sequence[Any]]) -> list[Any]:
        connection, rows = connections[DEFAULT_DB_ALIAS], [list(row) for row in fetched]
        for at, (converters, column) in self._converters:
            for convert in converters:
                for row in rows:
                    row[at] = convert(row[at], column, connection)
        return list(map(self._make, rows))


class Prepared(Generic[Row]):
    """Decorates a function from whole numbers to a queryset of models, or of `values_list` tuples.

    The function runs once, with stand-ins, so it must put its arguments into filters and never look at them.
    """

    def __init__(self, build: Callable[..., QuerySet[Any, Row]]) -> None:
        self._compiled = lru_cache(lambda count: _Compiled(build(*range(_MARK, _MARK + count)), count))

    def __call__(self, *numbers: int) -> list[Row]:
        compiled = self._compiled(len(numbers))
        return compiled.build(compiled.fetch(numbers))

    def grouped(self, column: str, *numbers: int) -> Callable[[int], list[Row]]:
        """One query, as a function that builds only the rows with a given number in that column."""
        compiled, groups = self._compiled(len(numbers)), defaultdict(list)
        at = compiled.columns.index(column)
        for row in compiled.fetch(numbers):
            groups[row[at]].append(row)
        return lambda number: compiled.build(groups[number])

    def first(self, *numbers: int) -> Row | None:
        return next(iter(self(*numbers)), None)


@lru_cache(None)
def _children(model: type[Model], name: str) -> tuple[Any, Prepared[Any]]:
    link = getattr(model, name).field
    return link, Prepared(lambda *owners: link.model._default_manager.filter(**{f"{link.name}__in": owners}))


class Lists:
    """The lists of some rows of one model. Each is read for them all, when it is first asked for."""

    def __init__(self, owners: Iterable[Model]) -> None:
        self._owners = {each.pk: each for each in owners}
        self._read: dict[str, Callable[[int], list[Any]]] = {}
        self._built: dict[tuple[str, int], list[Any]] = {}

    def of(self, owner: Model, name: str) -> list[Any]:
        if owner.pk not in self._owners:
            return list_of(owner, name)
        if (name, owner.pk) not in self._built:
            link, query = _children(type(owner), name)
            if name not in self._read:
                self._read[name] = query.grouped(link.attname, *self._owners)
            self._built[name, owner.pk] = self._read[name](owner.pk)
            for row in self._built[name, owner.pk]:
                link.set_cached_value(row, self._owners[owner.pk])
        return self._built[name, owner.pk]

    def attach(self) -> "Lists":
        """Answer `owner.<name>.all()` from here on, as a prefetch would. For rows that will not change."""
        for owner in self._owners.values():
            vars(owner)["_prefetched_objects_cache"] = _Attached(self, owner)
        return self


def list_of(owner: Model, name: str) -> list[Any]:
    """What `owner.<name>.all()` holds."""
    attached = vars(owner).get("_prefetched_objects_cache")
    return (attached.lists if isinstance(attached, _Attached) else Lists([owner])).of(owner, name)


class _Attached(dict[str, QuerySet[Any]]):
    def __init__(self, lists: Lists, owner: Model) -> None:
        self.lists, self._owner = lists, owner

    def __missing__(self, name: str) -> QuerySet[Any]:
        manager = getattr(self._owner, name)
        queryset = manager._apply_rel_filters(manager.model._default_manager.get_queryset())
        queryset._result_cache, queryset._prefetch_done = self.lists.of(self._owner, name), True
        return self.setdefault(name, queryset)
