"""Load, items and armor."""

from operator import attrgetter

from campaign.journal.change import Change
from campaign.journal.models import RowChange
from campaign.scum.crew import crew_of
from campaign.state.reading import list_of
from rules.refusal import Refused
from rules.scum.tracks import Armor, Load, carried
from sheets.scum.models import Item, Sheet


def set_load(change: Change, sheet: Sheet, load: Load, *, by_hand: bool = False) -> None:
    limit = load.limit(crew_of(change.campaign).heavy_load, sheet.load_adjustment, sheet.perks).value
    if sheet.carried > limit and not by_hand:
        raise Refused(f"A {load} load holds {limit}, and {sheet.name} has already ticked {sheet.carried}.")
    if change.update(sheet, load=load):
        change.say(f"{sheet.name} takes a {load} load")
        _rely_on_unticked(change, sheet)


def _limit(sheet: Sheet) -> int:
    return sheet.load_limit(crew_of(sheet.character.campaign).heavy_load).value


def _fits(sheet: Sheet, item: Item) -> bool:
    loads = [each.load for each in list_of(sheet, "items") if each.ticked]
    return carried([*loads, item.load], sheet.perks) <= max(_limit(sheet), sheet.carried)


def tick_item(change: Change, sheet: Sheet, item: Item, *, ticked: bool, by_hand: bool = False) -> None:
    if item.ticked == ticked:
        return
    limit = _limit(sheet)
    if ticked and not by_hand and not _fits(sheet, item):
        raise Refused(
            f"{item.name} takes {item.load} load, and {sheet.name}'s {sheet.load} load "
            f"has {max(limit - sheet.carried, 0)} of {limit} left."
        )
    if not ticked and not by_hand and _worn(sheet) == [item]:
        if sheet.armor_used or sheet.heavy_used:
            raise Refused(f"{item.name} has been used, so it stays in the load. Clear its box first.")
        change.rely_on(sheet, "armor_used", "heavy_used")
    change.update(item, ticked=ticked)
    change.say(
        f"{sheet.name} {'has' if ticked else 'no longer has'} {item.name} (load {sheet.carried}/{limit})"
    )
    if ticked and item.load:
        _rely_on_load(change, sheet)
        _rely_on_unticked(change, sheet)


def _rely_on_load(change: Change, sheet: Sheet) -> None:
    """Only where a lighter load would not hold what is ticked."""
    if sheet.carried > Load.LIGHT.limit(perks=sheet.perks).value:
        change.rely_on(sheet, "load", "load_adjustment")


def _rely_on_unticked(change: Change, sheet: Sheet) -> None:
    """An item that was put away stays away once its room is taken, even after a new job clears the load."""
    put_away = RowChange.objects.filter(
        model=Item._meta.label_lower, before__ticked=True, entry__undone=False
    ).values("row_id")
    for item in sheet.items.filter(ticked=False, id__in=put_away.filter(row_id__in=sheet.items.values("id"))):
        if not _fits(sheet, item):
            change.rely_on(item, "ticked")


def _worn(sheet: Sheet) -> list[Item]:
    return [each for each in list_of(sheet, "items") if each.armor and each.ticked]


def _to_put_on(sheet: Sheet, kind: Armor) -> Item | None:
    """The item that marking this armor would tick."""
    if kind is Armor.SPECIAL or _worn(sheet):
        return None
    return min((each for each in list_of(sheet, "items") if each.armor), key=attrgetter("load"), default=None)


def has_load_for(sheet: Sheet, kind: Armor) -> bool:
    item = _to_put_on(sheet, kind)
    return item is None or _fits(sheet, item)


def mark_armor(change: Change, sheet: Sheet, kind: Armor, marked: int, *, by_hand: bool = False) -> None:
    """Marking ordinary or heavy armor also ticks the item that provides it."""
    boxes, was = sheet.armor_boxes(kind).value, sheet.armor_marked(kind)
    if marked > max(boxes, was):
        if not boxes:
            raise Refused(f"{sheet.name} has no {kind.label}: it needs {kind.needs}.")
        raise Refused(f"{sheet.name}'s {kind.label} is used up until downtime.")
    if marked > was and kind is not Armor.SPECIAL and not by_hand:
        if item := _to_put_on(sheet, kind):
            tick_item(change, sheet, item, ticked=True)
        if worn := _worn(sheet):
            change.rely_on(worn[0], "ticked")
    if change.update(sheet, **{f"{kind}_used": marked}):
        change.say(f"{sheet.name} {'marks' if marked > was else 'clears'} {kind.label}")
