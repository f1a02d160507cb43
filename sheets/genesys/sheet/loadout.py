"""What a character has, where it is and what state it is in."""

from collections.abc import Iterator, Sequence
from typing import Any

from campaign.inputs import limits
from campaign.journal.change import Change, values_of
from campaign.state.reading import list_of
from rules.genesys.attack import rating_of
from rules.genesys.entries import Attachment, Gear
from rules.genesys.hero import HANDS
from rules.genesys.items import Carry, Condition
from rules.refusal import Refused
from sheets.genesys.models import Item, Sheet
from sheets.genesys.models.items import GEAR_FIELDS, more_of
from sheets.genesys.sheet.lookup import audience_for, hero_of
from sheets.genesys.sheet.numbers import set_number

MOST_OF_ONE_ITEM = 999


def stats_of(gear: Gear) -> dict[str, Any]:
    return {name: getattr(gear, name) for name in GEAR_FIELDS} | {"more": more_of(gear)}


def add_item(
    change: Change,
    sheet: Sheet,
    gear: Gear,
    quantity: int,
    *,
    pay: bool,
    craft: Attachment | None = None,
    apart: bool = False,
) -> Item:
    """Plain gear joins any like it, unless it is to be kept `apart`."""
    cost = gear.price * (craft.price_percent if craft else 100) // 100 * quantity if pay else 0
    require_money(sheet, cost)
    if craft and gear.kind == "gear":
        raise Refused("Only a weapon or armor has craftsmanship.")
    item = Item(sheet=sheet, key=gear.id, quantity=quantity, **stats_of(gear))
    if gear.id != "custom":
        bring_aboard(item)
    item.attachments = [craft.stored()] if craft else []
    item = put_in(change, item, apart=apart)
    name = item.belonging.gear.name + (f" × {quantity}" if quantity > 1 else "")
    sheet.tell(change, f"{sheet.name} {'buys' if cost else 'gets'} {name}")
    set_number(change, sheet, "money", sheet.money - cost)
    if gear.implant and not hero_of(sheet).is_a_thing:
        set_carry(change, sheet, item, Carry.WORN)
    return item


def bring_aboard(item: Item) -> None:
    """A new row, for something of a person's. On a vehicle it is cargo, and if mounted keeps its scale."""
    gear = item.belonging.plain
    if item.sheet.is_vehicle:
        item.carry = Carry.STOWED.value
        if gear.kind == "weapon" and not gear.arc:
            item.more = more_of(gear.choose("personal_scale", True))


def put_in(change: Change, item: Item, *, apart: bool = False) -> Item:
    """Save a new row, or add it to the stack that it belongs with. Gives the row that holds it."""
    if alike := None if apart else _stack_for(item.sheet, item):
        change.update(alike, quantity=alike.quantity + item.quantity)
        return alike
    limits.check_list(item.sheet.items.count())
    return change.create(item)


def _stack_for(sheet: Sheet, new: Item) -> Item | None:
    gear, conjured = new.belonging.plain, {each.item_id for each in list_of(sheet, "ongoing")}
    if gear.kind != "gear" or gear.implant or gear.choice or new.condition:
        return None
    sound = (each for each in list_of(sheet, "items") if not each.condition and each.id not in conjured)
    alike = (each for each in sound if each.belonging.plain == gear)
    return next((each for each in alike if each.quantity + new.quantity <= MOST_OF_ONE_ITEM), None)


def set_apart(change: Change, sheet: Sheet, item: Item) -> Item | None:
    """Something is about to happen to one of several. This row becomes that one; the rest are returned."""
    if item.quantity < 2:
        return None
    limits.check_list(sheet.items.count())
    rest = Item(**values_of(item) | {"id": None, "quantity": item.quantity - 1})
    if rest.carry == Carry.WORN and item.kind != "gear":
        rest.carry = Carry.CARRIED.value
    change.update(item, quantity=1)
    return change.create(rest)


def single_out(change: Change, sheet: Sheet, item: Item) -> Item | None:
    """One of several is about to be used. Those that are thrown stay together, and are counted down."""
    return None if item.thrown else set_apart(change, sheet, item)


def edit_item(change: Change, sheet: Sheet, item: Item, values: dict[str, Any]) -> None:
    now = {name: getattr(item, name) for name in values} | {"more": more_of(item.belonging.plain)}
    changed = {name for name, value in values.items() if value != now[name]}
    if changed & {"condition", "out_of_ammo"} and "quantity" not in changed:
        set_apart(change, sheet, item)
    if change.update(item, **{name: values[name] for name in changed}):
        sheet.tell(change, f"{sheet.name}: {item.name} changed by hand")
    if changed & {"hands", "skill", "quantity"} and item.belonging.hands_taken:
        draw(change, sheet, item)


