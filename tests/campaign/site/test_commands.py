import json
import socket
import sqlite3
import stat
from contextlib import closing
from subprocess import CompletedProcess

import httpx
import pytest
from django.core.management import call_command

from campaign.site.cli import main
from tests.server import Server, first_site


@pytest.fixture
def site(tmp_path):
    """A data folder that no server has run in."""
    return Server(tmp_path, fresh=True)


@pytest.fixture
def tableside(monkeypatch, capsys):
    """Runs a command that needs no data, in this process, and gives what it printed."""

    def run(*words):
        monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")  # restored afterwards
        monkeypatch.setattr("sys.argv", ["tableside", *words])
        main()
        return capsys.readouterr().out

    return run


def failure(result):
    assert result.returncode != 0
    assert result.stdout == ""
    (line,) = result.stderr.splitlines()
    assert line.startswith("tableside: ")
    return line


@pytest.mark.parametrize(
    ("pool", "odds"),
    [
        ("3", {"bad": "1/8", "partial": "49/108", "full": "25/72", "critical": "2/27"}),
        ("1d", {"bad": "1/2", "partial": "1/3", "full": "1/6", "critical": "0"}),
        ("0", {"bad": "3/4", "partial": "2/9", "full": "1/36", "critical": "0"}),
    ],
)
def test_odds_are_exact_fractions(tableside, pool, odds):
    assert json.loads(tableside("odds", "scum", pool, "--json")) == odds


def test_odds_for_people_have_percentages_and_need_no_data_folder(site):
    assert site.run("odds", "Scum", "3").stdout.splitlines()[0].split() == ["bad", "12.5%", "1/8"]
    assert not site.data_dir.exists()


def test_the_sample_prints_personal_links_that_work_on_a_running_server(server):
    sample = server.sample()
    assert set(sample) == {"campaign", "gm", "players"}
    player = sample["players"][0]
    for link, page in ((sample["gm"], "dashboard"), (player["link"], "characters")):
        with httpx.Client(base_url=server.url, follow_redirects=True, trust_env=False) as browser:
            browser.get(link)
            landed = browser.post(link, headers={"X-CSRFToken": browser.cookies["tableside_csrf"]})
        assert landed.status_code == 200
        assert landed.url.path.startswith(f"/t/{sample['campaign']}/{page}/")


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        ("odds scum many", "many"),
        ("odds scum 41", "40"),
        ("odds chess 3", "scum"),
        ("sample chess", "scum"),
        ("odds scum", "pool"),
        ("dance", "dance"),
        ("--port 70000", "65535"),
        ("--workers 0", "1 to 64"),
    ],
)
def test_a_bad_command_fails_with_one_clear_line(tableside, capsys, words, hint):
    with pytest.raises(SystemExit) as stopped:
        tableside(*words.split())
    code, printed = stopped.value.code, capsys.readouterr()
    said = (
        printed.err + code if isinstance(code, str) else printed.err
    )  # Python prints a text, and exits with 1
    assert hint in failure(CompletedProcess(words, code, printed.out, said))


def test_a_bad_command_says_nothing_more_from_a_cold_start(site):
    assert "scum" in failure(site.run("sample", "chess"))


def test_a_port_in_use_is_named(site):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"Port {port} is in use" in failure(site.run("--port", port))


def test_a_data_folder_that_cannot_be_made_is_named_with_the_way_out(site):
    site.data_dir.write_text("A file is in the way, which stops even root.")
    line = failure(site.run("--port", "0"))
    assert str(site.data_dir) in line
    assert "TABLESIDE_DATA_DIR" in line


@pytest.mark.sqlite
def test_a_corrupt_database_is_named_and_left_alone(site):
    site.data_dir.mkdir()
    database, junk = site.data_dir / "tableside.sqlite3", b"not a database " * 100
    database.write_bytes(junk)
    assert str(database) in failure(site.run("--port", "0"))
    assert database.read_bytes() == junk


def test_the_data_folder_is_private():
    assert stat.S_IMODE(first_site().data_dir.stat().st_mode) == 0o700


@pytest.mark.sqlite
def test_the_keys_file_is_private(server):
    assert stat.S_IMODE((server.data_dir / "secret-key").stat().st_mode) == 0o600


@pytest.mark.sqlite
def test_a_snapshot_is_taken_before_a_migration_and_only_then(site):
    site.sample()
    assert not (site.data_dir / "snapshots").exists()
    assert site.run("migrate", "sessions", "zero").returncode == 0
    site.sample()
    by_hand, snapshot = sorted((site.data_dir / "snapshots").iterdir())
    sessions = "SELECT count(*) FROM sqlite_master WHERE name = 'django_session'"
    with closing(sqlite3.connect(by_hand)) as first:
        assert first.execute(sessions).fetchall() == [(1,)]
    with closing(sqlite3.connect(snapshot)) as old:
        assert old.execute("SELECT count(*) FROM people_campaign").fetchall() == [(1,)]
        assert old.execute(sessions).fetchall() == [(0,)]
    assert site.query(sessions) == [(1,)]


def test_no_migration_is_missing(db, capsys):
    call_command("makemigrations", check=True, dry_run=True)
    assert "No changes" in capsys.readouterr().out
