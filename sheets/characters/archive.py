"""Characters, in a campaign's archive."""

from django.db.models import Q

from campaign.archive.tables import ArchiveTable, Row, by_audience
from campaign.people import access
from campaign.people.models import Seat
from sheets.characters.models import Call, Called, Character, Mention, Portrait


def _seen(seat: Seat) -> Q:
    kept = Q(deleted=False) & (Q(keeper=None) | Q(keeper__deleted=False))
    return by_audience(seat) & (kept | Q(owner=seat))


def _portraits_seen(seat: Seat) -> Q:
    return Q(id__in=Character.objects.filter(_seen(seat), campaign=seat.campaign).values("portrait"))


def _keep_notes_private(row: Row, seat: Seat) -> None:
    if not (row["shared"] or access.may_act_for(seat, row["owner_id"])):
        row["notes"] = ""


CHARACTERS = (
    ArchiveTable("portraits", Portrait, seen=_portraits_seen, leave_out=("last_shown",)),
    ArchiveTable("characters", Character, seen=_seen, redact=_keep_notes_private),
    ArchiveTable("mentions", Mention, "character__campaign", lambda seat: Q(character__npc=False)),
    ArchiveTable("calls", Call),
    ArchiveTable("called", Called, "call__campaign"),
)
SHEET = "character__campaign"
PART = f"sheet__{SHEET}"
