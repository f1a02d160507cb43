"""A character's pages, and the changes that are the same in every game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.inputs import fields, pictures
from campaign.inputs.pictures import read_portrait
from campaign.journal.actions import save_text
from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from campaign.journal.models import Entry
from campaign.live.http import Reply, dialog, page, reads, seated, write, writes
from campaign.live.screens import Screen
from campaign.people import access
from campaign.people.models import Seat
from campaign.state.reading import row_in
from sheets.characters import actions, at_hand
from sheets.characters.models import Character, Portrait
from sheets.characters.panels import character_at

_SETTLED_IN = 50  # entries


def by_hand(request: HttpRequest) -> bool:
    """Whether the tap came from edit mode, where the rules advise but do not refuse."""
    return request.headers.get("X-Page", "").startswith("edit:")


@reads
def party(request: HttpRequest, screen: Screen) -> HttpResponse:
    return page(request, screen.showing("party"), "characters/party.html")


@reads
def mine(request: HttpRequest, screen: Screen) -> HttpResponse:
    return redirect(screen.game.home(screen.seat))


def _is_new(seat: Seat) -> bool:
    """They have not rolled yet, nor done much else."""
    first = Entry.objects.filter(seat=seat).order_by("id").values_list("kinds", flat=True)[:_SETTLED_IN]
    return len(first) < _SETTLED_IN and not any(Kind.ROLL in kinds for kinds in first)


def _sheet_page(request: HttpRequest, screen: Screen, character_id: int, name: str) -> HttpResponse:
    screen = screen.showing(f"{name}:{character_id}")
    character = character_at(screen.campaign, character_id)
    is_new = (
        name == "sheet" and character.owner_id == screen.seat.id and character.played and _is_new(screen.seat)
    )
    context = {"character": character, "editing": name == "edit", "is_new": is_new}
    return page(request, screen, f"{screen.game.id}/sheet.html", **context)


@reads
def sheet(request: HttpRequest, screen: Screen, character_id: int) -> HttpResponse:
    return _sheet_page(request, screen, character_id, "sheet")


@reads
def edit(request: HttpRequest, screen: Screen, character_id: int) -> HttpResponse:
    return _sheet_page(request, screen, character_id, "edit")


@writes
def rename(request: HttpRequest, change: Change, character_id: int) -> None:
    character = actions.own_character(change.seat, character_id)
    name = fields.read_one(fields.Name(label="Name"), request)
    save_text(
        change, character, "name", name, line=f"A character is now called {name}", audience=character.audience
    )


@writes
def set_look(request: HttpRequest, change: Change, character_id: int) -> None:
    character = actions.own_character(change.seat, character_id)
    look = fields.read_one(fields.Line(label="Look", required=False), request)
    save_text(
        change, character, "look", look, line=f"{character.name}: look edited", audience=character.audience
    )


@writes
def set_notes(request: HttpRequest, change: Change, character_id: int) -> None:
    character = actions.own_character(change.seat, character_id)
    text, base = fields.read_guarded("Notes", request)
    line = f"{character.name}: notes edited"
    audience = access.EVERYONE if character.shared else access.with_gms(character.owner_id)
    save_text(change, character, "notes", text, line=line, base=base, audience=audience)


_SEARCH = "characters/at_hand.html:search"


def _findable(screen: Screen, character_id: int) -> dict[str, object]:
    character = actions.own_character(screen.seat, character_id)
    things = sorted(at_hand.handy(screen, character), key=lambda each: each.key not in character.pins)
    return {"character": character, "things": things}


@reads
def find(request: HttpRequest, screen: Screen, character_id: int) -> HttpResponse:
    return dialog(screen, _SEARCH, **_findable(screen, character_id))


@writes
def pin(request: HttpRequest, change: Change, character_id: int) -> Reply:
    character = actions.own_character(change.seat, character_id)
    key = fields.read_one(fields.Line(label="What to pin"), request, "thing")
    at_hand.pin(change, character, key, pinned=fields.read_one(fields.Flag(), request))
    return Reply(dialog=_SEARCH, context_for=lambda screen: _findable(screen, character_id))


@writes
def set_status(request: HttpRequest, change: Change, character_id: int) -> None:
    character = actions.own_character(change.seat, character_id)
    actions.require_keeping(change.seat, character)
    status = fields.read_one(fields.Choice(Character.Status.values, label="Status"), request)
    actions.set_status(change, character, status)


@writes
def set_deleted(request: HttpRequest, change: Change, character_id: int) -> None:
    character = actions.own_character(change.seat, character_id, even_deleted=True)
    actions.require_keeping(change.seat, character)
    actions.set_deleted(change, character, deleted=fields.read_one(fields.Flag(), request))


@writes
def set_owner(request: HttpRequest, change: Change, character_id: int) -> None:
    access.require_gm(change.seat, "give a character to another player")
    character = actions.own_character(change.seat, character_id)
    wanted = fields.read_one(fields.RowId(label="Player"), request)
    actions.hand_over(
        change, character, row_in(change.campaign.seats.filter(removed=False), wanted, "person")
    )


@seated("POST")
def set_portrait(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    actions.own_character(seat, character_id)
    webp = None if "remove" in request.POST else read_portrait(request.FILES.get("portrait"))

    def save(change: Change) -> None:
        actions.set_portrait(change, actions.own_character(change.seat, character_id), webp)

    return write(request, seat, save)


@reads
def portrait(request: HttpRequest, screen: Screen, portrait_id: int) -> HttpResponse:
    shown = access.visible(screen.campaign.characters.all(), screen.seat).values("portrait")
    return pictures.served(access.found(Portrait.objects.filter(id__in=shown), portrait_id, "portrait").webp)
