"""Moving, backing up, restoring and upgrading a site on PostgreSQL."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from io import BytesIO

import pytest
from PIL import Image

from tests.campaign.live.remote import sample_gm
from tests.campaign.site.test_backups import FAULTY_RELEASE, MIGRATION, NEWER, kept, sql
from tests.campaign.site.test_commands import failure
from tests.postgres.hosts import at, host
from tests.server import ROOT, Server, wait_until

pytestmark = pytest.mark.postgres

TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = 'public' ORDER BY 1"
SCHEMA = (
    "SELECT table_name, column_name, data_type, is_nullable, is_identity FROM information_schema.columns "
    "WHERE table_schema = 'public' ORDER BY 1, 2",
    "SELECT conrelid::regclass::text, pg_get_constraintdef(oid) FROM pg_constraint "
    "WHERE connamespace = 'public'::regnamespace ORDER BY 1, 2",
    "SELECT tablename, indexdef LIKE '%UNIQUE%', split_part(indexdef, ' USING ', 2) FROM pg_indexes "
    "WHERE schemaname = 'public' ORDER BY 1, 2, 3",
)


def run(site, *words):
    done = site.run(*map(str, words))
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def everything(site):
    return {name: site.query(f"SELECT t::text FROM {name} t ORDER BY 1") for (name,) in site.query(TABLES)}


def in_file(path):
    """Every row, and each table's last id, whatever the order of the columns."""
    found = {"ids": sql(path, "SELECT name, seq FROM sqlite_sequence WHERE seq > 0 ORDER BY 1")}
    for (table,) in sql(
        path, "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    ):
        columns = sorted(
            f'"{name}"' for (name,) in sql(path, f"SELECT name FROM pragma_table_info('{table}')")
        )
        found[table] = sorted(sql(path, f"SELECT {', '.join(columns)} FROM {table}"), key=repr)
    return found


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A stopped SQLite site with both games, and its GM's browser, which has just added a clock."""
    with ExitStack() as closing:
        with Server(tmp_path_factory.mktemp("played"), postgres="") as site:
            site.sample("genesys")
            gm, picture = sample_gm(site, closing), BytesIO()
            Image.new("RGB", (40, 40), "teal").save(picture, "PNG")
            uploaded = gm.http.post(
                gm.url("character-portrait", gm.newest("characters_character")),
                files={"portrait": ("me.png", picture.getvalue())},
                headers={"X-CSRFToken": gm.http.cookies["tableside_csrf"]},
            )
            assert uploaded.status_code == 200
            gm.does("clock-add", name="Zoë's 🎲", segments=4, kind="progress")
            gm.refused_move = Server(site.folder).run("move-to-postgres")
        site.query("UPDATE sqlite_sequence SET seq = 500 WHERE name = 'clocks_clock'")  # as after deletions
        gm.backup = site.folder / "backup"
        run(site, "backup", gm.backup)
        yield gm


@pytest.fixture
def site(played, tmp_path):
    """A stopped PostgreSQL site."""
    site = Server(tmp_path)
    run(site, "restore", played.backup)
    return site


def test_a_site_moves_whole_comes_back_the_same_and_plays_on(played, tmp_path):
    assert "Stop it before you move the site" in failure(played.refused_move)
    moved = Server(played.server.folder)
    assert "Moved 2 campaigns" in run(moved, "move-to-postgres")
    assert "already has campaigns" in failure(moved.run("move-to-postgres"))
    run(moved, "backup", tmp_path / "back")
    assert in_file(tmp_path / "back") == in_file(played.backup)
    back = host(tmp_path / "sqlite", postgres="")
    run(back, "restore", tmp_path / "back")
    assert back.sample()["campaign"] == 3

    with host(tmp_path / "another", postgres=moved.postgres) as another:
        gm = at(another, played)  # still seated, though this folder never had the key
        clock = gm.newest("clocks_clock")
        gm.does("undo", gm.newest("journal_entry"))
        assert not another.query("SELECT 1 FROM clocks_clock WHERE id = ? AND NOT deleted", clock)
        gm.does("clock-add", name="After the move", segments=4, kind="progress")
        assert gm.newest("clocks_clock") == 501
        wait_until(lambda: kept(another, "daily"))


def test_a_restored_database_has_the_tables_that_migrating_makes(site, tmp_path):
    """A restore builds them from the models, so it would miss whatever a migration made with plain SQL."""
    migrated = host(tmp_path / "migrated")
    migrated.sample()
    for question in SCHEMA:
        assert site.query(question) == migrated.query(question)


def test_a_backup_amid_writes_is_of_one_moment_and_a_restore_keeps_what_it_replaces(site, played, tmp_path):
    path = tmp_path / "amid"
    with site, ThreadPoolExecutor(1) as pool:
        gm = at(site, played)
        backing_up = pool.submit(run, site, "backup", path)
        while not backing_up.done():
            gm.does("chat", text="Meanwhile")
        backing_up.result()
        elsewhere = host(tmp_path / "elsewhere", postgres=site.postgres)
        assert "Stop it on every host before you restore" in failure(elsewhere.run("restore", str(path)))
    latest = f"SELECT max(version) FROM journal_entry WHERE campaign_id = {gm.campaign_id}"
    assert sql(path, latest) == sql(path, f"SELECT version FROM people_campaign WHERE id = {gm.campaign_id}")

    site.query("CREATE TABLE not_ours AS SELECT 1")
    before = everything(site)
    run(site, "restore", played.backup)
    assert everything(site) != before
    run(site, "restore", *kept(site, "before-restore"))
    assert everything(site) == before


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("UPDATE people_seat SET name = 'a' || char(0) || 'b'", "people_seat cannot be copied"),
        ("UPDATE journal_entry SET seat_id = 999", "foreign key"),
    ],
)
def test_a_copy_that_fails_late_leaves_the_database_as_it_was(site, played, tmp_path, fault, reason):
    before, faulty = everything(site), tmp_path / "faulty"
    faulty.write_bytes(played.backup.read_bytes())
    sql(faulty, fault)
    assert reason in failure(site.run("restore", str(faulty)))
    assert everything(site) == before


