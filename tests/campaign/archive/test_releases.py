"""What each release stored still opens, whole, through the real commands.

A folder of `tests/releases` holds a backup of a site with both sample tables, and the exports made from it.
`pre-0.1` lacks several of the first release's tables, so it puts the migrations to work.
"""

import gzip
import json
from pathlib import Path

import httpx
import pytest

from tests.campaign.archive.files import bring_in, file_of, lines_of
from tests.server import Server

RELEASES = sorted((Path(__file__).parents[2] / "releases").iterdir())


def holds(new, old):
    """Later releases may add tables and fields."""
    rows = {}
    for name, row in lines_of(new)[1:-1]:
        rows.setdefault(name, []).append(row)
    return all(row.items() <= rows[name].pop(0).items() for name, row in lines_of(old)[1:-1])


@pytest.mark.parametrize("release", RELEASES, ids=lambda each: each.name)
def test_a_releases_database_and_exports_open_whole(release, tmp_path):
    site, backup, fresh = Server(tmp_path), tmp_path / "backup", tmp_path / "fresh.tableside"

    def run(*words):
        done = site.run(*map(str, words))
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    backup.write_bytes(gzip.decompress((release / "backup.gz").read_bytes()))
    run("restore", backup)
    links = []
    for campaign_id, game in enumerate(("scum", "genesys"), 1):
        kept = release / f"{game}.tableside"
        made = json.loads(run("import", kept, "--gm", "morgan"))
        links.append(made["players"][0]["link"])
        for each in (campaign_id, made["campaign"]):
            run("export", each, fresh)
            assert holds(fresh.read_bytes(), kept.read_bytes())

    with site, httpx.Client(base_url=site.url, follow_redirects=True) as browser:
        for link, name in zip(links, ("Juno Vale", "Tamsin Ash"), strict=True):
            browser.get(link)
            token = {"csrfmiddlewaretoken": browser.cookies["tableside_csrf"]}
            assert name in browser.post(link, data=token).text


@pytest.mark.parametrize("release", RELEASES, ids=lambda each: each.name)
@pytest.mark.parametrize("game_id", ["scum", "genesys"])
def test_a_releases_character_file_opens_whole(release, gm, game_id):
    kept = (release / f"{game_id}-character.json").read_bytes()
    bring_in(gm, kept)[1]()
    old, new = json.loads(kept), json.loads(file_of(gm, gm.seat.characters.get().id))
    assert old.pop("sheet").items() <= new["sheet"].items()
    assert all(new[name] == value for name, value in old.items() if name != "version")
