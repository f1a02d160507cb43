"""Taking an entry back, and bringing it back again."""

from collections.abc import Callable
from copy import copy

from campaign.journal import replaying
from campaign.journal.blockers import redone_beneath, refuse, refuse_if_any, standing_after, undone_beneath
from campaign.journal.change import Change
from campaign.journal.guarantees import GuaranteeCheck
from campaign.journal.models import Entry, RowChange
from campaign.people import access
from campaign.people.models import Journalled, Seat
from rules.refusal import Refused


def undo(change: Change, entry: Entry) -> None:
    if entry.undone:
        raise Refused("That has already been undone.")
    if not entry.undoable:
        raise Refused("That cannot be undone.")
    if not entry.may_be_undone_by(change.seat):
        raise access.Denied("You can undo only what you did or paid for. A GM can undo anything.")
    _require_access_now(change.seat, entry, "undo")
    guarantees = GuaranteeCheck(entry.campaign_id)
    _replay(change, entry, replaying.take_back)
    # With no other entry to blame, the table is as this one found it, if only by way of edit mode.
    for breach in guarantees.new_breaches():
        for others in (standing_after(entry), undone_beneath(entry, entry.version), redone_beneath(entry)):
            refuse_if_any(change.seat, others.filter(breach.records), breach.reason_for(change.seat))
    if entry.amends_id:
        change.set_amended(entry.amends_id, amended=False)
    _tell(change, entry, "undo")


def redo(change: Change, entry: Entry) -> None:
    if not entry.undone:
        raise Refused("That is not undone, so there is nothing to redo.")
    if entry.is_roll:
        raise Refused("A roll cannot be redone, or people could choose between two results. Roll again.")
    if entry.may_hold_dice:
        raise Refused("That was done before Tableside had Redo, and may have rolled dice. Do it again.")
    if not entry.may_be_redone_by(change.seat):
        raise access.Denied("You can redo only what you did yourself. A GM can redo anything but a roll.")
    _require_access_now(change.seat, entry, "redo")
    guarantees = GuaranteeCheck(entry.campaign_id)
    _replay(change, entry, replaying.put_back)
    for breach in guarantees.new_breaches():
        why = breach.reason_for(change.seat)
        refuse_if_any(change.seat, standing_after(entry, entry.touched).filter(breach.records), why)
        refuse(change.seat, undone_beneath(entry, entry.touched).filter(breach.records), why)
    _tell(change, entry, "redo")


def _replay(change: Change, entry: Entry, replay: Callable[[Change, Entry], None]) -> None:
    packs = change.campaign.game.packs
    before = packs.catalogue(change.campaign)
    replay(change, entry)
    packs.follow_replay(change, before)


def _tell(change: Change, entry: Entry, kind: str) -> None:
    entry.undone = kind == "undo"
    change.touch(entry, "undone")
    change.mark_as_replay(kind)
    change.keep_to(entry.audience)
    if "card" in entry.payload:
        change.say(entry.payload["card"]["title"])
    for line in entry.payload["lines"]:
        change.say(line["text"], audience=line["audience"])


def _require_access_now(seat: Seat, entry: Entry, verb: str) -> None:
    """A roll reaches rows that were never the roller's to change. Only those that they have lost count."""
    if seat.is_gm:
        return
    rows = (record.row() or record.lost_row() for record in entry.rows.all() if record.changed)
    owning_rows = {row.owning_row() for row in rows if row} | set(seat.campaign.game.concerned_in(entry))
    for owning_row in owning_rows:
        if not owning_row.may_be_changed_by(seat) and _had_it_since(seat, owning_row, entry):
            raise access.Denied(f"That is no longer yours to change, so only a GM can {verb} it.")


def _had_it_since(seat: Seat, owning_row: Journalled, entry: Entry) -> bool:
    records = RowChange.objects.filter(
        model=owning_row._meta.label_lower, row_id=owning_row.pk, entry__touched__gte=entry.version
    )
    for record in records:
        for values in filter(None, (record.before, record.after)):
            then = copy(owning_row)
            for name, value in values.items():
                setattr(then, name, value)
            if then.may_be_changed_by(seat):
                return True
    return False
