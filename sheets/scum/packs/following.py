"""Sheets and the ship hold copies of entries. A change to an entry reaches them, where they are unedited."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from campaign.journal.change import Change
from campaign.packs.own_entries import unedited
from campaign.scum.crew import crew_of
from campaign.scum.models import Feature
from campaign.scum.models.has_perks import HasPerks
from rules.scum.catalogue import Catalogue
from rules.scum.content import Playbook
from rules.scum.ship import Ship
from sheets.characters.lookup import sheets_at
from sheets.scum.models import Ability, Item, Sheet


def follow(change: Change, before: Catalogue, after: Catalogue) -> None:
    sheets, crew = list(sheets_at(Sheet, change.campaign)), crew_of(change.campaign)
    _follow_parts(change, Ability.objects.filter(sheet__in=sheets), before.abilities, after.abilities)
    _follow_parts(change, Item.objects.filter(sheet__in=sheets), before.items, after.items)
    _follow_parts(change, crew.fittings, before.features, after.features)
    _follow(
        change, crew, before.written("ship", crew.ship_id), after.written("ship", crew.ship_id), _of_a_ship
    )
    for sheet in sheets:
        was, now = (each.written("playbook", sheet.playbook_id) for each in (before, after))
        _follow(change, sheet, was, now, _of_a_playbook)
    for kind in ("heritage", "background", "vice"):
        # A sheet has these as plain text, so a name that two entries share is left as it is.
        names = {key: before.name_of(kind, key) for key in before.ids(kind)}
        bearers = Counter(names.values())
        renamed = {name: after.name_of(kind, key) for key, name in names.items() if bearers[name] == 1}
        for sheet in sheets:
            change.update(sheet, **{kind: renamed.get(getattr(sheet, kind), getattr(sheet, kind))})


def _of_a_ship(ship: Ship) -> dict[str, Any]:
    return {"model": ship.name, "xp_trigger": ship.xp_trigger, "gambits_per_job": ship.gambits}


def _of_a_playbook(book: Playbook) -> dict[str, Any]:
    return {"playbook": book.name, "xp_trigger": book.xp_trigger}


def _follow_parts(
    change: Change, rows: Iterable[Any], was: Mapping[str, Any], now: Mapping[str, Any]
) -> None:
    for row in rows:
        _follow(change, row, was.get(row.content_id), now.get(row.content_id), row.copied_from)


def _follow(change: Change, row: Any, was: Any, now: Any, copied: Callable[[Any], dict[str, Any]]) -> None:
    values = unedited(row, copied(was), copied(now)) if was and now and was != now else {}
    if isinstance(row, Feature) and "boxes" in values:
        values["paid"] = values["boxes"] if row.complete else min(row.paid, values["boxes"])
    if values:
        change.update(row, **(row.keeping_origin(values) if isinstance(row, HasPerks) else values))
