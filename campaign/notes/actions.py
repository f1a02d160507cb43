from typing import Any

from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from campaign.notes.models import Note, Picture
from campaign.people import access
from rules.refusal import Refused


def _tell(change: Change, note: Note, news: str) -> None:
    change.say(f"{note.name} {news}", audience=note.audience, kind=Kind.NOTE)


def add_note(change: Change, name: str, kind: str, text: str = "", secrets: str = "") -> Note:
    # Born deleted, so that undoing this leaves whatever has been written in it.
    note = change.campaign.notes.create(
        author=change.seat,
        name=name,
        kind=kind,
        text=text,
        secrets=secrets,
        audience=access.secret_to(change.seat),
        deleted=True,
    )
    change.update(note, deleted=False)
    change.say(f"New note: {name}", audience=note.audience, kind=Kind.NOTE)
    return note


def set_kind(change: Change, note: Note, kind: str) -> None:
    if change.update(note, kind=kind):
        _tell(change, note, f"is now filed under “{kind}”")
        change.keep_out_of_feed()


def set_picture(change: Change, note: Note, picture: Picture | None) -> None:
    if picture:
        picture.campaign = change.campaign
        picture.save()
    if change.update(note, picture=picture):
        _tell(change, note, f"has {'a new' if picture else 'no'} picture")


def set_revealed(change: Change, note: Note, *, revealed: bool) -> None:
    if revealed != note.hidden:
        return
    change.update(
        note, audience=access.EVERYONE if revealed else access.secret_to(note.author), on_screen=False
    )
    change.highlight(Kind.NOTE, note.name, 1 if revealed else -1)
    if revealed:
        card = {"title": f"{note.name} is revealed", "note": note.id, "name": note.name, "kind": note.kind}
        change.show("note", card, about=Kind.NOTE)
    else:
        change.say(f"{note.name} is hidden again", kind=Kind.NOTE)


def set_on_screen(change: Change, note: Note, *, shown: bool) -> None:
    """The table screen shows one note at a time."""
    if shown and (note.hidden or note.deleted):
        raise Refused(f"Reveal {note.name} first: anyone at the table can see that screen.")
    for other in change.campaign.notes.filter(on_screen=True).exclude(id=note.id) if shown else ():
        change.update(other, on_screen=False)
    if change.update(note, on_screen=shown):
        _tell(change, note, f"is {'on' if shown else 'off'} the table screen")


def set_deleted(change: Change, note: Note, *, deleted: bool) -> None:
    if change.update(note, deleted=deleted):
        _tell(change, note, "is deleted" if deleted else "is brought back")


def set_link(change: Change, note: Note, kind: Any, target: Any, *, linked: bool) -> None:
    """`kind` is one of the models of `Link`."""
    link = kind.objects.filter(note=note, target=target).first()
    if linked == bool(link):
        return
    if link:
        change.delete(link)
    else:
        change.create(kind(note=note, target=target))
    audience = note.audience if target.audience == access.EVERYONE else access.GMS
    news = f"{note.name} is {'now' if linked else 'no longer'} linked to {target.name}"
    change.say(news, audience=audience, kind=Kind.NOTE)
    change.keep_out_of_feed()
