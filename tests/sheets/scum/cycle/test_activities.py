import re

import pytest

from campaign.scum.models import Asset
from tests.sheets.scum.cycle.job_taps import (
    activity_refusal,
    do,
    faction,
    gain,
    home,
    prepare,
    purses,
    put,
    read,
    refusal,
    scar,
    star,
    step,
    system,
    tap,
    work,
    wound,
)
from tests.sheets.scum.play import add_clock, harms, lines

pytestmark = pytest.mark.usefixtures("downtime")


def assets():
    return list(Asset.objects.values_list("name", "quality", "count"))


@pytest.mark.parametrize(("faces", "quality"), [("3 1", 1), ("5 2", 2), ("6 1", 3), ("6 6", 4)])
def test_acquire_asset_rolls_crew_quality_for_an_asset_near_it(sam, juno, ship, faces, quality):
    put(ship, quality=2)
    work(sam, juno, "acquire", faces, goal="A tug")
    assert assets() == [("A tug", quality, 1)]


def test_craft_rolls_rig_or_hack_and_each_cred_adds_quality_even_past_a_critical(priya, oke):
    put(oke, cred=2)
    draft = prepare(priya, oke, "craft")
    assert "Rig or Hack" in refusal(priya, "scum-choose", draft.id, "action", value="sway")
    assert "Say what it is" in refusal(priya, "scum-roll", draft.id, faces="6 6")
    crafted = work(priya, oke, "craft", "6 6", goal="A decoy")
    assert assets() == [("A decoy", 2, 1)]
    tap(priya, "scum-raise", crafted.id)
    tap(priya, "scum-raise", crafted.id, purse="ship")
    assert (assets(), purses()) == ([("A decoy", 4, 1)], (1, 1))


@pytest.mark.parametrize(
    ("stress", "face", "left", "overdone"), [(6, "4", 2, False), (4, "4", 0, False), (3, "4", 0, True)]
)
def test_indulge_vice_clears_the_die_of_the_lowest_attribute(sam, juno, stress, face, left, overdone):
    put(juno, stress=stress)
    assert work(sam, juno, "vice", face).overdone is overdone
    assert read(juno, "stress") == left


def test_indulge_vice_is_no_way_round_a_trauma_that_is_due(sam, juno):
    put(juno, stress=9)
    assert "trauma" in activity_refusal(sam, juno, "vice")


@pytest.mark.parametrize(
    ("price", "stash", "debt", "heat", "away"),
    [
        pytest.param("stash", 1, 0, 0, False, id="Rash Action, from the stash"),
        pytest.param("debt", 5, 2, 0, False, id="Rash Action, as debt"),
        pytest.param("heat", 5, 0, 2, False, id="Big Talk"),
        pytest.param("lost", 5, 0, 0, True, id="Lost"),
        pytest.param("dismiss", 5, 0, 0, False, id="dismissed"),
    ],
)
def test_overindulgence_has_its_price_once(sam, juno, ship, price, stash, debt, heat, away):
    put(juno, stash=5)
    wound(juno, Shot=3)
    binge = work(sam, juno, "vice", "1")
    tap(sam, "scum-excess-pay", binge.id, value=price)
    assert (read(juno, "stash", "away"), read(ship, "debt"), home().heat) == ((stash, away), debt, heat)
    assert harms(juno) == ([] if away else [(3, "Shot")])
    assert "already been settled" in refusal(sam, "scum-excess-pay", binge.id, value="heat")


def test_a_price_that_cannot_be_paid_leaves_the_overindulgence_waiting(sam, priya, juno, ship):
    put(juno, stash=3)
    put(ship, debt=7)
    binge = work(sam, juno, "vice", "1")
    assert "takes 4 stash, and Juno has 3" in refusal(sam, "scum-excess-pay", binge.id, value="stash")
    assert "no higher than 8" in refusal(sam, "scum-excess-pay", binge.id, value="debt")
    assert priya.post("scum-excess-pay", binge.id, value="dismiss").status_code == 403
    assert read(binge, "overdone")


@pytest.mark.parametrize(("stash", "debt", "barred"), [(4, 6, []), (4, 7, ["credit"]), (3, 6, ["savings"])])
def test_a_price_that_cannot_be_paid_is_not_on_offer(sam, juno, ship, stash, debt, barred):
    put(juno, stash=stash)
    put(ship, debt=debt)
    offer = sam.get("scum-excess", work(sam, juno, "vice", "1").id).text
    assert f"debt is {debt} of 8" in offer
    assert re.findall(r"disabled> *<b>Rash Action, \w+ (\w+)", offer) == barred


