import pytest

from tests.campaign.helpers import fresh, is_seated


@pytest.fixture
def second_gm(gm, priya):
    gm.does("seat-role", priya.seat.id, value=1)
    return priya


def test_a_removed_player_is_shut_out_and_their_character_stays(gm, sam, juno):
    gm.does("seat-removed", sam.seat.id, value=1)
    assert not is_seated(sam.client, gm.campaign)
    sam.is_refused("chat", text="Hello?")
    assert "Juno" in gm.sees("dashboard")


def test_a_removed_player_can_be_brought_back(gm, sam):
    gm.does("seat-removed", sam.seat.id, value=1)
    gm.does("seat-removed", sam.seat.id, value=0)
    assert is_seated(sam.client, gm.campaign)


def test_a_second_gm_sees_secrets_and_manages_players(second_gm, sam, add_clock):
    add_clock("The mole", secret=True)
    assert "The mole" in second_gm.sees("dashboard")
    second_gm.does("seat-removed", sam.seat.id, value=1)
    assert fresh(sam.seat).removed


def test_a_gm_made_a_player_loses_the_secrets(gm, second_gm, add_clock):
    add_clock("The mole", secret=True)
    gm.does("seat-role", second_gm.seat.id, value=0)
    assert second_gm.get("dashboard").status_code == 403
    assert "The mole" not in second_gm.get("history").text


@pytest.mark.parametrize(("route", "value"), [("seat-removed", 1), ("seat-role", 0), ("seat-link", "")])
def test_nobody_can_remove_demote_or_replace_the_creator(gm, second_gm, route, value):
    for person in (gm, second_gm):
        reason = "can make their own" if route == "seat-link" else "created this campaign"
        assert reason in person.is_refused(route, gm.seat.id, value=value)


def test_only_the_creator_renames_the_creator(gm, second_gm):
    second_gm.is_refused("seat-name", gm.seat.id, value="Nobody")
    gm.does("seat-name", gm.seat.id, value="Mo")
    assert fresh(gm.seat).name == "Mo"


def test_a_gm_who_steps_down_is_sent_to_a_players_page(second_gm):
    response = second_gm.does("seat-role", second_gm.seat.id, value=0, page="dashboard")
    assert response["HX-Redirect"] == second_gm.url("table")
    assert not response.content


def test_a_gm_who_leaves_is_sent_to_the_front_page(second_gm):
    assert second_gm.does("seat-removed", second_gm.seat.id, value=1)["HX-Redirect"] == "/"


def test_a_player_can_take_a_new_name_but_not_anothers(sam, priya):
    sam.is_refused("seat-name", sam.seat.id, value="PRIYA")
    sam.does("seat-name", sam.seat.id, value="Samira")
    assert fresh(sam.seat).name == "Samira"


def test_a_tab_cannot_claim_a_seat_that_its_browser_does_not_hold(gm, sam):
    sam.is_refused("chat", text="I am the GM", headers={"X-Seat": str(gm.seat.id)})
    assert sam.get("dashboard", seat=gm.seat.id).status_code == 403
