"""What a character has, where it is and what state it is in."""

from typing import Any

from campaign import limits
from campaign.journal.change import Change
from rules.genesys.entries import Gear
from rules.genesys.hero import Carry, Condition
from rules.refusal import Refused
from sheets.genesys.models import Item, Sheet
from sheets.genesys.models.parts import GEAR_FIELDS
from sheets.genesys.sheet.numbers import set_number

MOST_OF_ONE_ITEM = 999


def stats_of(gear: Gear) -> dict[str, Any]:
    return {name: getattr(gear, name) for name in GEAR_FIELDS}


def add_item(change: Change, sheet: Sheet, gear: Gear, quantity: int, *, pay: bool) -> None:
    cost = gear.price * quantity * pay
    if cost > sheet.money:
        raise Refused(f"That costs {cost}, and {sheet.subject.does('has')} {sheet.money}.")
    alike = (
        sheet.items.filter(key=gear.id, condition=0, **stats_of(gear)).first()
        if gear.kind == "gear"
        else None
    )
    if alike and alike.quantity + quantity <= MOST_OF_ONE_ITEM:
        change.update(alike, quantity=alike.quantity + quantity)
    else:
        limits.check_list(sheet.items.count())
        change.create(Item(sheet=sheet, key=gear.id, quantity=quantity, **stats_of(gear)))
    sheet.tell(
        change, f"{sheet.name} {'buys' if cost else 'gets'} {gear.name}" + f" × {quantity}" * (quantity > 1)
    )
    set_number(change, sheet, "money", sheet.money - cost)


def edit_item(change: Change, sheet: Sheet, item: Item, values: dict[str, Any]) -> None:
    if change.update(item, **values):
        sheet.tell(change, f"{sheet.name}: {item.name} changed by hand")


def remove_item(change: Change, sheet: Sheet, item: Item) -> None:
    sheet.tell(change, f"{sheet.name} no longer has {item.name}")
    change.delete(item)


def set_carry(change: Change, sheet: Sheet, item: Item, carry: Carry) -> None:
    """Only one armor is worn at a time."""
    if item.kind == "armor" and carry is Carry.WORN:
        for other in sheet.items.filter(kind="armor", carry=Carry.WORN).exclude(id=item.id):
            set_carry(change, sheet, other, Carry.CARRIED)
    verbs = {
        Carry.WORN: "draws" if item.kind == "weapon" else "wears",
        Carry.CARRIED: "carries",
        Carry.STOWED: "stows",
    }
    if change.update(item, carry=carry):
        sheet.tell(change, f"{sheet.name} {verbs[carry]} {item.name}")


def drop(change: Change, sheet: Sheet, item: Item) -> None:
    """What lies on the ground weighs nothing and does nothing, like what is stowed."""
    change.update(item, carry=Carry.STOWED)
    sheet.tell(change, f"{sheet.subject.does('drops')} {item.name}", tone="bad")


def damage_item(change: Change, sheet: Sheet, item: Item, steps: int = 1) -> None:
    if item.condition == Condition.DESTROYED:
        raise Refused(f"{item.name} is already destroyed.")
    condition = Condition(min(item.condition + steps, Condition.DESTROYED))
    change.update(item, condition=condition)
    sheet.tell(change, f"{sheet.subject.whose} {item.name}: {condition.label}", tone="bad")


def set_out_of_ammo(change: Change, sheet: Sheet, item: Item, *, empty: bool) -> None:
    if change.update(item, out_of_ammo=empty):
        sheet.tell(
            change,
            f"{sheet.subject.whose} {item.name} {'is out of ammo' if empty else 'has ammo again'}",
            tone="bad" * empty,
        )
