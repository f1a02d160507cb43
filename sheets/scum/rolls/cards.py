"""A roll's card: in words, and kept true to its effect, which can fall after the card is written."""

from collections.abc import Iterable, Mapping
from typing import Any

from campaign.games import CardInWords
from campaign.journal.change import Change
from campaign.journal.models import Entry
from campaign.people.models import Journalled
from rules.scum.position import Effect, Position
from sheets.scum.models import Roll

_PROMISES = {each.promise for each in Effect}


def tag(position: Position, effect: Effect) -> str:
    return f"{position.capitalize()} · {effect.label.capitalize()}"


def in_words(kind: str, card: Mapping[str, Any]) -> CardInWords:
    if kind == "scum-flashback":
        return CardInWords(card["name"], "flashes back", details=[card["story"]])
    tagged = f" ({card['tag']})" if card["tag"] else ""
    details = [f"“{card['goal']}”" if card["goal"] else "", card["pool"], *card["notes"]]
    faces = " ".join(f"[{each}]" for each in card["faces"]) + (" (real dice)" if card["typed"] else "")
    return CardInWords(card["name"], f"rolls {card['what']}{tagged}", faces, card["verdict"], details)


def follow_effect(change: Change, entry: Entry, rows: Iterable[Journalled], **_: object) -> None:
    """Heard after every change, so that an Undo or a Redo moves the card as well."""
    touched = {row.pk for row in rows if isinstance(row, Roll) and row.pk and row.entry_id != entry.id}
    if not touched:
        return
    for roll in Roll.objects.filter(id__in=touched).select_related("entry"):
        card = roll.entry.payload["card"]
        notes = [roll.final_effect.promise if each in _PROMISES else each for each in card["notes"]]
        now = card | {"notes": notes}
        if roll.position and roll.effect:
            now["tag"] = tag(Position(roll.position), roll.effect_left)
        if now != card:
            roll.entry.payload["card"] = now
            change.touch(roll.entry, "payload")
