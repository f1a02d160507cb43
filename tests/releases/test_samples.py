"""The oldest folders still open, whole, through the real commands.

Each holds a backup of a site with both sample tables, and the exports made from it.
`pre-0.1` lacks several of the first release's tables, so it puts the migrations to work.
"""

import json

import httpx
import pytest

from tests.campaign.archive.files import bring_in, file_of
from tests.releases.kept import FOLDERS, assert_holds, run, tables_in, unpack
from tests.server import Server

RELEASES = [each for each in FOLDERS if not (each / "site.json").exists()]


@pytest.mark.parametrize("release", RELEASES, ids=lambda each: each.name)
def test_a_releases_database_and_exports_open_whole(release, tmp_path):
    site, backup, fresh = Server(tmp_path), tmp_path / "backup", tmp_path / "fresh.tableside"

    run(site, "restore", unpack(release / "backup.gz", backup))
    links = []
    with site.commands() as command:
        for campaign_id, game in enumerate(("scum", "genesys"), 1):
            kept = release / f"{game}.tableside"
            made = json.loads(command("import", kept, "--gm", "morgan"))
            links.append(made["players"][0]["link"])
            for each in (campaign_id, made["campaign"]):
                command("export", each, fresh)
                assert_holds(tables_in(fresh.read_bytes()), tables_in(kept.read_bytes()))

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
    assert_holds(new["sheet"], old.pop("sheet"))
    assert all(new[name] == value for name, value in old.items() if name != "version")