def test_lay_low_cools_another_system_and_works_off_its_wanted_level(sam, juno):
    reach = star(heat=5, wanted=2, segments=4)
    work(sam, juno, "lay-low", "6 2")
    assert read(reach, "heat", "wanted", "lying_low") == (3, 2, 3)
    work(sam, juno, "lay-low", "4", action="skulk")
    assert read(reach, "heat", "wanted", "lying_low") == (1, 1, 1)
    assert "lying low 3 → 5 of 4, and starts again at 1." in sam.sees("party")
    put(juno, cred=1)
    work(sam, juno, "lay-low", "6 6")
    assert read(reach, "wanted", "lying_low") == (0, 0)
    assert "lying low 1 → 6 of 4, and clears." in sam.sees("party")


def test_lay_low_is_refused_for_the_system_that_the_crew_is_in(sam, juno):
    assert "other than Home system" in refusal(sam, "scum-roll", prepare(sam, juno, "lay-low").id)
    draft = prepare(sam, juno, "lay-low", star=home())
    assert "while it is there" in refusal(sam, "scum-roll", draft.id)


def test_lay_low_says_how_to_get_a_system_and_then_offers_it(sam, juno):
    star("The Hollow", secret=True)
    prepare(sam, juno, "lay-low")
    assert "knows no other system" in sam.sees("sheet", juno.pk)
    star()
    assert "System Choose… The Reach Action" in sam.sees("sheet", juno.pk)


@pytest.mark.parametrize(("faces", "ticks"), [("3 3", 1), ("4 1", 2), ("6 5", 3), ("6 6", 5)])
def test_long_term_project_ticks_a_new_clock(gm, sam, juno, faces, ticks):
    work(sam, juno, "project", faces, goal="Chart the rift", segments=6)
    assert list(gm.campaign.clocks.values_list("name", "kind", "segments", "filled")) == [
        ("Chart the rift", "project", 6, ticks)
    ]


def test_long_term_project_goes_on_with_a_clock_until_it_is_full(gm, sam, juno):
    put(juno, cred=1)
    clock = add_clock(gm, segments=4, kind="project")
    last = work(sam, juno, "project", "6 6", clock=clock)
    assert read(clock, "filled") == 4
    draft = prepare(sam, juno, "project", clock=clock)
    assert "already full" in refusal(sam, "scum-roll", draft.id)
    assert "any further" in refusal(sam, "scum-raise", last.id)


@pytest.mark.parametrize("gone", ["archived", "deleted"])
def test_long_term_project_wastes_nothing_on_a_clock_that_has_left_play(gm, sam, juno, gone):
    put(juno, cred=1)
    clock = add_clock(gm, kind="project")
    first = work(sam, juno, "project", "1 1", clock=clock)
    draft = prepare(sam, juno, "project", clock=clock)
    put(clock, **{gone: True})
    assert "no longer in play" in refusal(sam, "scum-roll", draft.id)
    assert "gain nothing" in refusal(sam, "scum-raise", first.id)


def test_recover_clears_level_1_harm_and_a_full_clock_lightens_the_rest(sam, juno, oke):
    put(oke, doctor=2)
    wound(juno, Winded=1, Burned=2, Shot=3)
    work(sam, juno, "recover", "6 6")
    assert (harms(juno), read(juno, "healing")) == ([(2, "Burned"), (3, "Shot")], 5)
    work(sam, juno, "recover", "6 1")
    assert (harms(juno), read(juno, "healing")) == ([(1, "Burned"), (2, "Shot")], 2)


@pytest.mark.parametrize(
    ("faces", "last"),
    [
        ("3 1", "Burned drops to level 1"),
        ("4 1", "The new clock starts with 1 spare tick"),
        ("6 6", "The new clock starts with 4 spare ticks"),
    ],
)
def test_recover_says_how_many_ticks_carry_over(sam, juno, ship, faces, last):
    put(ship, quality=3)
    wound(juno, Burned=2)
    put(juno, healing=5)
    work(sam, juno, "recover", faces)
    assert lines(sam)[-1] == last


@pytest.mark.parametrize(("quality", "faces", "ticks"), [(0, "6 4", 2), (1, "6 6", 3), (2, "6", 3)])
def test_recover_with_no_doctor_aboard_rolls_crew_quality_less_one(sam, juno, ship, quality, faces, ticks):
    put(ship, quality=quality)
    wound(juno, Burned=2)
    work(sam, juno, "recover", faces)
    assert read(juno, "healing") == ticks


