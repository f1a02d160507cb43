from typing import NamedTuple

from campaign.improvising import actions as improvising
from campaign.improvising.lookup import table_called
from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from campaign.journal.models import Entry
from campaign.people import access
from campaign.people.models import Seat
from rules.refusal import Refused
from rules.sums import read_sum


class Listeners(NamedTuple):
    audience: str = access.EVERYONE
    name: str = ""  # of whoever is whispered to


EVERYONE = Listeners()


def the_gms(seat: Seat) -> Listeners:
    return Listeners(access.secret_to(seat), "the GMs" if seat.is_gm else "the GM")


def one_player(seat: Seat, other: Seat) -> Listeners:
    access.require_gm(seat, "whisper to a player")
    if other.removed:
        raise Refused(f"{other.name} is no longer at this table.")
    return Listeners(access.secret_to(other), other.name)


def chat(change: Change, text: str, speaker: str = "", to: Listeners = EVERYONE) -> None:
    """A message, or a command. A player's `speaker` must be one of their characters."""
    seat, game = change.seat, change.campaign.game
    if speaker and not seat.is_gm and speaker not in game.voices(seat):
        raise Refused(f"You can speak as yourself or as your own characters, and {speaker} is not one.")
    command, _, rest = " ".join(text.split()).partition(" ")
    if command.lower() in ("/roll", "/r") and rest:
        _roll(change, rest, speaker, to)
    elif command.lower() == "/secret" and rest:
        _roll(change, rest, speaker, the_gms(seat))
    elif command.lower() == "/table":
        table = table_called(seat, rest)
        improvising.show(change, table.name, table.roll(change.dice), to.audience)
    elif command.startswith("/") and command[1:2].isalpha():
        example = game.example_pool
        raise Refused(
            f"Type /roll {example} to roll for all to see, or /secret {example} for the GM's eyes. "
            "/roll 1d100 adds dice up, and /table rolls on a table. To whisper, choose who under To."
        )
    else:
        _say(change, text, speaker, to)


def _say(change: Change, text: str, speaker: str, to: Listeners) -> None:
    card = {"title": f"{change.seat.name} said something", "text": text, "markdown": True}
    change.show("chat", card | {"speaker": speaker, "to": to.name}, about=Kind.CHAT, undoable=False)
    change.keep_to(to.audience)


def _roll(change: Change, typed: str, speaker: str, to: Listeners) -> None:
    """The game's own reading comes first, so in Scum and Villainy 2d6 is a pool and 2d6+0 a sum."""
    game = change.campaign.game
    dice = None if game.is_pool(typed) else read_sum(typed)
    if dice is None:
        game.roll_typed(change, typed, to.audience)
        return
    name, (total, working) = speaker or change.seat.name, dice.roll(change.dice)
    card = {"title": f"{name}'s {dice} roll", "name": name, "what": str(dice), "goal": dice.goal}
    change.show("dice", card | {"total": total, "working": working})
    change.keep_to(to.audience)


def require_own_last(seat: Seat, entry: Entry) -> None:
    if entry.kind != "chat" or entry.seat_id != seat.id:
        raise access.Denied("You can correct only your own messages.")
    if seat.campaign.entries.filter(version__gt=entry.version, kind="chat", seat=seat).exists():
        raise Refused("You have said something since, and only your last message can be corrected.")


def correct(change: Change, entry: Entry, text: str) -> None:
    require_own_last(change.seat, entry)
    if text != entry.payload["card"]["text"]:
        entry.payload["card"] |= {"text": text, "markdown": True, "corrected": True}
        change.touch(entry, "payload")
