import pytest

from campaign.live.subscribers import SEAT_GONE, Subscriber, next_events
from campaign.people.models import GAMES, Campaign
from sheets.genesys.models import Encounter
from tests.campaign.helpers import link_in
from tests.cast import Person, words

SECRETS = {"scum": "The cargo wakes up", "genesys": "real plan"}
both_games = pytest.mark.parametrize("game_id", GAMES)


@pytest.fixture
def gm(db, game_id):
    return Person(GAMES[game_id].make_sample().seats.get(is_creator=True))


@pytest.fixture
def link(gm):
    return link_in(gm.does("display-link"), "screen")


def watching(gm):
    campaign = Campaign.objects.get(id=gm.campaign.id)
    subscriber = Subscriber(campaign.table_screen_seat(), "", "display", campaign.version)
    return lambda: next_events(campaign.id, [subscriber], ())[0]


def test_it_shows_the_public_clocks_the_latest_roll_and_the_jobs_step(visitor, link):
    page = visitor.get(link)
    assert "Job 3: The Glass Cargo" in words(page)
    assert 'aria-current="step">Action' in page.text
    assert "Reach the gate" in words(page)
    assert "Partial success" in words(page)


@pytest.mark.parametrize("game_id", ["genesys"])
def test_it_shows_initiative_once_a_fight_is_under_way(gm, visitor, link):
    assert "Raiders" not in words(visitor.get(link))
    gm.does("genesys-open", Encounter.objects.get().id)
    assert "Behind the hatch · Roll initiative" in words(visitor.get(link))
    gm.does("genesys-initiative", skill="cool", everyone=1)
    page = visitor.get(link)
    assert ("Round 1" in words(page), page.text.count('aria-current="step"')) == (True, 1)


@both_games
def test_it_holds_no_secret_no_control_and_no_seat_even_in_a_gms_browser(gm, visitor, link, game_id):
    news = watching(gm)
    gm.does("chat", text=f"/secret {GAMES[game_id].example_pool} # is it a trap")
    gm.does("chat", text="Table talk")
    gm.does("clock-fill", gm.campaign.clocks.filter(audience="gm").first().id, value=2)
    sent = news().decode() + visitor.get(link).text + gm.client.get(link).text
    for absent in (SECRETS[game_id], "is it a trap", "Table talk", "hx-post", "hx-get", "/t/"):
        assert absent not in sent
    assert visitor.get(gm.url("party")).status_code == 403


def test_it_follows_a_tick_a_roll_and_an_undo(gm, link):
    news = watching(gm)
    gm.does("clock-fill", gm.campaign.clocks.first().id, value=1)
    assert b"1 of 8" in news()
    gm.does("chat", text="/roll 2d is it raining")
    assert b"is it raining" in news()
    gm.undoes()
    assert b"Thread the debris field" in news()


def test_the_link_can_be_shown_again_and_replacing_it_stops_its_screens(gm, visitor, link):
    news = watching(gm)
    assert link_in(gm.does("display-link"), "screen") == link
    assert news() != SEAT_GONE
    assert link_in(gm.does("display-link", replace=1), "screen") != link
    assert news() == SEAT_GONE
    assert [visitor.get(each).status_code for each in (link, f"{link}stream/")] == [404, 404]


def test_it_shows_one_revealed_note_when_a_gm_puts_it_up_and_never_its_secrets(gm, visitor, link):
    person, place, handout = gm.campaign.notes.all()
    assert "Reveal The convoy wreck first" in gm.is_refused("note-on-screen", place.id, value=1)
    assert "never once bribed" not in visitor.get(link).text
    gm.does("note-on-screen", person.id, value=1)
    page = visitor.get(link).text
    assert ("never once bribed" in page, "Her brother" in page) == (True, False)
    gm.does("note-on-screen", handout.id, value=1)
    page = visitor.get(link).text
    assert ("never once bribed" in page, "One crate" in page) == (False, True)
    gm.does("note-revealed", handout.id, value=0)
    assert "One crate" not in visitor.get(link).text


def test_two_gms_who_replace_the_same_link_are_shown_the_same_new_one(gm, link):
    old = link.split("/")[2]
    first, second = (link_in(gm.does("display-link", replace=1, link=old), "screen") for _ in range(2))
    assert link != first == second
