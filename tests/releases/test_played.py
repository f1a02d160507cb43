"""A site that was played with a release means the same today, lets its people in, and can be undone."""

import json
import re

import pytest
from django.test import Client

from campaign.people.models import User
from sheets.genesys.models import Sheet
from sheets.genesys.sheet.lookup import hero_of
from tests.campaign.archive.files import exported, imported, upload
from tests.cast import words
from tests.releases.kept import assert_holds, each_release, tables_in
from tests.releases.meaning import meaning
from tests.releases.replay import browser_with

pytestmark = each_release
both_games = pytest.mark.parametrize("game", ["scum", "genesys"])
SECRETS = ("The real buyer", "A tunnel runs beneath", "The informer talks", "does the patrol turn back")
PRIYAS = ("Priya's suspicions", "Owes the governor")


def browser_of(site, who):
    return browser_with(site["cookies"][who])


def home(site, game):
    return f"/t/{site['played'][game]['campaign']}"


def test_every_campaign_means_what_it_did(site):
    assert_holds({each: meaning(each) for each in site["campaigns"]}, site["campaigns"])


@both_games
@pytest.mark.parametrize("whose", ["", "-player"])
def test_an_export_opens_whole(release, site, game, whose):
    name = f"{game}{whose}.tableside"
    kept = (release.folder / name).read_bytes()
    copy = imported(kept, User.objects.get(username="Morgan"))
    assert_holds(meaning(copy.id), site["played"][game]["exports"][name])
    assert_holds(tables_in(exported(copy)), tables_in(kept))


@both_games
def test_the_upgraded_database_holds_every_row_of_its_export(release, site, game):
    today = browser_of(site, "Morgan").get(f"{home(site, game)}/export/").getvalue()
    assert_holds(tables_in(today), tables_in((release.folder / f"{game}.tableside").read_bytes()))


@both_games
@pytest.mark.parametrize("kind", ["character", "custom-character"])
def test_a_characters_file_opens_whole(release, site, game, kind):
    kept, sam = (release.folder / f"{game}-{kind}.json").read_bytes(), browser_of(site, "Sam")
    preview = sam.post(f"{home(site, game)}/characters/import/preview/", {"file": upload(kept)})
    token = re.search(r'name="token" value="(\w+)"', preview.text)[1]
    sheet = sam.post(f"{home(site, game)}/characters/import/land/", {"token": token, "pick": 0}).url
    assert_holds(
        json.loads(sam.get(f"{sheet}export/").getvalue()) | {"version": 0}, json.loads(kept) | {"version": 0}
    )


@both_games
def test_every_entry_can_be_undone_newest_first(site, game):
    table, gm = site["played"][game], browser_of(site, "Morgan")
    for entry in table["undoable"]:
        response = gm.post(f"{home(site, game)}/entries/{entry}/undo/")
        assert response.status_code == 200, (entry, words(response))
    assert_holds(meaning(table["campaign"]), table["with all undone"])
    assert gm.get(f"{home(site, game)}/dashboard/").status_code == 200


@both_games
def test_an_entry_that_may_have_rolled_unrecorded_dice_is_not_redone(release, site, game):
    if not release.name.startswith("0.1"):
        pytest.skip("later releases record their dice")
    gm, older = browser_of(site, "Morgan"), site["played"][game]["undoable"]
    for entry in older:
        gm.post(f"{home(site, game)}/entries/{entry}/undo/")
    answers = [gm.post(f"{home(site, game)}/entries/{entry}/redo/") for entry in older]
    assert {each.status_code for each in answers} == {422}
    assert any("before Tableside had Redo" in words(each) for each in answers)


@both_games
def test_the_whole_history_draws_and_secrets_are_still_kept(site, game):
    def read_by(who):
        browser, text = browser_of(site, who), ""
        characters = re.findall(
            r'href="([^"]+/characters/\d+/)"', browser.get(f"{home(site, game)}/characters/").text
        )
        notes = re.findall(r'href="([^"]+/notes/\d+/)"', browser.get(f"{home(site, game)}/notes/").text)
        paths = [*{*characters, *notes}, f"{home(site, game)}/history/"]
        for path in paths:
            response = browser.get(path)
            assert response.status_code == 200, path
            text += words(response)
            if "/history/" in path:
                paths += re.findall(r"/t/\d+/history/before/\d+/", response.text)[:1]
        return text

    gms, sams = read_by("Noor"), read_by("Sam")
    assert [each for each in (*SECRETS, *PRIYAS) if each not in gms] == []
    assert [each for each in (*SECRETS, *PRIYAS) if each in sams] == []
    assert all(each in sams for each in ("Noor joined", "is it a trap", "Berth 9"))


@pytest.mark.parametrize("kept_as", ["database", "export"])
def test_a_vehicle_that_was_only_a_target_keeps_its_numbers_and_can_be_driven(release, site, kept_as):
    campaign, gm = site["played"]["genesys"]["campaign"], browser_of(site, "Morgan")
    if kept_as == "export":
        kept = (release.folder / "genesys.tableside").read_bytes()
        campaign = imported(kept, User.objects.get(username="Morgan")).id
    barge = Sheet.objects.get(character__campaign=campaign, character__name="The barge")
    hero = hero_of(barge)
    numbers = (hero.soak.value, hero.wound_threshold.value, hero.strain_threshold.value, hero.silhouette)
    assert (numbers, [each.gear.name for each in hero.belongings]) == ((1, 12, 8, 3), ["Ram"])
    assert gm.post(f"/t/{campaign}/genesys/vehicles/{barge.pk}/set/speed/", {"value": 3}).status_code == 200
    assert "It moves 3 bands" in words(gm.get(f"/t/{campaign}/characters/{barge.pk}/"))


def test_passwords_still_sign_in(site):
    for name in site["accounts"]:
        browser = Client()
        page = browser.post("/sign-in/", {"username": name, "password": site["password"]}, follow=True)
        assert "The Bad Penny" in page.text


@both_games
def test_links_still_lead_to_their_table(site, game):
    table, newcomer, new_phone = site["played"][game], Client(), Client()
    name = site["campaigns"][str(table["campaign"])]["name"]
    assert name in newcomer.post(table["invite"], {"name": "Ravi"}, follow=True).text
    assert newcomer.get(f"{home(site, game)}/notes/").status_code == 200
    new_phone.post(table["links"]["Sam"])
    assert "is it a trap" in new_phone.get(f"{home(site, game)}/history/", {"kind": "roll"}).text
    assert "The harbour master" in Client().get(table["screen"]).text
