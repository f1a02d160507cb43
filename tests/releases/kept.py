"""The folders that releases left, and comparing what they hold with what today's code has."""

import gzip
import json
from functools import cached_property
from pathlib import Path

import pytest

from campaign.archive.tables import tables_of
from rules.genesys.upgrading import upgraded_choices, upgraded_plan, upgraded_talent
from tests.campaign.archive.files import lines_of

FOLDERS = sorted(each.parent for each in Path(__file__).parent.glob("*/backup.gz"))

# Stored data that a later release has reshaped, as "app.model" or "app.model.field". It is no longer compared
# as it was stored, so first make sure that `meaning.py` reads what it meant.
RESHAPED = frozenset()


class Release:
    """A folder that `tests.releases.keep` made."""

    def __init__(self, folder):
        self.folder, self.name = folder, folder.name

    @cached_property
    def site(self):
        return json.loads((self.folder / "site.json").read_bytes())

    @cached_property
    def commands(self):
        return json.loads((self.folder / "commands.json").read_bytes())

    @cached_property
    def cases(self):
        return [json.loads(line) for line in (self.folder / "requests.jsonl").read_bytes().splitlines()]


PLAYED = [Release(each) for each in FOLDERS if (each / "site.json").exists()]
each_release = pytest.mark.parametrize("release", PLAYED, ids=lambda each: each.name)


def unpack(packed, target):
    target.write_bytes(gzip.decompress(packed.read_bytes()))
    return target


def run(server, *words):
    done = server.run(*map(str, words))
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def _as_read_today(old, new):
    """Genesys upgrades some values as it reads them, and stores them so if it next saves them."""
    if old.keys() <= new.keys():
        return old
    if "optional" in old and "tier" in old:
        return upgraded_talent(old)
    return upgraded_plan(old) if old.keys() & {"parrying", "tough"} else upgraded_choices(old)


def differences(new, old, where=""):
    """Whatever `old` says that `new` does not. Later releases may add keys, at any depth."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in _as_read_today(old, new).items():
            if key in new:
                yield from differences(new[key], value, f"{where}/{key}")
            else:
                yield f"{where}/{key} is gone"
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for at, pair in enumerate(zip(new, old, strict=True)):
            yield from differences(*pair, f"{where}/{at}")
    elif new != old:
        yield f"{where} was {old!r:.200} and is {new!r:.200}"


def assert_holds(new, old):
    found = list(differences(new, old))
    assert not found, "\n".join(found)


def still_stored(label, values):
    return {name: value for name, value in values.items() if f"{label}.{name}" not in RESHAPED}


def tables_in(packed):
    """An export's rows, by model."""
    header, *rows, _ = lines_of(packed)
    labels = {each.name: each.model._meta.label_lower for each in tables_of(header["game"])}
    tables = {}
    for name, row in rows:
        label = labels.get(name, name)
        if label not in RESHAPED:
            tables.setdefault(label, []).append(still_stored(label, row))
    return tables
