"""Exports, imports and backups at the real server, in their own processes."""

import gzip
import json
import re
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing as closed

import pytest

from campaign.plumbing.scratch import scratch_file
from campaign.storage.databases import LOG_BYTES
from tests.campaign.archive.files import lines_of, packed_from
from tests.campaign.helpers import PASSWORD
from tests.campaign.live.remote import sample_gm
from tests.server import ROOT, Server, wait_until


def sends(person, path, content, **headers):
    headers["X-CSRFToken"] = person.http.cookies["tableside_csrf"]
    return person.http.post(path, files={"file": content}, headers=headers)


def token_in(response):
    return re.search(r'name="token" value="(\w+)"', response.text)[1]


def padded(packed, count):
    header, *rows, _ = lines_of(packed)
    last = max(place for place, (table, _) in enumerate(rows) if table == "history")
    entry, version = rows[last][1], rows[0][1]["version"]
    more = [
        ["history", entry | {"id": entry["id"] + at, "version": version + at}] for at in range(1, count + 1)
    ]
    rows[last + 1 : last + 1] = more
    rows[0][1]["version"] += count
    return packed_from([header, *rows, {"rows": len(rows)}])


def test_an_export_and_a_preview_need_no_turn_at_the_database(server, gm):
    gm.submit("/sign-up/", username="Reader", password=PASSWORD)
    with server.database_locked():
        export = gm.http.get(gm.url("campaign-export"))
        assert "Content-Encoding" not in export.headers
        assert "Juno Vale" in sends(gm, "/import/", export.content).text


def test_an_export_is_of_one_moment_while_play_goes_on(gm):
    with ThreadPoolExecutor(1) as beside:
        export = beside.submit(gm.in_another_tab().http.get, gm.url("campaign-export"))
        while not export.done():
            gm.does("chat", text="Still playing")
    _, (_, campaign), *rows, _ = map(json.loads, gzip.decompress(export.result().content).splitlines())
    assert max(row["version"] for table, row in rows if table == "history") == campaign["version"]


def test_a_large_character_file_is_read_apart(gm):
    document = gm.http.get(gm.url("character-export", gm.newest("characters_character"))).json()
    content = json.dumps(document | {"name": "Padded"}).encode().ljust(300_000)
    preview = sends(gm, gm.url("character-import-preview"), content, **{"HX-Request": "true"})
    gm.does("character-import-land", token=token_in(preview), pick=0)
    assert "Padded" in gm.http.get(gm.url("party")).text


def test_others_play_through_an_import_and_a_crash_leaves_none_of_it(tmp_path, closing):
    server = closing.enter_context(Server(tmp_path))
    gm, other = sample_gm(server, closing), sample_gm(server, closing)
    gm.submit("/sign-up/", username="Importer", password=PASSWORD)
    token = token_in(sends(gm, "/import/", padded(gm.http.get(gm.url("campaign-export")).content, 8000)))

    def half_made():
        hidden = "SELECT id FROM people_campaign WHERE hidden_at IS NOT NULL"
        return server.query(f"SELECT count(*) FROM journal_entry WHERE campaign_id IN ({hidden})")[0][0]

    with ThreadPoolExecutor(1) as beside:
        beside.submit(gm.in_another_tab().post, "/import/", token=token)
        wait_until(half_made)
        other.does("chat", text="Not held up")
        assert gm.http.get("/import/progress/").json()["percent"] is not None
        server.kill()
    server.start()
    assert 0 < half_made() < 8000, "its process ends with the server's"
    assert len(set(re.findall(r"/t/\d+/", gm.http.get("/").text))) == 1
    server.stop()
    server.query(
        "UPDATE people_campaign SET hidden_at = '2020-01-01' WHERE hidden_at IS NOT NULL RETURNING id"
    )
    server.start()
    wait_until(lambda: server.query("SELECT count(*) FROM people_campaign") == [(2,)])
    assert "Traceback" not in server.log.read_text()


@pytest.mark.sqlite
def test_the_log_is_moved_into_the_database_as_it_grows(server, gm):
    gm.does("note-add", name="Long", kind="place")
    note, text = gm.newest("notes_note"), ""
    with closed(sqlite3.connect(server.database)) as held_open:  # or the last to close would do it
        held_open.execute("SELECT count(*) FROM sqlite_master").fetchall()
        for letter in "abcdefghijklmnopqrstuvwxyz":
            gm.does("note-text", note, value=(new := chr(0x4E00 + ord(letter)) * 99_000), base=text)
            text = new
        assert server.database.with_name("tableside.sqlite3-wal").stat().st_size < 2 * LOG_BYTES


def test_a_killed_backups_partial_file_goes_with_the_next_and_a_running_ones_stays(tmp_path):
    script = (
        "import pathlib, sys; from campaign.plumbing.scratch import scratch_file\n"
        "with scratch_file(pathlib.Path(sys.argv[1])): print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, tmp_path], cwd=ROOT, **pipes) as backup:
        backup.stdout.readline()
        with scratch_file(tmp_path):
            assert len(list(tmp_path.iterdir())) == 2
        backup.kill()
    with scratch_file(tmp_path):
        pass
    assert not list(tmp_path.iterdir())
