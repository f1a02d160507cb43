"""Finding notes, and what they are linked to."""

from collections import defaultdict
from functools import cache
from typing import Any

from campaign.games import Game
from campaign.live.screens import Screen, Table
from campaign.notes.models import ClockLink, Link, Note
from campaign.people import access
from campaign.people.models import Campaign, Seat
from campaign.queries import Prepared


def seen_note(seat: Seat, note_id: int) -> Note:
    """A deleted note is there only for whoever can bring it back."""
    note = access.found(access.visible(seat.campaign.notes.all(), seat), note_id, "note")
    if note.deleted and not access.may_act_for(seat, note.author_id):
        raise access.Missing("That note has been deleted.")
    return note


def own_note(seat: Seat, note_id: int) -> Note:
    note = seen_note(seat, note_id)
    if not access.may_act_for(seat, note.author_id):
        raise access.Denied(f"Only whoever wrote {note.name}, or a GM, can change it.")
    return note


def note_on_screen(campaign: Campaign) -> Note | None:
    return campaign.notes.filter(on_screen=True, audience=access.EVERYONE, deleted=False).last()


def link_kinds(game: Game) -> dict[str, type[Link]]:
    kinds: list[type[Link]] = [*game.note_links, ClockLink]
    return {each.noun: each for each in kinds}


@cache
def _links(kind: Any) -> Prepared[Any]:
    links = kind.objects.values_list("target", "note", "note__name", "note__audience")
    return Prepared(lambda table: links.filter(note__campaign=table, note__deleted=False))


def _by_target(table: Table, noun: str) -> dict[int, list[tuple[int, str, str]]]:
    found = defaultdict(list)
    for target, *note in table.rows(_links(link_kinds(table.campaign.game)[noun])):
        found[target].append(tuple(note))
    return found


def notes_about(screen: Screen, noun: str, target_id: int) -> list[tuple[int, str]]:
    """The id and name of each, for panels that are drawn by role."""
    notes = screen.table.load(_by_target, noun).get(target_id, ())
    return [(pk, name) for pk, name, audience in notes if screen.seat.is_gm or audience == access.EVERYONE]
