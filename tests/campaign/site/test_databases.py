"""Choosing a database, and what holds on either."""

import socket
import sys
from urllib.parse import urlsplit

import pytest

from campaign.journal.models import Entry
from campaign.people.models import Seat
from rules.refusal import Refused
from tests.campaign.site.test_backups import NEWER
from tests.campaign.site.test_commands import failure
from tests.postgres.databases import database_for
from tests.server import ROOT, Server

WITHOUT_PSYCOPG = f"""
import sys
sys.path.insert(0, {str(ROOT)!r})
sys.modules["psycopg"] = sys.modules["psycopg_pool"] = None
from campaign.site import cli
cli.main()
"""


@pytest.mark.parametrize(
    ("url", "hint"),
    [
        ("mysql://me:hunter2@127.0.0.1/site", "must name PostgreSQL"),
        ("hunter2", "must name PostgreSQL"),
        ("postgres://me:hunter2@127.0.0.1", "names no database"),
        ("postgres://me:hunter2@127.0.0.1:port/site", "cannot be read"),
        ("postgres://me:hunter2@127.0.0.1/site?colour=red", "cannot be read"),
        ("postgres://me:a@hunter2@127.0.0.1/site", "percent-encode"),
        ("postgres://me:1/hunter2@127.0.0.1/site", "percent-encode"),
        ("postgres://me:hunter2%zz@127.0.0.1/site", "percent-encode"),
    ],
)
def test_a_bad_url_is_refused_without_its_password(tmp_path, url, hint):
    line = failure(Server(tmp_path, postgres=url).run("--port", "0"))
    assert hint in line
    assert "hunter2" not in line


@pytest.mark.parametrize("words", [("--port", "0"), ("migrate",), ("backup", "file")])
def test_a_database_that_cannot_be_reached_is_named_with_the_cause(tmp_path, words):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        port = deaf.getsockname()[1]
        line = failure(Server(tmp_path, postgres=f"postgres://me:hunter2@127.0.0.1:{port}/site").run(*words))
    assert f"port {port} failed: Connection refused" in line
    assert "hunter2" not in line


@pytest.mark.postgres
def test_a_database_that_does_not_exist_is_named(tmp_path):
    url = urlsplit(Server(tmp_path).postgres)._replace(path="/not_made").geturl()
    assert '"not_made" does not exist' in failure(Server(tmp_path, postgres=url).run("--port", "0"))


@pytest.mark.postgres
def test_a_database_that_cannot_hold_every_character_is_refused(tmp_path):
    url = database_for(tmp_path, "TEMPLATE template0 ENCODING 'LATIN1' LOCALE 'C'")
    assert "encoded as LATIN1" in failure(Server(tmp_path, postgres=url).run("--port", "0"))


@pytest.mark.sqlite
def test_without_the_extra_sqlite_serves_and_postgres_says_what_to_install(tmp_path):
    command = (sys.executable, "-c", WITHOUT_PSYCOPG)
    with Server(tmp_path, command=command) as site:
        assert site.sample()["campaign"] == 1
    wanting = Server(tmp_path, command=command, postgres="postgres://127.0.0.1/site")
    assert "'.[postgres]'" in failure(wanting.run("--port", "0"))


@pytest.mark.sqlite
def test_sqlite_is_served_by_one_process_however_a_second_is_asked_for(server, tmp_path):
    assert "Several workers need PostgreSQL" in failure(server.run("--port", "0", "--workers", "2"))
    assert "already serving" in failure(server.run("--port", "0"))
    same_file = Server(tmp_path, env={"DATABASE_URL": f"sqlite:///{server.database}"})
    assert "screens would miss them" in failure(same_file.run("--port", "0"))
    assert "Set DATABASE_URL" in failure(server.run("move-to-postgres"))


@pytest.mark.sqlite
def test_djangos_own_migrate_refuses_a_newer_releases_database(tmp_path):
    site = Server(tmp_path)
    site.sample()
    site.query(NEWER)
    assert "newer release" in failure(site.run("migrate"))


def test_both_databases_keep_key_order_long_texts_and_large_numbers(gm):
    payload = {"zebra": {"bb": 1, "a": 2.0}, "ant": "\0"}
    entry = Entry.objects.create(
        campaign=gm.campaign, seat=gm.seat, version=9, touched=9, payload=payload, kind="k" * 99
    )
    Seat.objects.update(epoch=2**40)
    entry.refresh_from_db()
    assert (repr(entry.payload), entry.kind, Seat.objects.get().epoch) == (repr(payload), "k" * 99, 2**40)


@pytest.mark.postgres
def test_a_nul_that_no_form_caught_is_refused_and_is_no_fault(gm):
    with pytest.raises(Refused, match="NUL"):
        Seat.objects.filter(name="a\0b").exists()
