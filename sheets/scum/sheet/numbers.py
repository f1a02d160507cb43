"""The numbers on a sheet, set by a tap or moved by a rule."""

from campaign.inputs.fields import Range
from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from rules.refusal import Refused
from rules.scum import tracks
from rules.scum.advancement import TRACKS
from rules.scum.content import CONTENT
from rules.scum.position import Position
from sheets.scum.models import Sheet

ADJUSTMENTS = {
    "stress_adjustment": Range("extra stress boxes", -8, 11),
    "trauma_adjustment": Range("extra trauma boxes", -3, 4),
    "load_adjustment": Range("extra load", -3, 20),
    "armor_adjustment": Range("extra armor boxes", 0, 4),
    "heavy_adjustment": Range("heavy armor boxes", 0, 4),
    "special_adjustment": Range("extra special armor boxes", 0, 4),
}
AMOUNTS = {
    **{f"{each.id}_xp": Range(f"{each.name} xp", 0, 99) for each in CONTENT.attributes},
    "playbook_xp": Range("playbook xp", 0, 99),
    "unplaced_xp": Range("xp to place", 0, 99),
    "cred": Range("cred", 0, 999),
    "stash": Range("stash", 0, 999),
}
NUMBERS = {
    "stress": Range("stress", 0, 20),
    **{action.id: Range(action.name, 0, tracks.MAX_RATING + 1) for action in CONTENT.actions},
    **AMOUNTS,
    **ADJUSTMENTS,
}


def set_number(change: Change, sheet: Sheet, field: str, value: int, why: str = "") -> None:
    was = getattr(sheet, field)
    if change.update(sheet, **{field: value}):
        change.say(f"{sheet.name}: {NUMBERS[field].label} {was} → {value}" + (f" ({why})" if why else ""))


def move(change: Change, sheet: Sheet, field: str, step: int, why: str) -> None:
    set_number(change, sheet, field, max(getattr(sheet, field) + step, 0), why)


def mark_track(change: Change, sheet: Sheet, field: str, value: int, *, by_hand: bool) -> None:
    """Set a number from the sheet. Only edit mode goes past the end of a track, and never past stress's."""
    ceiling = sheet.ceiling(field)
    if (
        ceiling is not None
        and value > max(ceiling, getattr(sheet, field))
        and (field == "stress" or not by_hand)
    ):
        raise Refused(f"{sheet.name} can hold at most {ceiling} {NUMBERS[field].label}.")
    if field.removesuffix("_xp") in TRACKS and not by_hand:
        change.highlight(Kind.XP, sheet.name, value - getattr(sheet, field))
    set_number(change, sheet, field, value, "by hand" if by_hand else "")


def mark_xp(
    change: Change, sheet: Sheet, track: str, amount: int, why: str, *, placing: bool = False
) -> None:
    """Xp past the end of a track carries over. Xp that is only being placed was earned before."""
    was = getattr(sheet, f"{track}_xp")
    move(change, sheet, f"{track}_xp", amount, why)
    if not placing:
        change.highlight(Kind.XP, sheet.name, getattr(sheet, f"{track}_xp") - was)
    if was < TRACKS[track] <= was + amount:
        change.say(
            f"{sheet.name}'s {track.capitalize()} track is full: their sheet offers an advance", tone="good"
        )


def cash_out(change: Change, sheet: Sheet) -> None:
    if sheet.stash < tracks.STASH_PER_CRED:
        raise Refused(f"Cashing out takes {tracks.STASH_PER_CRED} stash, and {sheet.name} has {sheet.stash}.")
    mark_track(change, sheet, "cred", sheet.cred + 1, by_hand=False)
    set_number(change, sheet, "stash", sheet.stash - tracks.STASH_PER_CRED, "cashed out")


def set_next_position(change: Change, sheet: Sheet, position: Position | None, why: str = "") -> bool:
    """Even if it stays as it is, no earlier position can now come back by an undo."""
    if sheet.next_position == (position or ""):
        change.rely_on(sheet, "next_position")
    return change.update(sheet, next_position=position or "", next_position_why=why if position else "")


def set_away(change: Change, sheet: Sheet, *, away: bool, why: str = "") -> None:
    if change.update(sheet, away=away):
        change.update(sheet, away_since=change.campaign.version if away else 0)
        change.say(f"{sheet.name} is {'away' if away else 'back aboard'}" + (f" ({why})" if why else ""))
