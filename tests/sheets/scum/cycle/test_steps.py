import pytest

from campaign.scum.models import Job
from sheets.scum.models import Consequence
from tests.cast import words
from tests.sheets.scum.cycle.job_taps import (
    current,
    faction,
    gain,
    home,
    new_job,
    purses,
    put,
    read,
    reckon,
    refusal,
    star,
    step,
    step_refusal,
    system,
    tap,
    work,
)
from tests.sheets.scum.play import card, gambits, give, item, lines, roll, start

pytestmark = pytest.mark.usefixtures("job")


def test_a_new_job_unticks_items_resets_gambits_and_asks_for_loads(gm, sam, juno, ship):
    gain(juno, "Lucky Charm", "Serendipitous")
    put(ship, gambits=0)
    put(item(juno, "Armor"), ticked=True)
    give(gm, juno, "harm")
    new_job(gm)
    assert (gambits(), item(juno, "Armor").ticked, Consequence.objects.get().state) == (4, False, "dismissed")
    step(gm, "step", value="load")
    assert "pick a load for Job 2" in sam.sees("sheet", juno.pk)
    tap(sam, "scum-load", juno.pk, value="normal")
    assert "Juno Ready" in gm.sees("jobs")


def test_engagement_is_rolled_once_a_job_even_from_a_builder_opened_earlier(gm, priya, juno):
    put(priya.seat, is_gm=True)
    late = start(priya, None, "engagement")
    roll(gm, None, "engagement", "2")
    assert "engagement is already done" in refusal(gm, "scum-start", what="engagement")
    assert "engagement is already done" in refusal(priya, "scum-roll", late.id, faces="6")
    assert read(juno, "next_position") == "desperate"
    new_job(gm)
    roll(gm, None, "engagement", "6")
    assert read(juno, "next_position") == "controlled"


def test_the_payoff_moves_factions_and_is_shared_by_hand_to_the_last_cred(gm, sam, juno, oke):
    friend, foe = faction(status=2), faction("The Combine")
    step(gm, "payoff", pleased=friend, pleased_by=2, angered=foe)
    assert (read(friend, "status"), read(foe, "status"), current().unshared) == (3, -1, 4)
    assert sam.post("job-share", current().id, character=oke.pk, into="cred").status_code == 403
    for _ in range(2):
        step(sam, "share", into="cred")
    assert "hold is full" in step_refusal(sam, "share", into="cred")
    step(sam, "share", character=juno, into="cred")
    step(sam, "share", character=juno, into="stash")
    assert (purses(), read(juno, "stash")) == ((4, 1, 0), 1)
    assert "all been shared" in step_refusal(sam, "share", character=juno, into="cred")


@pytest.mark.parametrize(
    ("features", "choices", "cred", "stashes"),
    [
        pytest.param([], {"payoff": 6}, (4, 2, 2), [0, 0], id="6"),
        pytest.param([], {"payoff": 13}, (4, 4, 4), [2, 1], id="more than the pockets hold"),
        pytest.param(["Vault"], {"payoff": 15}, (7, 4, 4), [1, 1], id="Vault"),
        pytest.param(["Cargo Eye"], {"payoff": 6, "perks": "0:Cargo Eye"}, (4, 3, 2), [0, 0], id="Cargo Eye"),
        pytest.param(["Cargo Eye"], {"payoff": 6}, (4, 2, 2), [0, 0], id="Cargo Eye on other work"),
    ],
)
def test_an_even_share_goes_to_a_stash_once_the_pocket_is_full(
    gm, juno, oke, features, choices, cred, stashes
):
    gain(juno, *features)
    reckon(gm, **choices)
    step(gm, "payoff")
    step(gm, "share-evenly")
    assert (purses(), [read(each, "stash") for each in (juno, oke)], current().unshared) == (cred, stashes, 0)


