import shutil
import sqlite3
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta

import pytest

from campaign.storage import backups, database_files, snapshots
from rules.refusal import Refused
from tests.campaign.live.remote import sample_gm
from tests.campaign.site.test_commands import failure
from tests.server import ROOT, Server, wait_until

pytestmark = pytest.mark.sqlite

NEWER = "INSERT INTO django_migrations (app, name, applied) VALUES ('people', '0999_future', '2040-01-01')"
NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def contents(path):
    with closing(sqlite3.connect(path)) as database:
        return [line for line in database.iterdump() if "tableside_secret_key" not in line]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    site = Server(tmp_path_factory.mktemp("played"))
    site.sample()
    return site


@pytest.fixture
def site(played, tmp_path, settings, monkeypatch):
    """A stopped site with one campaign, which this process's backups act on."""
    site = Server(tmp_path)
    shutil.copytree(played.data_dir, site.data_dir)
    settings.DATA_DIR, settings.SECRET_KEY_FILE = site.data_dir, site.data_dir / "secret-key"
    monkeypatch.setattr(database_files, "live_database", lambda: site.database)
    return site


@pytest.fixture
def backup(site):
    path = site.folder / "my backup é.sqlite3"
    backups.back_up(path)
    return path


def kept(site, kind):
    return sorted((site.data_dir / "snapshots").glob(f"{kind}-*"))


def test_a_backup_taken_amid_writes_restores_elsewhere_with_everyone_still_seated(server, tmp_path):
    path, elsewhere = tmp_path / "site.backup", Server(tmp_path)
    with ExitStack() as stack, ThreadPoolExecutor(1) as pool:
        gm = sample_gm(server, stack)
        gm.does("chat", text="Before the backup")
        backing_up = pool.submit(server.run, "backup", str(path))
        while not backing_up.done():
            gm.does("chat", text="Meanwhile")
        assert str(path) in backing_up.result().stdout
        assert list(tmp_path.iterdir()) == [path]
        assert stat.S_IMODE(path.stat().st_mode) == 0o600
        assert "Stop it before you restore" in failure(server.run("restore", str(path)))

        assert elsewhere.run("restore", str(path)).stdout.startswith("Restored ")
        assert contents(elsewhere.database) == contents(path)
        with elsewhere:
            gm.http.base_url = elsewhere.url
            gm.does("chat", text="Still seated")
            wait_until(lambda: kept(elsewhere, "daily"))
        assert elsewhere.query("SELECT 1 FROM journal_entry WHERE payload LIKE '%Before the backup%'")


def test_a_restore_keeps_what_it_replaces_and_that_can_be_restored(site, backup):
    original = contents(site.database)
    site.query("UPDATE people_campaign SET name = 'Played on'")
    later = contents(site.database)
    line = backups.restore(backup)
    (replaced,) = kept(site, "before-restore")
    assert str(replaced) in line
    assert contents(site.database) == original
    backups.restore(replaced)
    assert contents(site.database) == later
    assert len(kept(site, "before-restore")) == 2


def crash_after_renaming(site):
    """Leaves the change in the write-ahead log alone."""
    with closing(sqlite3.connect(site.database, isolation_level=None)) as database:
        database.execute("UPDATE people_campaign SET name = 'In the log'")
        files = {path: path.read_bytes() for path in site.data_dir.glob("tableside.sqlite3*")}
    for path, data in files.items():
        path.write_bytes(data)


def test_a_crashed_sites_log_is_kept_and_does_not_leak_into_the_restored_one(site, backup):
    crash_after_renaming(site)
    backups.restore(backup)
    assert contents(site.database) == contents(backup)
    assert sql(*kept(site, "before-restore"), "SELECT name FROM people_campaign") == [("In the log",)]


def test_a_copy_of_a_crashed_folder_restores_with_its_log(site, backup):
    crash_after_renaming(site)
    copied = shutil.copytree(site.data_dir, site.folder / "copied")
    backups.restore(backup)
    backups.restore(copied / "tableside.sqlite3")
    assert site.query("SELECT name FROM people_campaign") == [("In the log",)]


def scribble(path):
    data = path.read_bytes()
    middle = len(data) // 8192 * 4096
    path.write_bytes(data[:middle] + b"\xff" * 16384 + data[middle + 16384 :])


