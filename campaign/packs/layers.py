"""Reading a campaign's layers. A pack is parsed once in a process, and outlives the table's state."""

import json
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, NamedTuple, TypeVar, cast

from cachetools import LRUCache, cached
from django.db.models import TextField
from django.db.models.functions import Cast

from campaign.packs.models import CopiedEntry, OwnEntry, PackCopy
from rules.layers import Amendment, Key, Layer, Layered, Packs
from rules.packs import PackEntry, PackFormat

_KEPT_ENTRIES = 30_000

F = TypeVar("F", bound=Callable[..., Any])
L = TypeVar("L", bound=Layered[Any])


class Copy(NamedTuple):
    id: int
    token: str
    key: str
    name: str
    active: bool


def _rows(copy: Copy) -> list[Any]:
    rows = CopiedEntry.objects.filter(pack=copy.id)
    return list(rows.values_list("kind", "own_id", "key", Cast("data", TextField()), "offered", "borrowed"))


def _cache(size: Callable[[Any], int]) -> Callable[[F], F]:
    return cast(Callable[[F], F], cached(LRUCache(_KEPT_ENTRIES, getsizeof=size), lock=Lock()))


@_cache(lambda layer: len(layer.amendments) + 1)
def layer_of(format_: PackFormat, copy: Copy) -> Layer:
    rows = _rows(copy)
    keys = {(kind, own_id): key for kind, own_id, key, *_ in rows}
    entries = (
        PackEntry(kind, json.loads(data), offered)
        for kind, _, _, data, offered, borrowed in rows
        if not borrowed
    )
    return Layer(copy.name, tuple(format_.amendments(entries, keys)))


@_cache(lambda layer: len(layer.amendments) + 1)
def _left_over(format_: PackFormat, copies: tuple[Copy, ...]) -> Layer:
    """The entries that only earlier packs and revisions have. An old revision may have lost the rest."""
    newest_first = sorted(copies, key=lambda each: (each.active, each.id), reverse=True)
    seen: set[Key] = set()
    keys: dict[str, dict[Key, str]] = {}
    left: dict[str, list[PackEntry]] = {}
    for copy in newest_first:
        for kind, own_id, key, data, _, borrowed in _rows(copy):
            keys.setdefault(copy.key, {}).setdefault((kind, own_id), key)
            if not (borrowed or copy.active or (kind, key) in seen):
                keys[copy.key][kind, own_id] = key
                left.setdefault(copy.key, []).append(PackEntry(kind, json.loads(data)))
            if not borrowed:
                seen.add((kind, key))
    return Layer(
        "", tuple(each for pack, entries in left.items() for each in format_.amendments(entries, keys[pack]))
    )


def copies_of(campaign_id: int) -> tuple[Copy, ...]:
    landed = PackCopy.objects.filter(campaign=campaign_id, staged=None)
    return tuple(Copy(*each) for each in landed.values_list(*Copy._fields))


def packs_from(format_: PackFormat, copies: tuple[Copy, ...]) -> Packs:
    active = tuple(layer_of(format_, each) for each in copies if each.active)
    return Packs(active, (_left_over(format_, copies),) if len(active) < len(copies) else ())


def read_catalogue(
    format_: PackFormat, model: type[OwnEntry], campaign_id: int, make: Callable[..., L], **options: Hashable
) -> L:
    """`make` is given the packs, the amendments and the `options`."""
    rows = model._default_manager.filter(campaign=campaign_id)
    stored = tuple(rows.values_list("kind", "key", Cast("data", TextField()), "offered"))
    return _catalogue(format_, copies_of(campaign_id), stored, make, **options)


@_cache(lambda catalogue: catalogue.size)
def _catalogue(
    format_: PackFormat,
    copies: tuple[Copy, ...],
    stored: tuple[Any, ...],
    make: Callable[..., L],
    **options: Hashable,
) -> L:
    """Campaigns with the same content, which is usually none, share one."""
    amendments = [
        Amendment(kind, key, format_.kinds[kind].model.model_validate_json(data) if data else None, offered)
        for kind, key, data, offered in stored
    ]
    return make(packs=packs_from(format_, copies), amendments=amendments, **options)
