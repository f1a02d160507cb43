"""Finding notes, and what they are linked to."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.apps import apps

from campaign.games import Game
from campaign.live.screens import Screen
from campaign.notes.models import ClockLink, Link, Note
from campaign.people import access
from campaign.people.models import Campaign, Seat
from campaign.state.reading import kept


def seen_note(seat: Seat, note_id: int) -> Note:
    """A deleted note is there only for whoever can bring it back."""
    note = access.found(seat.campaign.notes.all(), note_id, "note")
    access.require_seeing(seat, note.readers, "note")
    return note


def own_note(seat: Seat, note_id: int) -> Note:
    note = seen_note(seat, note_id)
    if note.by_gm:
        access.require_gm(seat, f"change {note.name}")
    if not note.may_be_changed_by(seat):
        raise access.Denied(f"Only whoever wrote {note.name}, or a GM, can change it.")
    return note


def note_on_screen(campaign: Campaign) -> Note | None:
    return campaign.notes.filter(on_screen=True, audience=access.EVERYONE, deleted=False).last()


def link_kinds(game: Game) -> dict[str, type[Link]]:
    kinds: list[type[Link]] = [*map(apps.get_model, game.note_links), ClockLink]
    return {each.noun: each for each in kinds}


class LinkedNote(NamedTuple):
    id: int
    name: str
    hidden: bool

    @property
    def label(self) -> str:
        return f"{self.name} (hidden)" if self.hidden else self.name


@kept
def _by_target(campaign: Campaign, noun: str) -> dict[int, list[LinkedNote]]:
    found = defaultdict(list)
    kind: Any = link_kinds(campaign.game)[noun]
    links = kind.objects.filter(note__campaign=campaign, note__deleted=False)
    for target, note_id, name, audience in links.values_list(
        "target", "note", "note__name", "note__audience"
    ):
        found[target].append(LinkedNote(note_id, name, audience != access.EVERYONE))
    return found


def notes_about(screen: Screen, noun: str, target_id: int) -> list[LinkedNote]:
    """For panels that are drawn by role."""
    notes = _by_target(screen.campaign, noun).get(target_id, ())
    return [each for each in notes if screen.seat.is_gm or not each.hidden]
