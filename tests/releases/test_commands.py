"""Each release's commands, flags, variables and make targets, and its data folder under the real server."""

import json
import shutil
import sqlite3
import subprocess
from contextlib import closing

import httpx
import pytest

from tests.releases import commands
from tests.releases.kept import assert_holds, each_release, run, tables_in, unpack
from tests.server import Server, environment

pytestmark = each_release


def test_every_command_has_its_flags(release):
    kept = release.commands["flags"]
    lost = {command: set(flags) - set(commands.flags_of(command)) for command, flags in kept.items()}
    assert not any(lost.values()), lost


def test_commands_print_the_same_json(release):
    kept = release.commands["json"]
    assert_holds({each: json.loads(commands.printed(release.folder, *each.split())) for each in kept}, kept)


def test_every_variable_still_changes_the_settings(release):
    usual = {"DATABASE_URL": "postgres://tableside@127.0.0.1/tableside"}  # nothing connects to it
    assert commands.settings_under(usual) == commands.settings_under(usual)
    for name, value in release.commands["variables"].items():
        assert commands.settings_under(usual | {name: value}) != commands.settings_under(usual), name


def test_every_make_target_takes_its_variables(release):
    today = commands.make_targets()
    for target, variables in release.commands["make"].items():
        assert set(variables) <= set(today[target]), target


def _left_by(release, server):
    """The data folder as the release left it, but for sign-ins that would lapse as the release ages."""
    server.data_dir.mkdir(0o700)
    shutil.copyfile(release.folder / "secret-key", server.data_dir / "secret-key")
    with (
        closing(sqlite3.connect(unpack(release.folder / "database.gz", server.database))) as database,
        database,
    ):
        database.execute("UPDATE django_session SET expire_date = datetime('now', '+1 day')")


def test_the_server_starts_on_the_data_folder_and_its_browsers_play_on(release, tmp_path):
    server, site = Server(tmp_path, "--host", "127.0.0.1", "--workers", "1"), release.site
    _left_by(release, server)
    if server.postgres:
        run(server, "move-to-postgres")
    with server:
        for game, table in site["played"].items():
            fresh = tmp_path / f"{game}.tableside"
            run(server, "export", table["campaign"], fresh)
            assert_holds(tables_in(fresh.read_bytes()), tables_in((release.folder / fresh.name).read_bytes()))
            for who in ("Morgan", "Sam"):
                cookies = site["cookies"][who]
                with httpx.Client(
                    base_url=f"{server.url}/t/{table['campaign']}/", cookies=cookies
                ) as browser:
                    token = {"X-CSRFToken": cookies["tableside_csrf"]}
                    assert browser.post("chat/", data={"text": f"{who} is back"}, headers=token).is_success
                    assert f"{who} is back" in browser.get("history/").text


@pytest.mark.sqlite
def test_the_sites_commands_work_on_its_data(release, tmp_path):
    server = Server(tmp_path)
    _left_by(release, server)
    run(server, "backup", tmp_path / "backup")
    assert (tmp_path / "backup").stat().st_size
    for words in (("createaccount", "Ravi"), ("changepassword", "Morgan")):
        options = {"env": environment(server.data_dir), "capture_output": True, "text": True}
        done = subprocess.run([*server.command, *words], input="the short way home\n", **options)
        assert (done.returncode, done.stderr) == (0, "")
    for words in (("sample", "scum"), ("import", release.folder / "genesys.tableside", "--gm", "Ravi")):
        made = json.loads(run(server, *words))
        assert made.keys() >= {"campaign", "gm", "players"}
        assert made["players"][0].keys() >= {"name", "link"}
