from typing import Any

from campaign.journal.actions import save_text
from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from campaign.notes.models import Note, Picture
from campaign.people import access
from rules.refusal import Refused


def _tell(change: Change, note: Note, news: str) -> None:
    change.say(f"{note.name} {news}", audience=note.readers, kind=Kind.NOTE)


def _tell_withdrawn(change: Change, note: Note, how: str, *, was_public: bool) -> None:
    """The table is told that it has gone, and only its owners how."""
    if was_public:
        change.say(f"{note.name} is no longer open to the table", kind=Kind.NOTE)
        change.say(f"It is {how}", audience=note.owners, kind=Kind.NOTE)
    else:
        _tell(change, note, f"is {how}")


def _keep_out_of_sight(change: Change, note: Note) -> None:
    """Only a reveal shows what is put in a note unseen: not Bring back, and not an undo of its hiding."""
    if note.deleted:
        change.update(note, audience=note.owners, on_screen=False)
        change.rely_on(note, "deleted")
    if note.hidden:
        change.rely_on(note, "audience")


def add_note(change: Change, name: str, kind: str, text: str = "", secrets: str = "") -> Note:
    # Born deleted, so that undoing this leaves whatever has been written in it.
    note = change.campaign.notes.create(
        author=change.seat,
        by_gm=change.seat.is_gm,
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


def rename(change: Change, note: Note, name: str) -> None:
    if name != note.name:
        _keep_out_of_sight(change, note)
        save_text(change, note, "name", name, line=f"A note is now called {name}", audience=note.readers)


def set_text(change: Change, note: Note, text: str, base: str) -> None:
    if text != note.text:
        _keep_out_of_sight(change, note)
        line = f"{note.name}: text edited"
        save_text(change, note, "text", text, base=base, line=line, audience=note.readers)


def set_secrets(change: Change, note: Note, text: str, base: str) -> None:
    line = f"{note.name}: secrets edited"
    save_text(change, note, "secrets", text, base=base, line=line, audience=access.GMS)


def set_kind(change: Change, note: Note, kind: str) -> None:
    if change.update(note, kind=kind):
        _tell(change, note, f"is now filed under “{kind}”")
        change.keep_out_of_feed()


def set_picture(change: Change, note: Note, picture: Picture) -> None:
    picture.campaign = change.campaign
    picture.save()
    _keep_out_of_sight(change, note)
    change.update(note, picture=picture)
    _tell(change, note, "has a new picture")


def remove_picture(change: Change, note: Note, shown: int | None) -> None:
    """`shown` is the picture that was beside the button."""
    if shown and note.picture_id not in (shown, None):
        raise Refused(f"{note.name} has a newer picture than the one that you saw, so it stays.")
    if change.update(note, picture=None):
        _tell(change, note, "has no picture")


def set_revealed(change: Change, note: Note, *, revealed: bool) -> None:
    if revealed and note.deleted:
        raise Refused(f"Bring back {note.name} first: it is deleted.")
    if revealed and note.hidden:
        _reveal(change, note)
    elif not revealed and not note.hidden:
        change.update(note, audience=note.owners, on_screen=False)
        _tell_withdrawn(change, note, "hidden again", was_public=not note.deleted)


def _reveal(change: Change, note: Note) -> None:
    change.update(note, audience=access.EVERYONE, on_screen=False)
    change.rely_on(note, "name", "text", "picture_id")  # or an undo would show the table an earlier draft
    change.highlight(Kind.NOTE, note.name)
    card = {"title": f"{note.name} is revealed", "note": note.id, "name": note.name, "kind": note.kind}
    change.show("note", card, about=Kind.NOTE)


def set_on_screen(change: Change, note: Note, *, shown: bool) -> None:
    """The table screen shows one note at a time."""
    if shown and (note.hidden or note.deleted):
        raise Refused(f"Reveal {note.name} first: anyone at the table can see that screen.")
    if shown == note.on_screen:
        return
    if shown:
        for other in change.campaign.notes.filter(on_screen=True):
            change.update(other, on_screen=False)
        change.rely_on(note, "audience", "deleted")
    change.update(note, on_screen=shown)
    _tell(change, note, f"is {'on' if shown else 'off'} the table screen")


def set_deleted(change: Change, note: Note, *, deleted: bool) -> None:
    if deleted == note.deleted:
        return
    change.update(note, deleted=deleted, on_screen=False)
    if deleted:
        _tell_withdrawn(change, note, "deleted", was_public=not note.hidden)
    else:
        _tell(change, note, "is brought back")


def set_link(change: Change, note: Note, kind: Any, target: Any, *, linked: bool) -> None:
    """`kind` is one of the models of `Link`."""
    link = kind.objects.filter(note=note, target=target).first()
    if linked == bool(link):
        return
    if link:
        change.delete(link)
    else:
        change.create(kind(note=note, target=target))
    audience = note.readers if target.audience == access.EVERYONE else access.GMS
    news = f"{note.name} is {'now' if linked else 'no longer'} linked to {target.name}"
    change.say(news, audience=audience, kind=Kind.NOTE)
    change.keep_out_of_feed()