def test_cred_with_no_room_stays_on_the_table_and_can_still_pay_upkeep(gm, juno, ship):
    put(juno, cred=4, stash=39)
    step(gm, "payoff")
    step(gm, "share-evenly")
    assert "no room anywhere for the last 1 cred" in lines(gm)[-1]
    step(gm, "upkeep-pay", purse="crew")
    assert (purses(), read(juno, "stash"), current().unshared) == ((4, 4), 40, 0)


def test_a_new_job_shares_what_the_last_left_and_drops_an_unanswered_overindulgence(gm, sam, juno):
    step(gm, "payoff")
    step(gm, "downtime-start")
    binge = work(sam, juno, "vice", "3")
    new_job(gm)
    assert (purses(), read(binge, "overdone"), read(binge.job, "unshared")) == ((4, 2), False, 0)


def test_a_payoff_is_not_undone_from_under_its_sharing(gm, sam, juno):
    step(gm, "payoff")
    paid = gm.last_entry()
    step(sam, "share", character=juno, into="cred")
    assert "builds on this" in refusal(gm, "undo", paid.id)


def test_cred_moves_between_purses_and_none_is_made_or_lost(sam, juno, oke):
    put(juno, cred=3)
    for to, amount, after in (("ship", 1, (3, 2, 0)), (oke, 1, (3, 1, 1)), ("pocket", 3, (0, 4, 1))):
        tap(sam, "scum-cred-move", juno.pk, to=to, amount=amount)
        assert purses() == after
    assert "room for only 3 more" in refusal(sam, "scum-cred-move", juno.pk, to=oke, amount=4)
    assert "the ship has 0" in refusal(sam, "scum-cred-move", juno.pk, to="pocket", amount=1)
    assert "somewhere else" in refusal(sam, "scum-cred-move", juno.pk, to=juno, amount=1)
    tap(sam, "scum-cred-move", juno.pk, to="stash", amount=4)
    assert (purses(), read(juno, "stash")) == ((0, 0, 1), 4)


@pytest.mark.parametrize(("quality", "left"), [(2, 1), (3, 0)])
def test_upkeep_is_a_quarter_of_systems_and_quality_and_ends_a_run_of_skips(gm, ship, quality, left):
    put(ship, quality=quality, skipped=2)
    step(gm, "upkeep-pay")
    assert read(ship, "cred", "skipped") == (left, 0)


def test_upkeep_pooled_takes_from_the_ship_and_then_the_fullest_pockets(gm, juno, oke, ship):
    put(system("weapons"), rating=4)
    put(ship, quality=3, cred=1)
    put(oke, cred=1)
    assert "costs 3 cred, and the ship has 1" in step_refusal(gm, "upkeep-pay")
    assert "Oke has 1" in step_refusal(gm, "upkeep-pay", purse=oke)
    assert "the whole crew has 2" in step_refusal(gm, "upkeep-pay", purse="crew")
    put(juno, cred=4)
    step(gm, "upkeep-pay", purse="crew")
    assert purses() == (0, 2, 1)


def test_each_upkeep_skipped_in_a_row_rolls_one_more_die(gm, ship):
    results = [("3", "No harm done", 0), ("5 1", "A minor fault", 0), ("1 6 2", "Engines damaged", 1)]
    for faces, verdict, damage in results:
        step(gm, "upkeep-skip", faces=faces, system="engines")
        assert (card(gm)["verdict"], system("engines").damage) == (verdict, damage)
        new_job(gm)
    assert read(ship, "cred", "skipped") == (2, 3)


def test_a_skipped_upkeeps_6_finds_a_system_that_can_still_take_damage(gm, dice):
    put(system("hull"), damage=2)
    dice += [6, 2]
    step(gm, "upkeep-skip", system="hull")
    assert [system(kind).damage for kind in ("hull", "engines", "comms", "weapons")] == [2, 0, 1, 0]


