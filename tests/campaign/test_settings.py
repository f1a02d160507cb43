from tests.campaign.helpers import fresh


def test_each_reading_switches_on_its_own(gm):
    for difference, reading in (("pool", "rulebook"), ("gambit", "rulebook"), ("pool", "quick")):
        gm.does("reading", difference, value=reading)
    assert fresh(gm.campaign).rulebook == ["gambit"]


def test_a_switch_can_be_undone(gm):
    gm.does("reading", "pool", value="rulebook")
    gm.undoes()
    assert fresh(gm.campaign).rulebook == []


def test_there_are_only_two_readings(gm):
    assert gm.is_refused("reading", "pool", value="house rule").startswith("Reading")


def test_the_campaign_can_be_renamed_but_not_to_nothing(gm):
    gm.does("campaign-name", value="Dust")
    gm.is_refused("campaign-name", value=" ")
    assert fresh(gm.campaign).name == "Dust"


def test_the_answer_to_an_undo_shows_the_campaign_as_it_now_is(gm):
    gm.does("campaign-name", value="Dust")
    assert "The Long Way Round" in gm.undoes().text
