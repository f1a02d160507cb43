"""Telling whose file it is, and Tableside's own file for one character."""

import base64
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from campaign.inputs import files, limits
from campaign.inputs.foundry import system_of
from campaign.inputs.loose import LooseJson, folded
from campaign.inputs.pictures import portrait_in
from campaign.inputs.uploads import Upload
from campaign.journal.change import Change
from campaign.packs.reading import pack_in, require_game
from campaign.people.models import GAMES, Campaign
from rules.refusal import Refused
from sheets.characters.game import game_called, game_of
from sheets.characters.importing import Importable
from sheets.characters.models import Character, Portrait

FORMAT = "tableside-character"
VERSION = 2


class _Envelope(BaseModel):
    game: str
    name: Annotated[str, Field(min_length=1, max_length=limits.NAME)]
    look: Annotated[str, Field(max_length=limits.NOTE)] = ""
    notes: Annotated[str, Field(max_length=limits.NOTE)] = ""
    status: Character.Status = Character.Status.ACTIVE
    portrait: str | None = None
    sheet: Any


def export_character(character: Character) -> dict[str, Any]:
    """For its player or a GM, since it holds the private notes."""
    if character.npc:
        raise Refused(f"{character.name} is an adversary, and travels with the campaign's export.")
    if not character.played:
        raise Refused(
            f"{character.name} travels in the file of whoever keeps it, or with the campaign's export."
        )
    return {
        "format": FORMAT,
        "version": VERSION,
        "game": character.campaign.game_id,
        "name": character.name,
        "look": character.look,
        "notes": character.notes,
        "status": character.status,
        "portrait": base64.b64encode(character.portrait.webp).decode() if character.portrait else None,
        "sheet": game_of(character.campaign).importer.export(character),
    }


class _OwnFile(Importable):
    """A game's sheet, with what every character has."""

    def __init__(self, envelope: _Envelope, campaign: Campaign | None) -> None:
        self._envelope = envelope
        self.game = envelope.game
        self.name = LooseJson(envelope.name).line() or "Unnamed"
        self._sheet: Importable = game_called(self.game).importer.read_own(
            envelope.sheet, self.name, campaign
        )
        self.warnings = list(self._sheet.warnings)
        self._webp = portrait_in(envelope.portrait) if envelope.portrait else None
        if envelope.portrait and not self._webp:
            self.warnings.append("The portrait is damaged, and was left out.")

    def report(self) -> Mapping[str, object]:
        return self._sheet.report()

    def facts(self) -> Sequence[tuple[str, str]]:
        return self._sheet.facts()

    def land(self, change: Change) -> Character | None:
        character, given = self._sheet.land(change), self._envelope
        assert character is not None
        portrait = Portrait.objects.create(campaign=change.campaign, webp=self._webp) if self._webp else None
        texts = {name: getattr(given, name).replace("\0", "") for name in ("look", "notes")}
        # Part of how they were born, so undoing the import keeps it for Bring back.
        Character.objects.filter(id=character.id).update(status=given.status, portrait=portrait, **texts)
        return character


def read_own_file(document: Mapping[str, Any], campaign: Campaign | None) -> Importable:
    if (LooseJson(document)["version"].number() or VERSION) > VERSION:
        raise Refused("That character was exported by a newer Tableside. Upgrade this one to import it.")
    try:
        envelope = _Envelope.model_validate({name.casefold(): value for name, value in document.items()})
    except ValidationError as error:
        first = error.errors()[0]
        raise Refused(
            f"That character's file is damaged. Its {''.join(map(str, first['loc'][:1]))}: {first['msg']}."
        ) from None
    envelope.game = folded(envelope.game)
    if envelope.game not in GAMES:
        raise Refused("That character is of a game that this Tableside does not have.")
    require_game(envelope.game, campaign.game_id if campaign else "")
    return _OwnFile(envelope, campaign)


def _what_to_choose() -> str:
    sources = (source for game_id in sorted(GAMES) for source in game_called(game_id).importer.sources)
    *others, last = dict.fromkeys(("Tableside", *sources))
    return f"Choose a character's JSON file, from {', '.join(others)} or {last}."


def characters_in(upload: Upload, campaign: Campaign | None = None) -> list[Importable]:
    """Recognised by content, whatever it is called. With no campaign, either game's is read."""
    if upload.is_zip:
        return []
    upload.check_is_text(_what_to_choose())
    if upload.is_cells:
        return []
    document = upload.document
    if document["format"].line().casefold() == FORMAT and isinstance(document.value, dict):
        files.check_depth(document.value)
        return [read_own_file(document.value, campaign)]
    for game_id in sorted(GAMES):
        destination = campaign if campaign and campaign.game_id == game_id else None
        found = game_called(game_id).importer.read(document, destination)
        if found is not None:
            require_game(game_id, campaign.game_id if campaign else "")
            return list(found)
    return []


def read_file(upload: Upload, campaign: Campaign | None = None) -> list[Importable]:
    if found := characters_in(upload, campaign):
        return found
    if pack_in(upload):
        raise Refused(
            "That file holds content, and no character. A GM can add it under Settings, then Packs."
        )
    raise unknown(upload)


def unknown(upload: Upload) -> Refused:
    """For a file that has neither characters nor content."""
    if upload.is_cells:
        kind = "a zip file or an office document" if upload.is_zip else "not JSON"
        return Refused(
            f"That file is {kind}, and has no header of a list that Tableside knows. {_what_to_choose()}"
        )
    if system := system_of(upload.document):
        kind = upload.document["type"].line() or "file"
        return Refused(f"That is a Foundry {kind} for the system “{system}”, which Tableside cannot import.")
    return Refused(f"That file is JSON, but holds no character that Tableside knows. {_what_to_choose()}")
