import copy

import pytest

from campaign.accounts.actions import create_campaign, join
from campaign.catching_up.unread import unread_by
from campaign.people.models import GAMES
from sheets.genesys.sheet.lookup import own_sheet
from tests.campaign.archive.files import exported, imported
from tests.cast import Person, words
from tests.sheets.genesys.encounters.table import add, begin, move_on, prepare


def news(person):
    return person.get("news").json()


def test_what_is_new_is_what_others_did_since_joining_that_the_seat_may_see(gm, add_clock):
    gm.does("chat", text="Before")
    noor = Person(join(gm.campaign, "Noor"))
    gm.does("chat", text="After")
    noor.does("chat", text="Her own")
    add_clock(secret=True)
    gm.does("campaign-name", value="An edit, which is not in the feed")
    assert news(noor)["count"] == 1
    assert 'data-count="1"' in noor.get("party").text


def test_the_place_is_the_seats_on_every_device_and_only_moves_on(gm, sam):
    phone = copy.copy(sam)
    gm.does("chat", text="One")
    one = gm.version()
    gm.does("chat", text="Two")
    sam.does("news-read", value=one)
    phone.does("news-read", value=1)
    assert (news(phone)["place"], news(phone)["count"], gm.version()) == (one, 1, one + 1)
    sam.does("news-read", value=10**9)
    gm.does("chat", text="Three")
    assert news(sam)["count"] == 1


def test_the_list_of_campaigns_counts_it_and_starts_with_what_waits(gm, sam):
    quiet, waiting = (Person(create_campaign(name, GAMES["scum"], "Morgan", gm.seat.user)) for name in "AZ")
    Person(join(waiting.campaign, "Noor")).does("chat", text="Psst", to="gm")
    listed = words(gm.client.get("/"))
    assert "Z Scum and Villainy · you are a GM A whisper 2 new The Long Way Round" in listed
    assert "you are a GM 1 new A Scum" in listed
    waiting.does("news-read", value=waiting.version())
    assert news(waiting)["waiting"] == news(quiet)["waiting"] == []


def test_a_job_waits_for_each_player_in_turn(gm, sam, priya, juno, oke):
    gm.does("scum-new-job")
    job = juno.character.campaign.scum_crew.job
    gm.does("job-step", job.id, value="load")
    gm.does("scum-consequence-give", juno.pk, kind="harm", level=1, text="Winded")
    priya.does("scum-start", character=oke.pk, what="rig")
    assert news(sam)["waiting"] == ["Juno faces a consequence", "Juno has a load to pick"]
    assert news(priya)["waiting"] == ["Oke has a load to pick"]
    assert news(gm)["waiting"] == ["Priya has a roll open"]


@pytest.mark.parametrize("game_id", ["genesys"])
def test_a_fight_waits_for_whoever_could_take_the_slot(gm, sam):
    sam.does("wizard-surprise")
    sam.does("wizard-finish")
    hero, encounter = own_sheet(sam.seat, sam.seat.characters.get().id), prepare(gm)
    gang = add(gm, encounter, "Gang", kind="minion", size=2)
    begin(gm, encounter, hero, gang)
    assert (news(sam)["waiting"], news(gm)["waiting"]) == (["Your turn"], [])
    assert f"Slot 1 of 2: the players ({hero.name})" in sam.sees("party")
    move_on(gm)
    assert (news(sam)["waiting"], news(gm)["waiting"]) == ([], ["Your turn"])


def test_an_imported_history_is_nobodys_news(gm, sam):
    sam.does("chat", text="Long ago")
    again = imported(exported(gm.campaign), gm.seat.user)
    assert [unread_by(each).entries for each in again.seats.all()] == [0, 0]