def test_a_newer_releases_database_is_refused_by_every_command_and_left_alone(site, played):
    site.query(NEWER)
    before = everything(site)
    for words in (["--port", "0"], ["migrate"], ["restore", played.backup], ["backup", site.folder / "new"]):
        assert "newer release" in failure(site.run(*map(str, words)))
    assert everything(site) == before


def test_an_upgrade_is_whole_or_nothing_and_waits_for_the_old_release_to_stop(site, played):
    folder = site.folder / "faulty" / "migrations"
    folder.mkdir(parents=True)
    (folder / "__init__.py").touch()
    first = MIGRATION.format(after=[], statement="UPDATE journal_entry SET amends_id = id")
    (folder / "0001.py").write_text(first)
    (folder / "0002.py").write_text(MIGRATION.format(after=[("faulty", "0001")], statement="DROP TABLE gone"))
    newer = Server(site.folder, command=(sys.executable, "-c", FAULTY_RELEASE.format(root=str(ROOT))))
    with site:
        assert "Stop it on every host before you upgrade" in failure(newer.run("--port", "0"))
    before = everything(site)
    assert '"gone" does not exist. Your data is unchanged' in failure(newer.run("--port", "0"))
    assert everything(site) == before
    assert in_file(*kept(site, "before-upgrade"))["journal_entry"] == in_file(played.backup)["journal_entry"]

    alter = "ALTER TABLE journal_entry ADD extra int"
    (folder / "0002.py").write_text(MIGRATION.format(after=[("faulty", "0001")], statement=alter))
    assert json.loads(run(newer, "sample", "scum"))["campaign"] == 3
    assert site.query("SELECT count(extra) FROM journal_entry") == [(0,)]
