"""Load, items and armor."""

from campaign.journal.change import Change
from campaign.scum.crew import crew_of
from rules.refusal import Refused
from rules.scum.tracks import Armor, Load, carried
from sheets.scum.models import Item, Sheet


def set_load(change: Change, sheet: Sheet, load: Load, *, by_hand: bool = False) -> None:
    limit = load.limit(crew_of(change.campaign).heavy_load, sheet.load_adjustment, sheet.perks).value
    if sheet.carried > limit and not by_hand:
        raise Refused(f"A {load} load holds {limit}, and {sheet.name} has already ticked {sheet.carried}.")
    if change.update(sheet, load=load):
        change.say(f"{sheet.name} takes a {load} load")


def tick_item(change: Change, sheet: Sheet, item: Item, *, ticked: bool, by_hand: bool = False) -> None:
    limit = sheet.load_limit(crew_of(change.campaign).heavy_load).value
    room = max(limit - sheet.carried, 0)
    loads = [each.load for each in sheet.items.all() if each.ticked]
    takes = carried([*loads, item.load], sheet.perks) - sheet.carried
    if ticked and not item.ticked and takes > room and not by_hand:
        raise Refused(
            f"{item.name} takes {item.load} load, and {sheet.name}'s {sheet.load} load "
            f"has {room} of {limit} left."
        )
    if change.update(item, ticked=ticked):
        change.say(
            f"{sheet.name} {'has' if ticked else 'no longer has'} {item.name} (load {sheet.carried}/{limit})"
        )


def mark_armor(change: Change, sheet: Sheet, kind: Armor, marked: int, *, by_hand: bool = False) -> None:
    """Marking ordinary or heavy armor also ticks the item that provides it."""
    boxes, was = sheet.armor_boxes(kind).value, sheet.armor_marked(kind)
    if marked > max(boxes, was):
        if not boxes:
            raise Refused(f"{sheet.name} has no {kind.label}: it needs {kind.needs}.")
        raise Refused(f"{sheet.name}'s {kind.label} is used up until downtime.")
    worn = (
        list(sheet.items.filter(armor=True))
        if kind is not Armor.SPECIAL and marked > was and not by_hand
        else []
    )
    if worn and not any(item.ticked for item in worn):
        tick_item(change, sheet, min(worn, key=lambda item: item.load), ticked=True)
    if change.update(sheet, **{f"{kind}_used": marked}):
        change.say(f"{sheet.name} {'marks' if marked > was else 'clears'} {kind.label}")
