"""What a phone shows at the top of a sheet: what the character is best at, and what their player pins."""

from collections.abc import Iterator

from campaign.journal.change import Change
from campaign.live.screens import Panel, Screen
from campaign.people import access
from rules.refusal import Refused
from sheets.characters.game import Handy, game_of
from sheets.characters.models import Character, part_topic

MOST_PINS = 20
BEST = 3  # skills or actions


def handy(screen: Screen, character: Character) -> list[Handy]:
    """Of two things with one name, the first."""
    things: dict[str, Handy] = {}
    for each in game_of(screen.campaign).handy(screen, character):
        things.setdefault(each.key, each)
    return list(things.values())


def at_hand_panel(screen: Screen, character: Character, *parts: str) -> Iterator[Panel]:
    """For whoever can play the sheet. It is redrawn when one of these parts changes."""

    def context() -> dict[str, object]:
        shown = [each for each in handy(screen, character) if each.usual or each.key in character.pins]
        return {"character": character, "things": shown}

    if character.may_be_changed_by(screen.seat):
        topics = {part_topic(character.id, part) for part in ("pins", *parts)}
        yield Panel("at-hand", "characters/at_hand.html:at_hand", topics, context)


def pin(change: Change, character: Character, key: str, *, pinned: bool) -> None:
    """Pins of what has left the sheet are dropped."""
    names = {each.key: each.name for each in handy(Screen(change.seat), character)}
    if key not in names:
        raise Refused(f"That is no longer on {character.name}'s sheet.")
    pins = [each for each in names if (pinned if each == key else each in character.pins)]
    if len(pins) > MOST_PINS:
        raise Refused(f"{MOST_PINS} pins is the most. Take one off first.")
    if change.update(character, pins=pins):
        line = f"{character.name}: {names[key]} is {'pinned' if pinned else 'unpinned'}"
        change.say(line, audience=access.GMS if character.npc else access.with_gms(character.owner_id))
        change.keep_out_of_feed()