def remove_item(change: Change, sheet: Sheet, item: Item) -> None:
    sheet.tell(change, f"{sheet.name} no longer has {item.name}")
    take_out(change, item, item.quantity)


def take_out(change: Change, item: Item, quantity: int) -> None:
    """With the last of them goes whatever was going on with it."""
    if quantity < item.quantity:
        change.update(item, quantity=item.quantity - quantity)
        return
    for row in (each for each in list_of(item.sheet, "ongoing") if each.item_id == item.id):
        change.delete(row)
    for hit in list_of(item.sheet, "critical_hits") if item.sheet.is_vehicle else ():
        if hit.weapon_id == item.id:
            change.update(hit, weapon=None)
    change.delete(item)


def _protection(item: Item) -> int:
    return sum(rating_of(item.belonging.gear, each) for each in ("defensive", "deflection"))


def _in_the_way(sheet: Sheet, wanted: Sequence[Item]) -> Iterator[Item]:
    """What must leave the hands. Of what could stay, a shield does."""
    free = HANDS - sum(each.belonging.gear.hands_needed for each in wanted)
    held = sheet.items.filter(kind="weapon", carry=Carry.WORN).exclude(id__in=[each.id for each in wanted])
    for item in sorted(held, key=_protection, reverse=True):
        if item.belonging.hands_taken > max(free, 0):
            yield item
        else:
            free -= item.belonging.hands_taken


def draw(change: Change, sheet: Sheet, *weapons: Item) -> None:
    who, deeds = sheet.subject, []
    put_away = [] if hero_of(sheet).is_a_thing else list(_in_the_way(sheet, weapons))
    for item in weapons:
        verb = f"{who.verb('picks')} up" if item.carry == Carry.DROPPED else who.verb("draws")
        verb = "mounts" if sheet.is_vehicle else verb
        if change.update(item, carry=Carry.WORN):
            deeds.append(f"{verb} {item.name}")
    for item in put_away:
        change.update(item, carry=Carry.CARRIED)
    if put_away:
        deeds.append(f"{who.verb('puts')} away {' and '.join(each.name for each in put_away)}")
    if deeds:
        sheet.tell(change, f"{sheet.name} {', and '.join(deeds)}")


def set_carry(change: Change, sheet: Sheet, item: Item, carry: Carry) -> None:
    """Only one armor is worn at a time."""
    if item.kind == "weapon" and carry is Carry.WORN:
        draw(change, sheet, item)
        return
    if item.kind == "armor" and carry is Carry.WORN:
        for other in sheet.items.filter(kind="armor", carry=Carry.WORN).exclude(id=item.id):
            set_carry(change, sheet, other, Carry.CARRIED)
    verbs = {Carry.WORN: "wears", Carry.CARRIED: "carries", Carry.STOWED: "stows", Carry.DROPPED: "drops"}
    part = item.belonging.plain.implant if carry is Carry.WORN else ""
    if change.update(item, carry=carry):
        sheet.tell(change, f"{sheet.name} {'installs' if part else verbs[carry]} {item.name}")
        lost = (
            each
            for each in list_of(sheet, "injuries")
            if each.limb_missing and each.choice.endswith(f" {part}")
        )
        if part and (limb := next(lost, None)):
            change.update(limb, replaced=True)
            sheet.tell(change, f"It replaces their {limb.choice}", tone="good")


def drop(change: Change, sheet: Sheet, item: Item) -> None:
    set_apart(change, sheet, item)
    change.update(item, carry=Carry.DROPPED)
    sheet.tell(change, f"{sheet.subject.does('drops')} {item.name}", tone="bad")


def damage_item(change: Change, sheet: Sheet, item: Item, steps: int = 1) -> None:
    """Anyone who can see a character sees what happens to the thing in their hand."""
    if item.condition == Condition.DESTROYED:
        raise Refused(f"{item.name} is already destroyed.")
    set_apart(change, sheet, item)
    condition = Condition(min(item.condition + steps, Condition.DESTROYED))
    change.update(item, condition=condition)
    audience = audience_for(sheet) if item.carry == Carry.WORN else sheet.character.audience
    change.say(f"{sheet.subject.whose} {item.name}: {condition.label}", audience=audience, tone="bad")


def set_out_of_ammo(change: Change, sheet: Sheet, item: Item, *, empty: bool) -> None:
    if empty:
        single_out(change, sheet, item)
    if change.update(item, out_of_ammo=empty):
        sheet.tell(
            change,
            f"{sheet.subject.whose} {item.name} {'is out of ammo' if empty else 'has ammo again'}",
            tone="bad" if empty else "",
        )


def require_money(sheet: Sheet, cost: int) -> None:
    if cost > sheet.money:
        raise Refused(f"That costs {cost}, and {sheet.subject.does('has')} {sheet.money}.")