@pytest.mark.parametrize("damage", [scribble, lambda path: path.write_bytes(b"junk" * 999)])
def test_a_damaged_site_cannot_spoil_a_backup_and_is_mended_by_it(site, backup, damage):
    good = backup.read_bytes()
    damage(site.database)
    damaged = site.database.read_bytes()
    with pytest.raises(Refused, match="Cannot back up"):
        backups.back_up(backup)
    assert backup.read_bytes() == good
    backups.restore(backup)
    assert contents(site.database) == contents(backup)
    assert kept(site, "before-restore")[0].read_bytes() == damaged


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda path: path.unlink(), "no file"),
        (lambda path: path.write_bytes(b""), "is empty"),
        (lambda path: path.write_bytes(b"%PDF-1.7"), "not a Tableside backup"),
        (lambda path: path.write_bytes(b"\x1f\x8b"), "tableside import"),
        (lambda path: path.write_bytes(path.read_bytes()[:10]), "cut off"),
        (lambda path: path.write_bytes(path.read_bytes()[:-1]), "cut off"),
        (lambda path: path.write_bytes(path.read_bytes()[:40960]), "cut off"),
        (scribble, "is damaged"),
        (lambda path: sql(path, "DROP TABLE people_campaign"), "not a Tableside backup"),
        (lambda path: sql(path, NEWER), "newer release"),
    ],
)
def test_a_bad_backup_is_refused_with_its_cause_and_changes_nothing(site, backup, spoil, reason):
    before = {path: path.read_bytes() for path in site.data_dir.iterdir()}
    spoil(backup)
    with pytest.raises(Refused, match=reason):
        backups.restore(backup)
    assert {path: path.read_bytes() for path in site.data_dir.iterdir()} == before


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("data/tableside.sqlite3", "own files"),
        ("data/secret-key", "own files"),
        ("data", "not a file"),
        ("nowhere/backup", "No such file"),
    ],
)
def test_a_backup_refuses_a_bad_destination(site, name, reason):
    with pytest.raises(Refused, match=reason):
        backups.back_up(site.folder / name)


def test_a_site_with_no_database_has_nothing_to_back_up(site):
    site.database.unlink()
    with pytest.raises(Refused, match="nothing to back up"):
        backups.back_up(site.folder / "backup")


def test_daily_snapshots_are_one_a_day_and_rotate_apart_from_the_others(site):
    snapshots.take(snapshots.BEFORE_UPGRADE, NOON)
    for hours in range(0, 16 * 24, 6):
        snapshots.take_daily(NOON + timedelta(hours=hours))
    assert [path.name[6:14] for path in kept(site, "daily")] == [f"203001{day:02}" for day in range(4, 18)]
    assert len(kept(site, "before-upgrade")) == 1
    assert contents(kept(site, "daily")[-1]) == contents(site.database)


def test_a_damaged_database_is_logged_and_pushes_out_no_good_snapshot(site, caplog):
    first = snapshots.take(snapshots.DAILY, NOON)
    scribble(site.database)
    snapshots.take_daily(NOON + timedelta(days=1))
    assert list(first.parent.iterdir()) == [first]
    assert "snapshot could not be saved" in caplog.text


def test_a_database_from_a_newer_release_is_refused_at_start_and_left_alone(site):
    site.query(NEWER)
    before = contents(site.database)
    assert "newer release" in failure(site.run("--port", "0"))
    assert contents(site.database) == before


FAULTY_RELEASE = """
import sys
sys.path[:0] = [{root!r}, "."]
from campaign.site import cli, settings
settings.INSTALLED_APPS.append("faulty")
cli.main()
"""
MIGRATION = """
from django.db import migrations
class Migration(migrations.Migration):
    dependencies = {after!r}
    operations = [migrations.RunSQL({statement!r})]
"""


def test_an_upgrade_that_fails_midway_leaves_the_data_as_the_old_release_had_it(site):
    folder = site.folder / "faulty" / "migrations"
    folder.mkdir(parents=True)
    (folder / "__init__.py").touch()
    (folder / "0001.py").write_text(MIGRATION.format(after=[], statement="DELETE FROM journal_rowchange"))
    (folder / "0002.py").write_text(MIGRATION.format(after=[("faulty", "0001")], statement="DROP TABLE gone"))
    before = contents(site.database)
    faulty = Server(site.folder, command=(sys.executable, "-c", FAULTY_RELEASE.format(root=str(ROOT))))
    assert "no such table: gone. Your data is unchanged" in failure(faulty.run("--port", "0"))
    assert contents(site.database) == before
    assert contents(*kept(site, "before-upgrade")) == before
    assert site.sample()["campaign"] == 2
