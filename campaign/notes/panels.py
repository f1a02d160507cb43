from collections.abc import Iterator
from typing import Any

from django.db.models.functions import Left

from campaign.live.screens import Panel, Screen, Table, on_page
from campaign.notes.lookup import link_kinds, seen_note
from campaign.notes.models import NOTE_LINKS, NOTES, Note
from campaign.people import access


def _listed(table: Table) -> list[Note]:
    notes = table.campaign.notes.defer("text", "secrets").annotate(opening=Left("text", 300))
    return sorted(notes, key=lambda note: note.name.casefold())


@on_page("notes")
def _notes(screen: Screen, subject: int) -> Iterator[Panel]:
    def context() -> dict[str, object]:
        seen = [each for each in screen.table.load(_listed) if access.may_see(screen.seat, each.readers)]
        deleted = [each for each in seen if each.deleted]
        return {"notes": [each for each in seen if not each.deleted], "deleted": deleted}

    yield Panel("note-list", "notes/panels.html:listing", {NOTES}, context)


@on_page("note")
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
        return {"note": note, "mine": mine, "groups": groups}

    yield Panel("note", "notes/panels.html:note", {note.topic}, lambda: {"note": note, "mine": mine})
    topics = {NOTE_LINKS, *(each.target_topic for each in kinds)}
    yield Panel("note-links", "notes/panels.html:links", topics, links)
