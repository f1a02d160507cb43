"""What an archive holds: one `ArchiveTable` for each model, in an order that loads."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.db import models
from django.db.models import Q

from campaign.clocks.models import Clock
from campaign.inputs import limits
from campaign.journal.kinds import FOR_GMS, Kind
from campaign.journal.models import Entry
from campaign.notes.models import ClockLink, Note, Picture, readable_by
from campaign.notes.upgrading import mark_gms_notes
from campaign.packs.models import CopiedEntry, PackCopy
from campaign.packs.secrecy import pack_entries_seen, packs_seen
from campaign.packs.staging import MOST_ROWS
from campaign.people import access
from campaign.people.models import Campaign, Seat
from campaign.safety.models import Boundary
from campaign.sessions.models import GameSession

FORMAT = "tableside-campaign"
VERSION = 2

Row = dict[str, Any]
Renumber = Callable[[str, int], int]
"""Gives a row of an earlier table its id on the other side, or 0 if it did not travel."""


@dataclass(frozen=True)
class ArchiveTable:
    """A player's export holds only the rows that `seen` picks, as `redact` leaves them, and none without it.

    Foreign keys and audiences are renumbered for every table. `relink` does it for ids inside other values.
    `upgrades` names each field whose default will not do for an older file, with the step that works it out
    once the whole file is loaded.
    """

    name: str
    model: type[models.Model]
    path: str = "campaign"  # from a row to its campaign
    seen: Callable[[Seat], Q] | None = None
    redact: Callable[[Row, Seat], None] | None = None
    relink: Callable[[Row, Renumber], None] | None = None
    leave_out: tuple[str, ...] = ()
    only: Q = field(default_factory=Q)  # the rows that travel at all
    most: int | None = None  # rows, in a file that a browser sends
    upgrades: Mapping[str, Callable[[Campaign], None]] = field(default_factory=dict)

    @cached_property
    def fields(self) -> "list[models.Field[Any, Any]]":
        return [each for each in self.model._meta.concrete_fields if each.name not in self.leave_out]

    def renumber_inside(self, row: Row, renumber: Renumber) -> None:
        for holder in (row, *self._parts(row)):
            kind, _, seat = holder.get("audience", "").partition(":")
            if kind == "seat":
                holder["audience"] = access.with_gms(renumber("seats", int(seat)))
        if self.relink:
            self.relink(row, renumber)

    def _parts(self, row: Row) -> list[Row]:
        return list(row["payload"]["lines"]) if self.model is Entry else []


def to_all(seat: Seat) -> Q:
    return Q()


def by_audience(seat: Seat) -> Q:
    return Q(audience__in=access.audiences_of(seat))


def _redact_entry(row: Row, seat: Seat) -> None:
    payload = row["payload"]
    payload["lines"] = [line for line in payload["lines"] if access.may_see(seat, line["audience"])]
    if not access.may_see(seat, payload.get("card", {}).get("reasons_for", access.EVERYONE)):
        payload["card"]["reasons"] = []
    row["kinds"] = re.sub(rf"\w+{FOR_GMS} ", "", row["kinds"])


def _relink_entry(row: Row, renumber: Renumber) -> None:
    if row.get("kind") == "note":
        row["payload"]["card"]["note"] = renumber("notes", row["payload"]["card"]["note"])
    for highlight in row["payload"].get("highlights", ()):
        if highlight[0] == Kind.CLOCK and len(highlight) > 3:
            highlight[3] = renumber("clocks", highlight[3])


def _pictures_seen(seat: Seat) -> Q:
    return Q(id__in=seat.campaign.notes.filter(readable_by(seat)).values("picture"))


_SHARED = [
    ArchiveTable(
        "campaign",
        Campaign,
        "pk",
        to_all,
        leave_out=(
            "invite",
            "screen_key",
            "paused",
            "is_sample",
            "expires",
            "created",
            "hidden_at",
            "version_key",
        ),
    ),
    ArchiveTable(
        "seats", Seat, seen=to_all, leave_out=("user", "link_hash", "epoch"), most=20 * limits.SEATS
    ),
    ArchiveTable("clocks", Clock, seen=lambda seat: by_audience(seat) & Q(deleted=False, archived=False)),
    ArchiveTable("pictures", Picture, seen=_pictures_seen, leave_out=("last_shown",)),
    ArchiveTable(
        "notes",
        Note,
        seen=readable_by,
        redact=lambda row, seat: row.update(secrets=""),
        most=10 * limits.NOTES,
        upgrades={"by_gm": lambda campaign: mark_gms_notes(campaign.notes.all(), campaign.entries.all())},
    ),
    ArchiveTable("clock_links", ClockLink, "note__campaign", to_all),
    ArchiveTable("game_sessions", GameSession, seen=lambda seat: Q(deleted=False)),
    ArchiveTable("boundaries", Boundary, seen=to_all),
    ArchiveTable(
        "packs",
        PackCopy,
        seen=packs_seen,
        redact=lambda row, seat: row.update(left_out=[], size=0),
        leave_out=("token", "staged"),
        only=Q(staged=None),
        most=MOST_ROWS,
    ),
    ArchiveTable("pack_entries", CopiedEntry, "pack__campaign", pack_entries_seen, most=MOST_ROWS),
    # What undo needs stays behind, so nothing from before an import can be undone.
    ArchiveTable(
        "history",
        Entry,
        seen=by_audience,
        redact=_redact_entry,
        relink=_relink_entry,
        leave_out=("undoable", "undoers", "merge_key"),
    ),
]
_BY_GAME: dict[str, list[ArchiveTable]] = {}


def register(game_id: str, *tables: ArchiveTable) -> None:
    _BY_GAME[game_id] = list(tables)


def tables_of(game_id: str) -> list[ArchiveTable]:
    return [*_SHARED, *_BY_GAME[game_id]]
