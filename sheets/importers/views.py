"""Importing, exporting and copying characters from the browser."""

import io
import json
from functools import partial
from typing import IO, Any

from django.http import HttpRequest, HttpResponse

from campaign.inputs import fields, files, limits
from campaign.inputs.uploads import Upload
from campaign.journal.change import Change
from campaign.live.http import Reply, dialog, reads, seated, write
from campaign.live.screens import Screen, viewing
from campaign.people import access, browser
from campaign.people.models import Seat
from campaign.plumbing import child_processes
from rules.refusal import Refused
from sheets.characters.actions import own_character
from sheets.characters.importing import Importable
from sheets.importers.characters import export_character, read_file, read_own_file


@reads
def choose_file(request: HttpRequest, screen: Screen) -> HttpResponse:
    return dialog(screen, "characters/transfer.html:choose")


@seated("POST")
def preview(request: HttpRequest, seat: Seat) -> HttpResponse:
    upload = request.FILES.get("file")
    if upload is None or upload.file is None:
        raise Refused("Choose a file first.")
    importables = _read(upload.file, seat)
    token = files.keep(upload.file, f"seat {seat.id}")
    with viewing(seat) as screen:
        return dialog(screen, "characters/transfer.html:preview", importables=importables, token=token)


def _read(file: IO[bytes], seat: Seat) -> list[Importable]:
    upload = Upload(file)
    work = partial(read_file, upload, seat.campaign)
    return child_processes.run(f"campaign {seat.campaign_id}", work) if upload.is_heavy else work()


@seated("POST")
def land(request: HttpRequest, seat: Seat) -> HttpResponse:
    chosen = dict.fromkeys(
        fields.read_many(fields.Number(0, limits.CHARACTERS, label="Character"), request, "pick")
    )
    with files.kept(request.POST.get("token", "")).open("rb") as file:
        importables = _read(file, seat)
    if any(place >= len(importables) for place in chosen):
        raise Refused("That file has no such character.")
    if not chosen:
        raise Refused("Tick at least one to import.")
    return write(request, seat, partial(_land, [importables[place] for place in chosen]))


def _land(importables: list[Importable], change: Change) -> Reply:
    landed = [(each, each.land(change)) for each in importables]
    if len(landed) == 1 and (character := landed[0][1]):
        return Reply(change.campaign.url("sheet", character.id))
    return Reply(dialog="characters/transfer.html:landed", context={"importables": landed})


@reads
def export(request: HttpRequest, screen: Screen, character_id: int) -> Any:
    character = own_character(screen.seat, character_id, even_deleted=True)
    text = json.dumps(export_character(character), ensure_ascii=False, indent=1)
    return files.download(io.BytesIO(text.encode()), character.name, ".json", "application/json")


def _destinations(request: HttpRequest, seat: Seat) -> list[Seat]:
    """This table, and the others of its game at which the browser sits."""
    held = (each for each in browser.held_seats(request) if each.campaign.game_id == seat.campaign.game_id)
    others = {each.campaign_id: each for each in reversed(list(held)) if each.campaign_id != seat.campaign_id}
    return [seat, *others.values()]


@reads
def copy_dialog(request: HttpRequest, screen: Screen, character_id: int) -> HttpResponse:
    character, seats = own_character(screen.seat, character_id), _destinations(request, screen.seat)
    return dialog(screen, "characters/transfer.html:copy", character=character, seats=seats)


@seated("POST")
def copy(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    document = export_character(own_character(seat, character_id))
    wanted = fields.read_one(fields.RowId(label="Campaign"), request, "to") or seat.campaign_id
    there = next((each for each in _destinations(request, seat) if each.campaign_id == wanted), None)
    if there is None:
        raise access.Missing("You have no seat at that table, or it plays another game.")
    if there == seat:
        document["name"] = f"{document['name'][: limits.NAME - 7]} (copy)"

    def arrive(change: Change) -> Reply:
        character = read_own_file(document, change.campaign).land(change)
        assert character is not None
        return Reply(change.campaign.url("sheet", character.id))

    return write(request, there, arrive)
