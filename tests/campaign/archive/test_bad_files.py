import copy
import gzip
import io
import json
import random
import tracemalloc

import pytest

from campaign.archive.commands import import_campaign
from campaign.archive.reading import Archive
from campaign.inputs import limits
from campaign.inputs.loose import LooseJson
from campaign.inputs.uploads import Upload
from campaign.people.models import GAMES, Campaign, Seat
from rules.refusal import Refused
from sheets.importers.characters import read_file
from tests.campaign.archive.files import exported, imported, lines_of, packed_from, upload

ODD = (None, "", "x" * 200, "a\0b", -1, 2**70, 1.5, True, [], {}, [[1]], "\ud800", "seat:x", 99)


@pytest.fixture
def good(gm, juno):
    return exported(gm.campaign)


def changed(packed, table, **values):
    lines = lines_of(packed)
    next(row for name, row in lines[1:-1] if name == table).update(values)
    return packed_from(lines)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda good: b"", "empty"),
        (lambda good: b"%PDF-1.7", "a PDF"),
        (lambda good: b'{"characters": []}', "not a campaign"),
        (lambda good: good[: len(good) // 2], "cut off"),
        (lambda good: packed_from(lines_of(good)[:-3]), "cut off"),
        (lambda good: packed_from([lines_of(good)[0] | {"version": 99}]), "newer Tableside"),
        (lambda good: changed(good, "sheets", stress=-1), "sheets: stress"),
        (lambda good: changed(good, "sheets", load="vast"), "its dashboard page"),
        (lambda good: changed(good, "characters", owner=99), "owner names a row that is missing"),
        (lambda good: changed(good, "seats", user=1), "no field called user"),
        (lambda good: changed(good, "characters", look="a\0b"), "characters: look: it holds a character"),
        (lambda good: changed(good, "history", payload={"a": ["\udc00"]}), "history: payload: it holds"),
        (lambda good: changed(good, "campaign", hidden_at=None), "no field called hidden_at"),
        (lambda good: packed_from([(all_ := lines_of(good))[0], all_[1], *all_[1:]]), "one campaign"),
        (lambda good: changed(good, "characters", name="x" * 121), "characters: name"),
    ],
)
def test_a_bad_file_names_its_cause_and_leaves_nothing(gm, good, spoil, cause):
    with pytest.raises(Refused, match=cause):
        imported(spoil(good), gm.seat.user)
    assert (Campaign.objects.count(), Seat.objects.count()) == (1, 2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_export_opens_unpacked_and_saved_again_on_windows(gm, good, encoding):
    text = gzip.decompress(good).decode().replace("\n", "\r\n") + "\r\n"
    assert exported(imported(text.encode(encoding), gm.seat.user)) == good


@pytest.mark.parametrize("game_id", GAMES)
def test_a_fuzzed_archive_is_imported_or_refused(gm, game_id):
    chance, lines = random.Random(6), lines_of(exported(GAMES[game_id].make_sample()))
    by_table = {}
    for place, (name, _) in enumerate(lines[1:-1], 1):
        by_table.setdefault(name, []).append(place)
    refused = 0
    for _ in range(25):
        spoiled = copy.deepcopy(lines)
        row = spoiled[chance.choice(chance.choice(list(by_table.values())))][1]
        row[chance.choice(list(row))] = chance.choice(ODD)
        before = Campaign.objects.count()
        try:
            imported(packed_from(spoiled), gm.seat.user)
        except Refused:
            refused += 1
            assert Campaign.objects.count() == before
    assert 0 < refused < 25


def _characters(file):
    return read_file(Upload(file))


def _bomb():
    member = gzip.compress(bytes(2**20), 1)
    return member * (limits.ARCHIVE_BYTES // 2**20 + 1)


@pytest.mark.parametrize(
    ("read", "make", "cause"),
    [
        (Archive, _bomb, "over 200 MB unpacked"),
        (Archive, lambda: gzip.compress(b"[" * 50_000_000, 1), "a line of over 2 MB"),
        (_characters, lambda: b"[" + b"0," * limits.FILE_BYTES, "over 10 MB"),
        (_characters, lambda: b"[" * 5_000_000, "more than 64 levels"),
        (
            _characters,
            lambda: b'{"format":"tableside-character","a":' * 65 + b"1" + b"}" * 65,
            "more than 64 levels",
        ),
    ],
)
def test_a_file_over_a_limit_is_refused_within_40_mb_of_memory(read, make, cause):
    file = io.BytesIO(make())
    tracemalloc.start()
    try:
        with pytest.raises(Refused, match=cause):
            read(file)
        assert tracemalloc.get_traced_memory()[1] < 40 * 2**20
    finally:
        tracemalloc.stop()


def test_a_file_too_large_for_a_browser_says_how_to_import_it_and_that_works(gm, good, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_BYTES", 1000)
    assert "tableside import" in gm.client.post("/import/", {"file": upload(good)}).text
    (tmp_path / "file").write_bytes(good)
    made = json.loads(import_campaign(tmp_path / "file", "Morgan"))
    assert exported(Campaign.objects.get(id=made["campaign"])) == good


@pytest.mark.parametrize(
    "text",
    ["[" + "{}," * 300_000 + "{}]", json.dumps(dict.fromkeys(range(100_000), 1))],
    ids=["list", "object"],
)
def test_json_that_is_nobodys_export_is_only_glanced_at(text, monkeypatch):
    looks = []
    monkeypatch.setattr(
        LooseJson, "__init__", lambda *args, init=LooseJson.__init__: looks.append(init(*args))
    )
    with pytest.raises(Refused, match="holds no character"):
        read_file(Upload(io.BytesIO(text.encode())))
    assert 0 < len(looks) < 70_000