def test_recover_needs_harm_and_a_doctor_who_is_aboard(sam, juno, oke):
    assert "no harm" in activity_refusal(sam, juno, "recover")
    wound(juno, Burned=2)
    draft = prepare(sam, juno, "recover", assistant=oke)
    put(oke, away=True)
    assert "Oke is away" in refusal(sam, "scum-roll", draft.id)


def test_repair_mends_1_damage_for_1_cred(sam, juno):
    assert "no damage" in activity_refusal(sam, juno, "repair", system="hull", purse="ship")
    put(system("hull"), damage=2)
    assert "Comms has no damage" in activity_refusal(sam, juno, "repair", system="comms", purse="ship")
    assert "costs 1 cred, and Juno has 0" in activity_refusal(sam, juno, "repair", system="hull")
    do(sam, juno, "repair", system="hull", purse="ship")
    assert (system("hull").damage, purses()) == (1, (1, 0))


def test_train_marks_1_xp_on_each_track_once(sam, priya, juno, oke):
    do(sam, juno, "train", track="prowess")
    assert "already trained Prowess" in activity_refusal(sam, juno, "train", track="prowess")
    do(sam, juno, "train", track="playbook")
    do(priya, oke, "train", track="prowess")
    assert (read(juno, "prowess_xp", "playbook_xp"), read(oke, "prowess_xp")) == ((1, 1), 1)


@pytest.mark.parametrize(("cred", "after"), [(0, (1, 0)), (4, (4, 1))])
def test_side_job_earns_1_cred_which_a_full_pocket_stashes(sam, juno, cred, after):
    put(juno, cred=cred)
    assert "needs the ability" in activity_refusal(sam, juno, "side-job")
    gain(juno, "Side Job")
    do(sam, juno, "side-job")
    assert read(juno, "cred", "stash") == after


def test_leverage_trades_1_status_for_a_systems_heat_and_1_wanted(sam, juno):
    union, reach = faction(status=1), star(heat=6, wanted=2)
    assert "needs the ability" in activity_refusal(sam, juno, "leverage", faction=union, star=reach)
    gain(juno, "Leverage")
    assert "no heat" in activity_refusal(sam, juno, "leverage", faction=union, star=star("Calm"))
    do(sam, juno, "leverage", faction=union, star=reach)
    assert (read(union, "status"), read(reach, "heat", "wanted")) == (0, (0, 1))
    assert "+1 or better" in activity_refusal(sam, juno, "leverage", faction=union, star=reach)


@pytest.mark.parametrize(("faces", "left"), [([3, 2], (2, 0)), ([3, 5], (3, 1))], ids=["calm", "quarrel"])
def test_home_cooking_is_a_vice_roll_for_everyone(gm, sam, juno, oke, dice, faces, left):
    gain(juno, "Home Cooking")
    put(juno, stress=5, cred=1)
    put(oke, stress=2)
    scar(oke, "Cold")
    dice += faces
    do(sam, juno, "home-cooking")
    step(gm, "downtime-end")
    assert ((read(juno, "stress"), read(oke, "stress")), purses()) == (left, (2, 0, 0))


def test_home_cooking_names_all_who_overindulged(gm, sam, juno, oke, dice):
    gain(juno, "Home Cooking")
    gm.makes(name="Rusk", playbook="muscle", friend="A", rival="B")
    dice += [6] * 4  # Rusk has no Insight, and rolls two
    do(sam, juno, "home-cooking", purse="ship")
    assert "Juno, Oke and Rusk overindulged, and the meal ends in a quarrel" in lines(sam)


def test_home_cooking_is_no_way_round_a_trauma_that_is_due(sam, juno, oke, dice):
    gain(juno, "Home Cooking")
    put(juno, stress=5)
    put(oke, stress=9)
    dice += [3]
    do(sam, juno, "home-cooking", purse="ship")
    assert (read(juno, "stress"), read(oke, "stress")) == (2, 9)


def test_home_cooking_needs_a_cred_and_a_galley(sam, juno, ship):
    gain(juno, "Home Cooking")
    assert "costs 1 cred, and Juno has 0" in activity_refusal(sam, juno, "home-cooking")
    ship.features.filter(name="Galley").delete()
    assert "needs a Galley" in activity_refusal(sam, juno, "home-cooking", purse="ship")
