"""Moving items and money between sheets."""

from collections.abc import Mapping, Sequence

from campaign.journal.change import Change, values_of
from campaign.people import access
from campaign.state.reading import list_of
from rules.genesys.entries import Gear
from rules.genesys.items import Carry
from rules.genesys.words import Does
from rules.refusal import Refused
from sheets.characters.actions import require_in_play
from sheets.genesys.models import Item, Sheet, Use
from sheets.genesys.sheet import loadout
from sheets.genesys.sheet.lookup import hero_of
from sheets.genesys.sheet.numbers import NUMBERS, set_number
from sheets.genesys.stat_blocks.library import has_been_met


def why_it_stays(item: Item) -> str:
    """Why it cannot change hands, or blank."""
    if item.belonging.gear.natural and not item.sheet.is_vehicle:
        return f"{item.name} is part of {item.sheet.name}."
    hits = list_of(item.sheet, "critical_hits") if item.sheet.is_vehicle else ()
    if any(each.weapon_id == item.id and not each.repaired for each in hits):
        return f"{item.name} is compromised. Repair it first."
    if any(each.item_id == item.id and each.does(Does.SUMMON) for each in list_of(item.sheet, "ongoing")):
        return f"{item.name} is conjured, and stays with its caster."
    return "" if item.quantity else f"{item.sheet.subject.does('has')} no {item.name} left."


def _require(item: Item, quantity: int) -> None:
    if fault := why_it_stays(item):
        raise Refused(fault)
    if quantity > item.quantity:
        raise Refused(f"{item.sheet.subject.does('has')} only {item.quantity} of {item.name}.")


def _named(item: Item, quantity: int) -> str:
    return item.belonging.gear.name + (f" × {quantity}" if quantity > 1 else "")


def _require_taker(change: Change, sheet: Sheet) -> None:
    """While the gift stands, its taker's arrival cannot be undone from under it."""
    require_in_play(sheet.character)
    change.rely_on(sheet.character, "deleted", "npc")


def _move(change: Change, item: Item, to: Sheet, quantity: int, copies: int = 1) -> None:
    """It keeps its state, and what has been used of it."""
    _require_taker(change, to)
    giver, old_id = item.sheet, item.id
    arriving = Item(**values_of(item) | {"id": None, "sheet_id": to.pk, "carry": Carry.CARRIED.value})
    arriving.quantity = min(quantity * copies, loadout.MOST_OF_ONE_ITEM)
    if not giver.is_vehicle:
        loadout.bring_aboard(arriving)
    elif to.is_vehicle:
        arriving.carry = Carry.STOWED.value
    uses = [each for each in list_of(giver, "uses") if each.what.partition("-")[0] == f"item:{old_id}"]
    loadout.take_out(change, item, quantity)
    arrived = loadout.put_in(change, arriving, apart=bool(uses))
    for use in uses:
        what = use.what.replace(f"item:{old_id}", f"item:{arrived.id}", 1)
        change.create(Use(**values_of(use) | {"id": None, "sheet_id": to.pk, "what": what}))


def give_item(change: Change, item: Item, to: Sheet, quantity: int) -> None:
    giver = item.sheet
    if to == giver:
        raise Refused(f"{giver.subject.does('has')} that already.")
    _require(item, quantity)
    change.say(f"{_named(item, quantity)} goes from {giver.name} to {to.name}")
    _move(change, item, to, quantity)


def _add_money(change: Change, sheet: Sheet, amount: int) -> None:
    if sheet.money + amount < 0:
        raise Refused(f"That comes to {-amount:,}, and {sheet.subject.does('has')} {sheet.money:,}.")
    if sheet.money + amount > NUMBERS["money"].high:
        raise Refused(f"A sheet holds at most {NUMBERS['money'].high:,}.")
    if amount > 0:
        _require_taker(change, sheet)
    set_number(change, sheet, "money", sheet.money + amount)


def _to_each(sheets: Sequence[Sheet]) -> str:
    return ("each to " if len(sheets) > 1 else "to ") + ", ".join(each.name for each in sheets)


def give_money(change: Change, giver: Sheet, to: Sequence[Sheet], amount: int) -> None:
    if not to or giver in to:
        raise Refused("Tick someone else to give it to.")
    if not amount:
        raise Refused("How much: giving 0 would change nothing.")
    change.say(f"{giver.subject.does('gives')} {amount:,} {_to_each(to)}")
    _add_money(change, giver, -amount * len(to))
    for sheet in to:
        _add_money(change, sheet, amount)


def sell(change: Change, item: Item, quantity: int, price: int) -> None:
    """The price is for each."""
    sheet = item.sheet
    _require(item, quantity)
    sheet.tell(change, f"{sheet.subject.does('sells')} {_named(item, quantity)}, for {price * quantity:,}")
    loadout.take_out(change, item, quantity)
    _add_money(change, sheet, price * quantity)


def award(change: Change, to: Sequence[Sheet], money: int, gear: Gear | None, quantity: int) -> None:
    if not to:
        raise Refused("Tick at least one character to give it to.")
    if not (money or gear):
        raise Refused("Type a sum, or pick an item.")
    what = " and ".join(
        filter(None, (f"{money:,}" if money else "", f"{gear.name} × {quantity}" if gear else ""))
    )
    change.say(f"The GM gives {what.removesuffix(' × 1')} {_to_each(to)}", tone="good")
    for sheet in to:
        _add_money(change, sheet, money)
        if gear:
            loadout.add_item(change, sheet, gear, quantity, pay=False)


def lootable(sheet: Sheet) -> list[Item]:
    return [each for each in list_of(sheet, "items") if not why_it_stays(each)]


def loot(change: Change, fallen: Sheet, items: Mapping[Item, Sheet], money_to: Sequence[Sheet]) -> None:
    """Each member of a group had what its sheet lists. Money that will not divide goes to the first."""
    if not fallen.character.npc:
        raise access.Missing("Only an adversary can be looted.")
    if not has_been_met(fallen):
        raise Refused(f"The players would learn of {fallen.name}. Start that encounter first.")
    if not (items or (money_to and fallen.money)):
        raise Refused(f"Nothing is taken, or {fallen.subject.does('has')} been looted already.")
    members = fallen.size if hero_of(fallen).grouped else 1
    change.say(f"The party loots {fallen.name}", tone="good")
    for item, to in items.items():
        _require(item, item.quantity)
        change.say(f"{_named(item, item.quantity * members)} goes to {to.name}")
        _move(change, item, to, item.quantity, members)
    if money_to and (money := fallen.money):
        share, rest = divmod(money, len(money_to))
        _add_money(change, fallen, -money)
        for place, sheet in enumerate(money_to):
            _add_money(change, sheet, share + (place < rest))
