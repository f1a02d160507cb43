"""A character's own file, duplicates and copies, and what any file goes through."""

import io
import json
import random

import pytest
from django.core.management import call_command

from campaign.accounts.actions import create_campaign
from campaign.inputs.loose import LooseJson
from campaign.inputs.uploads import Upload
from campaign.people.models import GAMES
from rules.refusal import Refused
from sheets.importers.characters import read_file
from tests.campaign.archive.files import bring_in, exported, file_of, upload
from tests.cast import Person, words
from tests.routes.shared import picture

both_games = pytest.mark.parametrize("game_id", GAMES)


@pytest.fixture
def hero(gm):
    gm.does("wizard-surprise")
    gm.does("wizard-finish")
    character = gm.seat.characters.get()
    gm.does("character-name", character.id, value="Åke <b>Sjö</b>")
    gm.does("character-notes", character.id, value="Owes the ferryman", base="")
    gm.does("character-portrait", character.id, portrait=picture())
    return character


@both_games
def test_a_character_is_previewed_then_arrives_whole_and_can_be_undone(gm, sam, hero):
    shown, land = bring_in(sam, file_of(gm, hero.id))
    assert "Åke <b>Sjö</b>" in words(shown)
    assert "<b>Sjö" not in shown.text
    assert not sam.seat.characters.exists()
    land()
    arrived = sam.seat.characters.get()
    assert file_of(sam, arrived.id) == file_of(gm, hero.id)
    sam.undoes()
    assert sam.seat.characters.get().deleted


def test_an_export_holds_the_private_notes_so_another_player_cannot_make_one(gm, sam, hero):
    assert json.loads(file_of(gm, hero.id))["notes"] == "Owes the ferryman"
    assert sam.get("character-export", hero.id).status_code == 403


@both_games
def test_a_character_is_duplicated_and_copied_to_another_campaign(gm, hero, game_id):
    original = json.loads(file_of(gm, hero.id))
    gm.does("character-copy-make", hero.id, to=gm.campaign.id)
    twin = gm.seat.characters.latest("id")
    assert json.loads(file_of(gm, twin.id)) == original | {"name": "Åke <b>Sjö</b> (copy)"}

    there = Person(create_campaign("Elsewhere", GAMES[game_id], "Morgan", gm.seat.user))
    assert "Copy to Elsewhere" in gm.sees("character-copy", hero.id)
    gm.does("character-copy-make", hero.id, to=there.campaign.id)
    assert json.loads(file_of(there, there.seat.characters.get().id)) == original


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_saved_again_on_windows_reads_the_same(gm, hero, encoding):
    text = file_of(gm, hero.id).decode().replace("\n", "\r\n")
    (importable,) = read_file(Upload(io.BytesIO(text.encode(encoding, errors="replace"))))
    assert importable.name == "Åke <b>Sjö</b>"


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda good: b"", "is empty"),
        (lambda good: b"%PDF-1.7\n", "is a PDF"),
        (lambda good: b"<!DOCTYPE html>", "is a web page"),
        (lambda good: good[: len(good) // 2], "cut off"),
        (lambda good: good.replace(b'",\n', b'"\n', 1), "broken at line 3"),
        (lambda good: b'{"a": 1,}', "broken at line 1"),
        (lambda good: b'{"a": 1}', "no character that Tableside knows"),
        (lambda good: b'{"type": "npc", "_stats": {"systemId": "dnd5e"}}', "the system “dnd5e”"),
        (lambda good: good.replace(b'"version": 2', b'"version": 99'), "newer Tableside"),
        (lambda good: good.replace(b'"scum"', b'"genesys"'), "is for Genesys, and this campaign plays Scum"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(gm, hero, spoil, cause):
    assert cause in gm.is_refused("character-import-preview", file=upload(spoil(file_of(gm, hero.id))))


def test_a_campaigns_file_is_sent_to_the_right_page(gm):
    assert "Your campaigns" in gm.is_refused("character-import-preview", file=upload(exported(gm.campaign)))


@both_games
def test_fuzzed_bytes_are_read_or_refused(gm, hero):
    chance, good, refused = random.Random(6), file_of(gm, hero.id), 0
    for _ in range(300):
        spoiled, at = bytearray(good), chance.randrange(len(good))
        spoiled[at : at + chance.randrange(4)] = chance.choice(
            (b"", b"9", b'"', b"\\ud800", b"\xff", b"[", b"-")
        )
        try:
            read_file(Upload(io.BytesIO(spoiled)))
        except Refused:
            refused += 1
    assert 0 < refused < 300


def test_inspect_prints_what_an_import_would_make(sam, juno, tmp_path, capsys):
    (tmp_path / "juno.json").write_bytes(file_of(sam, juno.pk))
    call_command("inspect", tmp_path / "juno.json")
    (report,) = json.loads(capsys.readouterr().out)
    assert (report["game"], report["name"], report["ratings"]["helm"], report["stress"]) == (
        "scum",
        "Juno",
        2,
        0,
    )


def test_names_match_and_are_stored_however_their_letters_were_composed():
    assert LooseJson({"ＮＡＭＥ": "A\u030ake"})["name"].line() == "Åke"


@pytest.mark.parametrize("game_id", ["genesys"])
def test_an_import_that_opens_no_sheet_says_where_it_went(gm):
    actor = {"name": "Hedge witch", "type": "rival", "system": {"characteristics": {"brawn": 1}}}
    answer = bring_in(gm, json.dumps(actor | {"_stats": {"systemId": "genesys"}}).encode())[1]()
    assert "Hedge witch is among the catalogue's adversaries" in words(answer)
