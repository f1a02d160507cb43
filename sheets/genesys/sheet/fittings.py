"""Attachments and craftsmanship, on a character's items."""

from campaign.journal.change import Change
from campaign.people import access
from campaign.state.reading import list_of
from rules.genesys.entries import Attachment
from rules.refusal import Refused
from sheets.genesys.abilities import ongoing
from sheets.genesys.models import Item, Sheet
from sheets.genesys.sheet import loadout
from sheets.genesys.sheet.numbers import set_number

MOST_FITTED = 12


def fit(
    change: Change, sheet: Sheet, item: Item, attachment: Attachment, *, pay: bool, overrule: bool = False
) -> None:
    """Which items it suits is only advice."""
    belonging = item.belonging
    if item.kind == "gear":
        raise Refused("Only a weapon or armor takes an attachment.")
    if any(each.id == attachment.id for each in belonging.attachments):
        raise Refused(f"{item.name} already has {attachment.name}.")
    if len(belonging.attachments) >= MOST_FITTED:
        raise Refused(f"An item holds at most {MOST_FITTED} attachments.")
    if not overrule and (fault := belonging.no_room_for(attachment)):
        raise Refused(fault)
    cost = belonging.price_of(attachment) if pay else 0
    loadout.require_money(sheet, cost)
    loadout.set_apart(change, sheet, item)
    change.update(item, attachments=[*item.attachments, attachment.stored()])
    sheet.tell(change, f"{sheet.subject.whose} {item.name} gains {attachment.name}")
    set_number(change, sheet, "money", sheet.money - cost)


def take_off(change: Change, sheet: Sheet, item: Item, key: str, *, overrule: bool = False) -> None:
    kept = [each for each in item.attachments if each["id"] != key]
    name = next((each["name"] for each in item.attachments if each["id"] == key), None)
    if name is None:
        raise access.Missing(f"{item.name} has no such attachment.")
    had_free = item.belonging.free_points
    ongoing.end_all(
        change, (each for each in list_of(sheet, "ongoing") if (each.item_id, each.key) == (item.id, key))
    )
    change.update(item, attachments=kept, other_shots={})
    if not overrule and item.belonging.free_points < min(had_free, 0):
        raise Refused(f"{name} gives {item.name} a hard point that is in use. Take an attachment off first.")
    sheet.tell(change, f"{sheet.subject.whose} {item.name} loses {name}")
