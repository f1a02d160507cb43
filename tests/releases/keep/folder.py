"""Playing the site, and writing its files."""

import gzip
import io
import json
import re
import shutil

from django.conf import settings
from django.db import connection
from django.test import override_settings

from campaign.archive import loading
from campaign.archive.reading import Archive
from campaign.people.models import User
from campaign.storage.backups import back_up
from campaign.storage.prepare import prepare_data
from tests import heavy_work
from tests.releases import commands
from tests.releases.keep import genesys, people, requests, scum
from tests.releases.keep.answers import answers
from tests.releases.keep.recording import Recorder
from tests.releases.keep.walked import Walked
from tests.releases.meaning import meaning
from tests.releases.replay import seeded_dice, taken_back
from tests.routes.table import TABLES
from tests.server import ROOT

_PLAIN_STATIC_FILES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
_COMMANDS = (
    *("", "serve", "sample", "odds", "backup", "restore", "move-to-postgres", "export", "import", "inspect"),
    *("pack", "createaccount", "changepassword", "newlink", "migrate", "check"),
)
# Each variable, with a value that is not its default.
_VARIABLES = {
    "TABLESIDE_DATA_DIR": "/srv/tableside",
    "TABLESIDE_URL": "https://table.example.org",
    "TABLESIDE_HOSTS": "one.example.org,two.example.org",
    "TABLESIDE_PROXIES": "10.0.0.2,172.17.0.0/16",
    "TABLESIDE_SIGN_UP": "closed",
    "DATABASE_URL": "sqlite:////srv/another.sqlite3",
    "TABLESIDE_POOL_SIZE": "3",
    "TABLESIDE_WRITES_PER_SECOND": "7",
    "TABLESIDE_THROTTLE": "off",
    "TABLESIDE_DISCORD_URL": "http://127.0.0.1:9",
    "TABLESIDE_DEBUG": "1",
}


def make(folder, scratch):
    folder.mkdir(parents=True, exist_ok=True)
    prepare_data()
    plainly = override_settings(ALLOWED_HOSTS=["testserver"], STORAGES=_PLAIN_STATIC_FILES, STATIC_ROOT=None)
    with plainly, heavy_work.in_this_process():
        with seeded_dice(1):
            browsers = people.open_browsers()
            plays = (scum.played, scum.just_begun, genesys.played, genesys.resting, genesys.rested)
            tables = [play(browsers) for play in plays]
            walked = [Walked(game, folder) for game in TABLES]
        for each in walked:
            browsers |= each.browsers
        played = [tables[0], tables[2]]
        cookies = {
            who: {name: each.value for name, each in one.cookies.items()} for who, one in browsers.items()
        }
        _keep_the_site(folder, scratch)
        site = {
            "password": people.PASSWORD,
            "accounts": people.ACCOUNTS,
            "cookies": cookies,
            "campaigns": {each.campaign.id: meaning(each.campaign.id) for each in (*tables, *walked)},
            "played": {each.game: _keep_a_table(folder, each) for each in played},
        }
        _write(folder / "site.json", site)
        _record(folder, cookies, tables, walked)
    _write(folder / "commands.json", _commands(folder))


def _write(path, value):
    path.write_text(json.dumps(value, ensure_ascii=False, indent=1) + "\n")


def _pack(source, target):
    target.write_bytes(gzip.compress(source.read_bytes(), mtime=0))


def _keep_the_site(folder, scratch):
    back_up(scratch / "backup")
    _pack(scratch / "backup", folder / "backup.gz")
    connection.close()  # as a server that stops does, which empties the log into the file
    _pack(settings.DATA_DIR / "tableside.sqlite3", folder / "database.gz")
    shutil.copyfile(settings.SECRET_KEY_FILE, folder / "secret-key")
    (folder / "picture.png").write_bytes(people.picture("olive").read())


def _keep_a_table(folder, table):
    game, gm, sam = table.game, table.gm, table.people["Sam"]
    exports = {}
    for name, person in ((f"{game}.tableside", gm), (f"{game}-player.tableside", sam)):
        packed = person.get("campaign-export").getvalue()
        (folder / name).write_bytes(packed)
        with taken_back():
            copy = loading.load(Archive(io.BytesIO(packed)), User.objects.get(username="Morgan"))
            exports[name] = meaning(copy.id)
    for name, key in (("character", "character"), ("custom-character", "custom")):
        (folder / f"{game}-{name}.json").write_bytes(gm.get("character-export", table.made[key]).getvalue())
    with taken_back():
        entries = table.campaign.entries.filter(undoable=True, undone=False).order_by("-version")
        standing = list(entries.values_list("id", flat=True))
        for entry in standing:
            gm.does("undo", entry)
        undone = meaning(table.campaign.id)
    return {
        "campaign": table.campaign.id,
        "invite": table.invite,
        "links": table.links,
        "screen": table.screen,
        "exports": exports,
        "undoable": standing,
        "with all undone": undone,
    }


def _record(folder, cookies, tables, walked):
    recorder = Recorder(folder, cookies)
    genesys_walked = next(each for each in walked if each.game == "genesys")
    answers(recorder, tables, genesys_walked)
    requests.routes(recorder, [*tables, *walked])
    requests.check_that_none_is_missing(recorder.cases)
    requests.fields_in_paths(recorder, tables, genesys_walked)
    requests.pages(recorder, tables)
    lines = (json.dumps(each, ensure_ascii=False) + "\n" for each in recorder.cases)
    (folder / "requests.jsonl").write_text("".join(lines))


def _commands(folder):
    documented = re.findall(r"^\| `([A-Z_]+)` \|", (ROOT / "docs/hosting.md").read_text(), re.MULTILINE)
    assert set(documented) == set(_VARIABLES), "list every variable of docs/hosting.md"
    listed = re.findall(r"^    ([a-z-]+)", commands.printed(ROOT, "--help"), re.MULTILINE)
    assert set(listed) <= set(_COMMANDS), "list every command"
    asked = ["odds scum 3 --json", "odds genesys yygpp --json"]
    asked += [f"inspect {each.name}" for each in sorted(folder.glob("*-character.json"))]
    return {
        "flags": {each: commands.flags_of(each) for each in _COMMANDS},
        "json": {each: json.loads(commands.printed(folder, *each.split())) for each in asked},
        "variables": _VARIABLES,
        "make": commands.make_targets(),
    }
