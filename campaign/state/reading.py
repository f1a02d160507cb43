"""How features read a table. With no state open, as in a command, each of these reads the database anew.

What they return is shared. Change a row only to save it, and nothing else at all.
"""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple

from django.db.models import Model, QuerySet

from campaign.people import access
from campaign.state.rows import key_of
from campaign.state.table import ANYTHING, TableState, open_table

OWNERS_AT_ONCE = 100

Row = TypeVar("Row", bound=Model)
T = TypeVar("T")
Args = TypeVarTuple("Args")


def kept(function: Callable[[*Args], T]) -> Callable[[*Args], T]:
    """Keep a function's result until something that it read changes. It takes rows and plain values.

    The result must do no reading later and remember that, as with `cached_property`. See `kept_briefly`.
    """

    @wraps(function)
    def read(*args: *Args) -> T:
        table = open_table.get()
        key: list[Hashable] = [function]
        for each in args:
            if isinstance(each, Model) and not each.pk:
                return function(*args)
            key.append(key_of(each) if isinstance(each, Model) else each)
        if table is None:
            return function(*args)
        call: Callable[..., T] = function
        return table.memo.get(tuple(key), lambda: call(*(_own(table, each) for each in args)))

    return read


def _own(table: TableState, argument: object) -> object:
    return table.row(type(argument), argument.pk) if isinstance(argument, Model) else argument


def kept_briefly(function: Callable[[*Args], T]) -> Callable[[*Args], T]:
    """Keep a function's result until the next write of any kind."""

    @wraps(function)
    def read(*args: *Args) -> T:
        if table := open_table.get():
            table.memo.depend_on([ANYTHING])
        return function(*args)

    return kept(read)


def kept_rows(query: Callable[[*Args], QuerySet[Row]]) -> Callable[[*Args], list[Row]]:
    """Keep a query's rows, as the state's own objects. It needs no `select_related`.

    Saves reach those objects, so the query runs again only when it could pick other rows.
    """

    @kept
    def picked(*args: *Args) -> list[Row]:
        table = open_table.get()
        return table.fetch(query(*args)) if table else list(query(*args))

    @kept
    def rows(*args: *Args) -> list[Row]:
        return _depending_on(picked(*args))

    def read(*args: *Args) -> list[Row]:
        return list(rows(*args))

    return read


def kept_row(query: Callable[[*Args], QuerySet[Row]]) -> Callable[[*Args], Row | None]:
    """As `kept_rows`, for a query that has one row or none."""
    rows = kept_rows(query)

    def read(*args: *Args) -> Row | None:
        return next(iter(rows(*args)), None)

    return read


def among(query: Callable[[*Args], QuerySet[Row]], pk: int, *args: *Args) -> Row | None:
    """One of a query's rows. All are read together, but a change to another leaves this one's readers be."""
    table = open_table.get()
    if table is None:
        return query(*args).filter(pk=pk).first()
    rows = table.memo.get((among, query, args), lambda: {row.pk: row for row in table.fetch(query(*args))})
    return _depending_on([rows[pk]])[0] if pk in rows else None


def _depending_on(rows: list[Row]) -> list[Row]:
    if table := open_table.get():
        table.memo.depend_on(map(key_of, rows))
    return rows


def list_of(owner: Model, name: str) -> list[Any]:
    """What `owner.<name>.all()` holds."""
    table = open_table.get()
    if table is None:
        return list(getattr(owner, name).all())
    return list(table.memo.get((key_of(owner), name), lambda: _depending_on(_list(table, owner, name))))


def _list(table: TableState, owner: Model, name: str) -> list[Any]:
    """Read it together with the same list of other owners, since a page that shows one shows many."""
    key = (list_of, type(owner), name)
    lists: dict[int, list[Any]] = table.memo.get(key, dict)
    if owner.pk not in lists:
        link = getattr(type(owner), name).field
        others = [pk for pk in table.rows.of(type(owner)) if pk not in lists and pk != owner.pk]
        read: dict[int, list[Any]] = {pk: [] for pk in (owner.pk, *others[: OWNERS_AT_ONCE - 1])}
        with table.memo.adding_to(key):
            rows = table.fetch(link.model._default_manager.filter(**{f"{link.name}__in": list(read)}))
        for row in rows:
            read[getattr(row, link.attname)].append(row)
        lists.update(read)
    return lists[owner.pk]


def row_in(rows: QuerySet[Row], pk: int | None, noun: str) -> Row:
    """As `access.found`, but the state's own object, so that a change never holds two for one row."""
    table, wanted = open_table.get(), rows.filter(pk=pk).order_by()
    return access.one(_depending_on(table.fetch(wanted)) if table else wanted, noun)


def mostly_known(rows: QuerySet[Row]) -> list[Row]:
    """For a query that runs again at most taps and picks much the same rows: only new ones are read whole."""
    table = open_table.get()
    if table is None:
        return list(rows)
    return table.rows_with(rows.model, list(rows.values_list("pk", flat=True)))
