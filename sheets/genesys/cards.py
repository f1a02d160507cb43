"""The feed's cards, as plain text."""

from collections.abc import Mapping
from typing import Any

from campaign.games import CardInWords
from campaign.people import access
from rules.genesys.naming import Subject
from rules.genesys.pool import Die
from rules.genesys.symbols import face_in_words

_SQUARES = dict(zip(Die, "🟨🟩🟦🟥🟪⬛", strict=True))


def in_words(kind: str, card: Mapping[str, Any]) -> CardInWords:
    if kind == "genesys-injury":
        rolled = f"[{card['rolled']['total']}]" if card["rolled"] else ""
        return CardInWords(
            card["name"], "suffers a critical injury", rolled, card["injury"], [card["summary"]]
        )
    attack, who = card.get("attack", False), Subject(card["name"], card.get("plural", False))
    does = f"{who.verb('attacks')}:" if attack else who.verb("rolls")
    verdict = verdict_of(card)
    faces = " · ".join(f"{_SQUARES[Die(die)]} {face_in_words(face)}" for die, face in card["faces"])
    return CardInWords(
        card["name"],
        f"{does} {card['what']}" + (f" ({card['tag']})" if card["tag"] else ""),
        "".join(_SQUARES[Die(die)] for die, _ in card["faces"]) + (" (real dice)" if card["typed"] else ""),
        f"{verdict}: {card['words']}",
        [
            f"“{card['goal']}”" if card["goal"] else "",
            faces,
            " · ".join(card["reasons"]) if card["reasons_for"] == access.EVERYONE else "",
        ],
    )


def verdict_of(card: Mapping[str, Any]) -> str:
    """Initiative is neither passed nor failed."""
    if card["goal"] == "Initiative":
        return "Initiative"
    return (("Miss", "Hit") if card.get("attack") else ("Failure", "Success"))[bool(card["passed"])]
