"""Starting and ending a session from the dashboard."""

import pytest

from tests.cast import words
from tests.sheets.genesys.play.taps import mark, passes, points, refused, roll, tap, vitals
from tests.sheets.scum.play import fresh


def buttons(page):
    names = ("Start session 1", "End session 1", "Recap of session 1", "Start session 2")
    return [name for name in names if name in page]


def test_the_dashboard_offers_the_start_then_the_end_then_the_recap(gm):
    def live(route, **data):
        return words(gm.does(route, page="dashboard", headers={"X-Since": str(gm.version())}, **data))

    assert buttons(gm.sees("dashboard")) == ["Start session 1"]
    assert buttons(live("genesys-time", value="session")) == ["End session 1"]
    assert buttons(live("genesys-session-end")) == ["Recap of session 1", "Start session 2"]


def test_ending_awards_xp_to_those_ticked_and_one_undo_takes_it_all_back(gm, sam, tamsin, idris):
    passes(gm, "session")
    before = fresh(tamsin).xp, fresh(idris).xp
    tap(gm, "session-end", amount=15, character=[tamsin.pk])
    assert (fresh(tamsin).xp, fresh(idris).xp) == (before[0] + 15, before[1])
    assert "Session 1 ends" in sam.sees("party")
    gm.undoes()
    assert (fresh(tamsin).xp, buttons(gm.sees("dashboard"))) == (before[0], ["End session 1"])


def test_it_is_the_next_start_that_resets_points_and_abilities(gm, priya, idris):
    passes(gm, "session")
    mark(gm, idris, wounds=2, strain=3)
    roll(priya, idris, "charm", power=1)
    tap(gm, "session-end", amount=0)
    assert (points(), "Used this session" in priya.sees("sheet", idris.pk)) == ((0, 2), True)
    passes(gm, "session")
    assert (points(), "Used this session" in priya.sees("sheet", idris.pk)) == ((1, 1), False)
    assert vitals(idris) == (2, 3)


def test_only_a_gm_ends_a_session_and_only_once(gm, sam, tamsin):
    award = {"amount": 20, "character": tamsin}
    assert "No session" in refused(gm, "session-end", **award)
    passes(gm, "session")
    refused(sam, "session-end", **award)
    assert [each.get("genesys-session-ending").status_code for each in (gm, sam)] == [200, 403]
    tap(gm, "session-end", **award)
    assert "No session" in refused(gm, "session-end", **award)


@pytest.mark.parametrize(("amount", "ticked"), [(-5, True), ("lots", True), (1001, True), (20, False)])
def test_an_award_that_makes_no_sense_leaves_the_session_open(gm, tamsin, amount, ticked):
    passes(gm, "session")
    refused(gm, "session-end", amount=amount, character=[tamsin.pk] * ticked)
    assert buttons(gm.sees("dashboard")) == ["End session 1"]


def test_a_start_cannot_be_undone_under_its_end(gm):
    passes(gm, "session")
    started = gm.last_entry()
    tap(gm, "session-end")
    assert "Session 1 ends" in gm.is_refused("undo", started.id)
