"""Paying with cred, and moving it about."""

from typing import Literal

from django.http import HttpRequest

from campaign.inputs import fields
from campaign.journal.change import Change
from campaign.people import access
from campaign.scum import crew as crews
from rules.refusal import Refused
from rules.scum import tracks
from sheets.scum.models import Sheet
from sheets.scum.sheet import numbers
from sheets.scum.sheet.lookup import crew_sheets, own_sheet

Purse = Sheet | Literal["ship", "crew"]
"""A pocket, the ship's hold, or everything: an unshared payoff, then the hold, then the fullest pockets."""


def read_purse(request: HttpRequest, change: Change) -> Purse:
    name = request.POST.get("purse", "ship")
    if name == "ship":
        return "ship"
    if name == "crew":
        access.require_gm(change.seat, "spend from everyone's pockets")
        return "crew"
    return own_sheet(change.seat, fields.read_one(fields.RowId(label="Paid from"), request, "purse"))


def lack(owner: str, has: int, price: int, why: str) -> str:
    """The refusal for a purse that is too light, or nothing."""
    return f"{why[0].upper()}{why[1:]} costs {price} cred, and {owner} has {has}." if has < price else ""


def pay(change: Change, purse: Purse, price: int, why: str) -> None:
    crew = crews.crew_of(change.campaign)
    if isinstance(purse, Sheet):
        if refusal := lack(purse.name, purse.cred, price, why):
            raise Refused(refusal)
        change.paid_by(purse.character.owner_id)
        numbers.move(change, purse, "cred", -price, why)
    elif purse == "ship":
        if refusal := lack("the ship", crew.cred, price, why):
            raise Refused(refusal)
        crews.move(change, "cred", -price, why)
    else:
        _pool_together(change, price, why)


def _pool_together(change: Change, price: int, why: str) -> None:
    crew, sheets = crews.crew_of(change.campaign), crew_sheets(change.campaign)
    unshared = crew.job.unshared if crew.job else 0
    if refusal := lack(
        "the whole crew", unshared + crew.cred + sum(each.cred for each in sheets), price, why
    ):
        raise Refused(refusal)
    if crew.job and (loose := min(unshared, price)):
        change.update(crew.job, unshared=unshared - loose)
        change.say(f"Unshared payoff {unshared} → {unshared - loose} ({why})")
        price -= loose
    left = {sheet: sheet.cred for sheet in sheets}
    for _ in range(price - crew.cred):
        left[max(left, key=lambda sheet: left[sheet])] -= 1
    crews.move(change, "cred", -price, why)
    for sheet, cred in left.items():
        numbers.set_number(change, sheet, "cred", cred, why)


def room(change: Change, sheet: Sheet | None, field: str = "cred") -> int:
    """In a character's pocket or stash or, with no character, in the ship's hold."""
    if sheet is None:
        crew = crews.crew_of(change.campaign)
        return max(crew.hold.value - crew.cred, 0)
    return max((tracks.CRED if field == "cred" else tracks.STASH) - int(getattr(sheet, field)), 0)


def receive(change: Change, sheet: Sheet | None, field: str, amount: int, why: str) -> None:
    if amount > (space := room(change, sheet, field)):
        place = f"{sheet.name}'s {'pocket' if field == 'cred' else field}" if sheet else "The ship's hold"
        raise Refused(f"{place} {f'has room for only {space} more' if space else 'is full'}.")
    if sheet:
        numbers.move(change, sheet, field, amount, why)
    else:
        crews.move(change, "cred", amount, why)


def earn(change: Change, sheet: Sheet, amount: int, why: str) -> None:
    """Into the pocket, and the stash once that is full."""
    pocketed = min(amount, room(change, sheet))
    receive(change, sheet, "cred", pocketed, why)
    receive(change, sheet, "stash", amount - pocketed, why)


def move_own(change: Change, sheet: Sheet, to: str, amount: int) -> None:
    """From their pocket to the "ship" or their "stash", or from the ship to their "pocket"."""
    pay(change, "ship" if to == "pocket" else sheet, amount, "the move")
    if to == "ship":
        receive(change, None, "cred", amount, f"from {sheet.name}")
    else:
        receive(change, sheet, "stash" if to == "stash" else "cred", amount, "the move")


def give(change: Change, sheet: Sheet, ally: Sheet, amount: int) -> None:
    pay(change, sheet, amount, "the move")
    if ally == sheet:
        raise Refused("Choose somewhere else for it to go.")
    receive(change, ally, "cred", amount, f"from {sheet.name}")
