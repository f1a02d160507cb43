from django import forms
from django.http import HttpRequest, HttpResponse

from campaign.inputs import fields, pictures
from campaign.journal.change import Change
from campaign.live.http import Reply, dialog, page, reads, seated, write, writes
from campaign.live.screens import Screen
from campaign.notes import actions
from campaign.notes.lookup import link_kinds, own_note, seen_note
from campaign.notes.models import Note, Picture
from campaign.notes.pictures import read_picture
from campaign.people import access
from campaign.people.models import Seat


class NoteForm(forms.Form):
    name = fields.Name(label="Name")
    kind = fields.Choice(Note.Kind.values, label="Kind")


@reads
def listing(request: HttpRequest, screen: Screen) -> HttpResponse:
    return page(request, screen.showing("notes"), "notes/list.html")


@reads
def show(request: HttpRequest, screen: Screen, note_id: int) -> HttpResponse:
    name = seen_note(screen.seat, note_id).name
    return page(request, screen.showing(f"note:{note_id}"), "notes/note.html", name=name)


@reads
def new_dialog(request: HttpRequest, screen: Screen) -> HttpResponse:
    return dialog(screen, "notes/panels.html:new", kinds=Note.Kind.choices)


@writes
def add(request: HttpRequest, change: Change) -> Reply:
    note = actions.add_note(change, **fields.read(NoteForm, request))
    return Reply(change.campaign.url("note", note.id))


@writes
def rename(request: HttpRequest, change: Change, note_id: int) -> None:
    actions.rename(
        change, own_note(change.seat, note_id), fields.read_one(fields.Name(label="Name"), request)
    )


@writes
def set_text(request: HttpRequest, change: Change, note_id: int) -> None:
    actions.set_text(change, own_note(change.seat, note_id), *fields.read_guarded("Text", request))


@writes
def set_secrets(request: HttpRequest, change: Change, note_id: int) -> None:
    access.require_gm(change.seat, "write a note's secrets")
    actions.set_secrets(change, own_note(change.seat, note_id), *fields.read_guarded("Secrets", request))


@writes
def set_kind(request: HttpRequest, change: Change, note_id: int) -> None:
    note = own_note(change.seat, note_id)
    actions.set_kind(change, note, fields.read_one(NoteForm.base_fields["kind"], request))


@writes
def set_revealed(request: HttpRequest, change: Change, note_id: int) -> None:
    actions.set_revealed(
        change, own_note(change.seat, note_id), revealed=fields.read_one(fields.Flag(), request)
    )


@writes
def set_on_screen(request: HttpRequest, change: Change, note_id: int) -> None:
    access.require_gm(change.seat, "choose what the table screen shows")
    actions.set_on_screen(
        change, own_note(change.seat, note_id), shown=fields.read_one(fields.Flag(), request)
    )


@writes
def set_deleted(request: HttpRequest, change: Change, note_id: int) -> None:
    actions.set_deleted(
        change, own_note(change.seat, note_id), deleted=fields.read_one(fields.Flag(), request)
    )


@writes
def set_link(request: HttpRequest, change: Change, note_id: int, noun: str) -> None:
    note, kind = own_note(change.seat, note_id), link_kinds(change.campaign.game).get(noun)
    if kind is None:
        raise access.Missing("A note cannot be linked to that.")
    wanted = fields.read_one(fields.RowId(label=noun.capitalize()), request)
    target = access.found(kind.targets(change.seat), wanted, noun)
    actions.set_link(change, note, kind, target, linked="remove" not in request.POST)


@seated("POST")
def set_picture(request: HttpRequest, seat: Seat, note_id: int) -> HttpResponse:
    own_note(seat, note_id)
    shown = fields.read_one(fields.RowId(label="Picture"), request, "shown")
    picture = None if "remove" in request.POST else read_picture(request.FILES.get("picture"))

    def save(change: Change) -> None:
        note = own_note(change.seat, note_id)
        if picture:
            actions.set_picture(change, note, picture)
        else:
            actions.remove_picture(change, note, shown)

    return write(request, seat, save)


@reads
def picture(request: HttpRequest, screen: Screen, note_id: int, picture_id: int) -> HttpResponse:
    return picture_of(seen_note(screen.seat, note_id), picture_id, small="small" in request.GET)


def picture_of(note: Note | None, picture_id: int, *, small: bool = False) -> HttpResponse:
    """The picture's id is in its address so that a browser can keep it."""
    if note is None or note.picture_id != picture_id:
        raise access.Missing("That picture has been replaced.")
    field = "thumbnail" if small else "webp"
    return pictures.served(getattr(Picture.objects.only(field).get(id=picture_id), field))
