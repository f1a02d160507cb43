from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet
from django.db.models.functions import Left

from campaign.journal.topics import NOTE_LINKS
from campaign.live.screens import Panel, Screen, on_page
from campaign.notes.lookup import link_kinds, seen_note
from campaign.notes.models import NOTES, Note, card_topic
from campaign.people import access
from campaign.people.models import Campaign
from campaign.state.reading import kept


def _cards(campaign: Campaign) -> QuerySet[Note]:
    return campaign.notes.defer("text", "secrets").annotate(opening=Left("text", 300))


@kept
def _listed(campaign: Campaign) -> list[Note]:
    return sorted(_cards(campaign), key=lambda note: note.name.casefold())


@kept
def _one_card(campaign: Campaign, note_id: int) -> Note:
    return _cards(campaign).get(id=note_id)


@kept
def _audiences(campaign: Campaign) -> list[tuple[int, str]]:
    return list(campaign.notes.filter(deleted=False).values_list("id", "audience"))


def _card(screen: Screen, note_id: int) -> Panel:
    def context() -> dict[str, object]:
        return {"note": _one_card(screen.campaign, note_id)}

    return Panel(f"note-{note_id}", "notes/panels.html:card", {card_topic(note_id)}, context, by_role=True)


@on_page("notes", slow=True)
def _notes(screen: Screen, subject: int) -> Iterator[Panel]:
    """Each card is a panel too, so that typing in one note sends the list's readers only that."""

    def context() -> dict[str, object]:
        seen = [each for each in _listed(screen.campaign) if access.may_see(screen.seat, each.readers)]
        deleted = [each for each in seen if each.deleted]
        return {"notes": [each for each in seen if not each.deleted], "deleted": deleted}

    yield Panel("note-list", "notes/panels.html:listing", {NOTES}, context)
    for note_id, audience in _audiences(screen.campaign):
        if access.may_see(screen.seat, audience):
            yield _card(screen, note_id)


@on_page("note", slow=True)
def _note(screen: Screen, note_id: int) -> Iterator[Panel]:
    note, kinds = seen_note(screen.seat, note_id), list(link_kinds(screen.game).values())
    mine = note.may_be_changed_by(screen.seat)

    def links() -> dict[str, object]:
        groups = []
        for kind in kinds:
            model: Any = kind
            linked = set(model.objects.filter(note=note).values_list("target", flat=True))
            targets = list(kind.targets(screen.seat))
            free = [
                (each.id, f"{each.name} (GM only)" if each.secret else each.name)
                for each in targets
                if each.id not in linked and not getattr(each, "archived", False)
            ]
            groups.append((kind, [each for each in targets if each.id in linked], free))
        shown = any(linked or (mine and free) for _, linked, free in groups)
        return {"note": note, "mine": mine, "groups": groups, "shown": shown}

    yield Panel("note", "notes/panels.html:note", {note.topic}, lambda: {"note": note, "mine": mine})
    topics = {NOTE_LINKS, *(each.target_topic for each in kinds)}
    yield Panel("note-links", "notes/panels.html:links", topics, links)
