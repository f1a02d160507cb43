"""Factions and star systems as a pack has them. They arrive as rows, which are then the campaign's."""

from collections.abc import Iterator
from typing import Any

from campaign.inputs import limits
from campaign.journal.change import Change
from campaign.packs.own_entries import unedited
from campaign.people import access
from campaign.people.models import Campaign
from campaign.scum.catalogue import catalogue_of
from campaign.scum.crew import HOME
from campaign.scum.galaxy import actions
from campaign.scum.models import Faction, FactionLink, StarSystem
from rules.layers import Amendment, Layered
from rules.packs import id_for
from rules.refusal import Refused
from rules.scum.packs import FORMAT
from rules.values import Named

_MODELS: dict[str, Any] = {"faction": Faction, "system": StarSystem}
_OF_PLAY = {"status", "hidden"}  # as an entry starts, and never changed by a later revision


def _values(entry: Named) -> dict[str, Any]:
    return entry.model_dump(exclude={"id", "summary", *_OF_PLAY}) | {"notes": entry.summary}


def _rows(campaign: Campaign, kind: str, *, deleted: bool = False) -> list[Any]:
    return list(_MODELS[kind].objects.filter(campaign=campaign, deleted=deleted))


def follow(change: Change, before: Layered[Any], after: Layered[Any]) -> None:
    for kind in _MODELS:
        rows = _rows(change.campaign, kind)
        by_id, room = {each.content_id: each for each in rows}, limits.LIST - len(rows)
        for row in rows:
            was, now = (each.written(kind, row.content_id) for each in (before, after))
            if was and now and after.offers(kind, now.id):
                _update(change, row, unedited(row, _values(was), _values(now)))
            elif was and before.offers(kind, was.id) and _is_untouched(row, was):
                change.update(row, deleted=True)
                room += 1
        new = [
            key
            for key in after.ids(kind)
            if after.offers(kind, key) and not (before.offers(kind, key) or key in by_id)
        ]
        if len(new) > room:
            many = FORMAT.kinds[kind].many
            raise Refused(
                f"This campaign has room for {room} more {many}, and that has {len(new)}. Leave some out."
            )
        gone = {each.content_id: each for each in _rows(change.campaign, kind, deleted=True)} if new else {}
        for key in new:
            was, now = before.written(kind, key), after.written(kind, key)
            if was and now and key in gone:  # it comes back with whatever had happened to it
                visited = kind == "system" and gone[key].jobs.exists()
                hiding = {"audience": access.GMS} if now.hidden and not visited else {}
                change.update(gone[key], deleted=False, **hiding)
                _update(change, gone[key], unedited(gone[key], _values(was), _values(now)))
            else:
                _add(change, kind, now)


def _add(change: Change, kind: str, entry: Any) -> None:
    status = {"status": entry.status} if kind == "faction" else {}
    actions.create(
        change, _MODELS[kind], secret=entry.hidden, content_id=entry.id, **_values(entry), **status
    )


def _update(change: Change, row: Faction | StarSystem, values: dict[str, Any]) -> None:
    if getattr(row, "goal_secret", False):  # only a GM lets a secret out
        values.pop("goal_secret", None)
    if values:
        actions.edit(change, row, **values)


def _is_untouched(row: Any, entry: Any) -> bool:
    if (
        any(getattr(row, name) != value for name, value in _values(entry).items())
        or row.secret != entry.hidden
    ):
        return False
    if isinstance(row, Faction):
        return not (
            row.filled or row.status != entry.status or FactionLink.objects.filter(target=row).exists()
        )
    return not (row.heat or row.wanted or row.crews.exists() or row.jobs.exists())


def own_entries(campaign: Campaign, *, with_status: bool = False) -> Iterator[Amendment]:
    """Those that the GM has made or changed, without what has happened to them in play."""
    catalogue = catalogue_of(campaign)
    for kind in _MODELS:
        model, taken = FORMAT.kinds[kind].model, set[str]()
        for row in _rows(campaign, kind):
            key = row.content_id or id_for(row.name)
            key = id_for(f"{key} {len(taken)}") if key in taken else key
            taken.add(key)
            own = {
                name: getattr(row, name) for name in model.model_fields.keys() - {"id", "summary", *_OF_PLAY}
            }
            own |= {"status": row.status} if with_status and kind == "faction" else {}
            hidden = row.audience != access.EVERYONE
            entry = model.model_validate(
                own | {"id": key, "summary": row.notes[: limits.LINE], "hidden": hidden}
            )
            start = catalogue.written(kind, key) or model(id=key, name=HOME)
            if _values(entry) != _values(start):
                yield Amendment(kind, key, entry)
