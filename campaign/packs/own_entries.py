"""What both games' catalogues do with a campaign's own entries."""

from collections.abc import Mapping
from typing import Any, TypeVar

from campaign.journal.change import Change
from campaign.packs.models import CATALOGUE, OwnEntry
from rules.layers import Layered
from rules.refusal import Refused
from rules.values import Named

MOST_ENTRIES = 2_000

Row = TypeVar("Row", bound=OwnEntry)


def keep_unoffered(change: Change, model: type[Row], kind: str, entry: Named, **more: object) -> Row:
    """No undo removes it, so it stays readable on any sheet that has taken it."""
    rows = model._default_manager.filter(campaign=change.campaign)
    if rows.filter(data__isnull=False).count() >= MOST_ENTRIES:
        raise Refused(f"A catalogue holds at most {MOST_ENTRIES:,} entries of the campaign's own.")
    change.stamp(CATALOGUE)
    data = change.campaign.game.packs.format.written(entry)
    return rows.create(campaign=change.campaign, kind=kind, key=entry.id, data=data, offered=False, **more)


def amend(change: Change, model: type[OwnEntry], kind: str, entry: Named, **values: object) -> bool:
    row, _ = model._default_manager.get_or_create(campaign=change.campaign, kind=kind, key=entry.id)
    return change.update(row, **values)


def set_offered(
    change: Change, model: type[OwnEntry], kind: str, entry: Named, *, offered: bool, audience: str
) -> None:
    if amend(change, model, kind, entry, offered=offered):
        change.say(
            f"{entry.name} is {'now in' if offered else 'taken out of'} the catalogue", audience=audience
        )


def restore(
    change: Change, model: type[OwnEntry], catalogue: Layered[Any], kind: str, entry: Named, audience: str
) -> None:
    if not catalogue.before_editing(kind, entry.id):
        raise Refused(f"{entry.name} has no other version to go back to.")
    amend(change, model, kind, entry, data=None)
    source = "its pack has it" if catalogue.pack_of(kind, entry.id) else "shipped"
    change.say(f"{entry.name} is as {source} again", audience=audience)


def unedited(row: object, was: Mapping[str, Any], now: Mapping[str, Any]) -> dict[str, Any]:
    """The new values for a row that was copied from an entry. What was changed on the row stays."""
    return {name: value for name, value in now.items() if getattr(row, name) == was[name] != value}