@pytest.mark.parametrize(
    ("features", "choices", "heat"),
    [
        pytest.param([], {"exposure": "loud", "aggravations": "killing"}, 7, id="loud, with killing"),
        pytest.param(["Licensed"], {"exposure": "loud", "perks": "0:Licensed"}, 3, id="Licensed"),
        pytest.param(["Licensed"], {"exposure": "loud"}, 5, id="Licensed on other work"),
        pytest.param(["Licensed"], {"exposure": "unseen", "perks": "0:Licensed"}, 1, id="Licensed, unseen"),
        pytest.param(["Just Passing Through"], {"exposure": "loud"}, 4, id="Just Passing Through"),
    ],
)
def test_a_job_adds_its_heat_and_never_takes_any_away(gm, features, choices, heat):
    gain(None, *features)
    put(home(), heat=1)
    reckon(gm, **choices)
    step(gm, "heat")
    assert read(home(), "heat", "wanted") == (heat, 0)


@pytest.mark.parametrize(("carries", "heat"), [(0, 0), (1, 2)])
def test_heat_lands_where_the_job_was_and_at_8_raises_the_wanted_level(gm, sam, carries, heat):
    faction(status=-3)
    reach, start_point = star(heat=7, wanted=1), home()
    tap(gm, "scum-heat-carries", value=carries)
    step(gm, "plan", "system", value=reach)
    tap(sam, "scum-travel", value=start_point)
    step(gm, "heat")
    assert (read(reach, "heat", "wanted"), read(home(), "heat", "wanted")) == ((heat, 2), (0, 0))


_APPLIED = ("payoff", "upkeep-pay", "heat", "downtime-start", "downtime-end")


def test_a_step_that_is_returned_to_is_not_applied_twice(gm, juno):
    for name in _APPLIED:
        step(gm, name)
    for name in (*_APPLIED, "upkeep-skip"):
        step(gm, "step", value=name.split("-")[0])
        assert "already" in step_refusal(gm, name)
    assert (purses(), current().unshared, home().heat) == ((1, 0), 4, 2)


def test_a_step_that_is_skipped_applies_nothing_and_can_be_done_later(gm, ship):
    for name in ("engagement", "payoff", "upkeep", "heat", "entanglement", "downtime"):
        step(gm, "step", value=name)
    assert "has not started" in step_refusal(gm, "downtime-end")
    step(gm, "downtime-start")
    assert (read(ship, "cred", "skipped"), current().unshared, home().heat) == ((2, 0), 0, 0)
    step(gm, "heat")
    assert home().heat == 2


def test_a_step_that_is_undone_can_be_applied_differently(gm):
    step(gm, "heat")
    gm.undoes()
    reckon(gm, exposure="wild")
    step(gm, "heat")
    assert home().heat == 6


def test_a_tap_meant_for_the_last_job_does_not_land_on_the_next(gm, job):
    new_job(gm)
    for name in (*_APPLIED, "upkeep-skip", "share", "share-evenly", "entangle", "settle", "step"):
        assert "That job is over" in refusal(gm, f"job-{name}", job.id)
    for name, field in (("plan", "name"), ("choose", "payoff")):
        assert "That job is over" in refusal(gm, f"job-{name}", job.id, field, value=6)


def test_the_log_tells_each_past_job_and_pages_back_to_the_first(gm, sam, juno, job):
    for field, value in (("name", "The Glass Cargo"), ("plan", "transport"), ("detail", "By the rift")):
        step(sam, "plan", field, value=value)
    roll(gm, None, "engagement", "4")
    for name in _APPLIED[:-1]:
        step(gm, name)
    work(sam, juno, "project", "1 1", goal="Chart the rift")
    new_job(gm)
    told = (
        "Job 1: The Glass Cargo Home system Plan Transport: By the rift Engagement Started risky "
        "Payoff 4 cred Upkeep Paid 1 cred Heat +2 in Home system Downtime Juno: Long-Term Project"
    )
    assert told in sam.sees("jobs")
    Job.objects.bulk_create(Job(crew=job.crew, system=home(), number=number) for number in range(3, 12))
    page = sam.get("jobs")
    assert told not in words(page)
    assert "?before=2" in page.content.decode()
    assert told in sam.sees("job-log", before=2)
