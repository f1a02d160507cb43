"""Each way of healing, and its limit. Idris's Medicine is ygg; Tamsin's Resilience is ggg."""

import pytest

from sheets.genesys.models import Check
from tests.sheets.genesys.play.taps import (
    amend,
    balance,
    choose,
    damage,
    finish,
    give,
    hero,
    injure,
    letters,
    lift,
    mark,
    passes,
    pool,
    refused,
    roll,
    spend,
    start,
    switch,
    tap,
    vitals,
)
from tests.sheets.scum.play import fresh


def treat_wounds(priya, idris, patient, faces=""):
    return roll(priya, idris, faces=faces, purpose="wounds", patient=patient)


def test_a_nights_rest_heals_one_wound_and_all_strain_but_no_injury(gm, sam, tamsin, idris):
    mark(sam, tamsin, wounds=5, strain=12)
    injury = injure(sam, tamsin, "hamstrung")
    refused(sam, "time", value="night")
    passes(gm, "night")
    assert (vitals(tamsin), vitals(idris), fresh(injury).state) == ((4, 0), (0, 0), "active")


@pytest.mark.parametrize(("wounds", "purple"), [(1, 1), (8, 1), (9, 2), (16, 2), (17, 3)])
def test_medicine_for_wounds_is_harder_above_half_the_threshold_and_over_it(
    sam, priya, tamsin, idris, wounds, purple
):
    mark(sam, tamsin, wound_base=16, wounds=wounds)
    assert pool(priya, idris, purpose="wounds", patient=tamsin) == "ygg" + "p" * purple


@pytest.mark.parametrize(
    ("faces", "after", "left"),
    [
        pytest.param("ss sa a f", (3, 1), "", id="a pass"),
        pytest.param("aa aa s f", (5, 3), "aaaa", id="a failure heals nothing"),
        pytest.param("s s - hh", (3, 3), "hh", id="threat heals no strain"),
        pytest.param("aa aa sa -", (4, 0), "aa", id="spare advantage is left to spend"),
        pytest.param("ss ss ss -", (0, 3), "", id="no further than none"),
    ],
)
def test_medicine_for_wounds_heals_by_successes_and_strain_by_advantage(
    sam, priya, tamsin, idris, faces, after, left
):
    mark(sam, tamsin, wounds=5, strain=3)
    check = treat_wounds(priya, idris, tamsin, faces)
    assert (vitals(tamsin), balance(check)) == (after, left)


def test_medicine_for_wounds_is_once_a_patient_an_encounter_whoever_tries(gm, sam, priya, tamsin, idris):
    mark(gm, tamsin, wounds=5)
    mark(gm, idris, wounds=5)
    rival = start(sam, tamsin, purpose="wounds")
    treat_wounds(priya, idris, tamsin, "- - - -")
    assert "when the encounter ends" in refused(
        priya, "start", character=idris, purpose="wounds", patient=tamsin
    )
    assert "when the encounter ends" in refused(sam, "roll", rival.id)
    treat_wounds(priya, idris, idris)
    passes(gm, "encounter")
    treat_wounds(priya, idris, tamsin, "s - - -")
    assert vitals(tamsin) == (4, 0)


def test_only_a_gm_lifts_the_limit_on_medicine_for_wounds(gm, sam, priya, tamsin, idris):
    mark(sam, tamsin, wounds=5)
    treat_wounds(priya, idris, tamsin, "s - - -")
    refused(sam, "lift", tamsin.pk, tamsin.uses.get().id)
    lift(gm, tamsin)
    treat_wounds(priya, idris, tamsin, "s - - -")
    assert vitals(tamsin) == (3, 0)


def test_medicine_for_wounds_needs_wounds_and_the_right_skill(sam, priya, tamsin, idris):
    aim = {"character": idris, "purpose": "wounds", "patient": tamsin}
    assert "no wounds" in refused(priya, "start", **aim)
    mark(sam, tamsin, wounds=1)
    assert "not made with this skill" in refused(priya, "start", skill="charm", **aim)


@pytest.mark.parametrize(
    ("key", "severity"), [("minor-nick", 1), ("winded", 2), ("blinded", 3), ("bleeding-out", 4)]
)
def test_medicine_for_an_injury_is_at_its_severity_and_a_pass_heals_it(
    sam, priya, tamsin, idris, key, severity
):
    mark(sam, tamsin, wounds=2)
    injury = injure(sam, tamsin, key)
    roll(priya, idris, faces="s - -" + " -" * severity, purpose="injury", patient=tamsin, injury=injury)
    assert (fresh(injury).state, fresh(tamsin).wounds) == ("healed", 2)
    assert "healed" in refused(sam, "start", character=tamsin, purpose="rest", injury=injury)


def test_medicine_for_an_injury_is_once_a_week_for_each(gm, sam, priya, tamsin, idris):
    first, second = (injure(sam, tamsin, key) for key in ("hamstrung", "winded"))
    aim = {"purpose": "injury", "patient": tamsin}
    passes(gm, "night")
    roll(priya, idris, faces="s - - f -", injury=first, **aim)
    assert "in 7 days" in refused(priya, "start", character=idris, injury=first, **aim)
    start(priya, idris, injury=second, **aim)
    passes(gm, *["night"] * 6)
    assert "in 1 day" in refused(priya, "start", character=idris, injury=first, **aim)
    passes(gm, "night")
    roll(priya, idris, faces="s - - f -", injury=first, **aim)
    assert fresh(first).state == "active"
    lift(gm, tamsin)
    roll(priya, idris, faces="s - - - -", injury=first, **aim)
    assert fresh(first).state == "healed"


@pytest.mark.parametrize("purpose", ["wounds", "injury"])
def test_either_medicine_check_is_two_harder_on_oneself_and_one_without_tools(priya, idris, purpose):
    mark(priya, idris, wounds=1)
    draft = start(priya, idris, purpose=purpose, injury=injure(priya, idris, "minor-nick"))
    assert letters(draft) == "yggppp"
    tap(priya, "item-carry", idris.pk, idris.items.get().id, value="stowed")
    assert letters(draft) == "yggpppp"
    assert letters(switch(priya, draft, "tools", on=False)) == "yggppp"


def test_medicine_on_oneself_both_pays_and_heals(priya, idris):
    mark(priya, idris, wounds=4, strain=1)
    injure(priya, idris, "at-the-brink")
    treat_wounds(priya, idris, idris, "ss a - - - -")
    assert vitals(idris) == (2, 2)


def test_a_plain_medicine_check_can_be_turned_on_a_patient(sam, priya, tamsin, idris):
    mark(sam, tamsin, wounds=20)
    draft = start(priya, idris, "medicine", difficulty=0)
    refused(priya, "choose", draft.id, "treat", value="everyone")
    finish(priya, choose(priya, draft, treat=f"wounds:{tamsin.pk}"), "ss - - - - -")
    assert vitals(tamsin) == (18, 0)


def test_amending_medicine_brings_the_patient_to_the_new_result(sam, priya, tamsin, idris):
    mark(sam, tamsin, wounds=5, strain=3)
    check = treat_wounds(priya, idris, tamsin, "ss a - -")
    for new_pool, faces, after in (("yggbp", "sa", (2, 1)), ("yggpp", "ff", (5, 3)), ("yggp", "", (3, 2))):
        amend(priya, check, new_pool, faces)
        assert vitals(tamsin) == after


def test_amending_a_cure_into_a_failure_brings_the_injury_back(sam, priya, tamsin, idris):
    injury = injure(sam, tamsin, "compromised")
    check = roll(priya, idris, faces="s - - - -", purpose="injury", patient=tamsin, injury=injury)
    amend(priya, check, "yggppk", "f")
    assert pool(sam, tamsin, "athletics") == "yygppp"


def test_an_autohealer_heals_one_less_with_each_dose_in_a_day(sam, tamsin):
    mark(sam, tamsin, wounds=20)
    stock = give(sam, tamsin, "painkiller", 7)
    for left in (15, 11, 8, 6, 5, 5, 5):
        tap(sam, "autohealer", tamsin.pk)
        assert vitals(tamsin) == (left, 0)
    assert fresh(stock).quantity == 0
    assert "no autohealer" in refused(sam, "autohealer", tamsin.pk)


def test_autohealer_doses_follow_the_patient_until_a_new_day_or_the_gm_lifts_them(gm, priya, tamsin, idris):
    mark(gm, tamsin, wounds=30)
    stock = give(priya, idris, "painkiller", 9)

    def dose():
        before = fresh(tamsin).wounds
        tap(priya, "autohealer", idris.pk, patient=tamsin)
        return before - fresh(tamsin).wounds

    assert dose() == 5
    passes(gm, "encounter", "session")
    assert dose() == 4
    passes(gm, "night")
    assert dose() == 5
    lift(gm, tamsin)
    assert (dose(), fresh(stock).quantity, idris.uses.count()) == (5, 5, 0)


def test_an_autohealer_is_not_wasted_on_the_unhurt_nor_used_from_storage(sam, tamsin):
    stock = give(sam, tamsin, "painkiller")
    assert "no wounds" in refused(sam, "autohealer", tamsin.pk)
    mark(sam, tamsin, wounds=3)
    tap(sam, "item-carry", tamsin.pk, stock.id, value="stowed")
    assert "at hand" in refused(sam, "autohealer", tamsin.pk)


@pytest.mark.parametrize("skill", ["cool", "discipline"])
def test_the_end_of_an_encounter_gives_one_simple_check_for_a_strain_a_success(gm, priya, idris, skill):
    mark(priya, idris, wounds=2, strain=6)
    aim = {"character": idris, "purpose": "recovery"}
    assert "as each encounter ends" in refused(priya, "start", skill=skill, **aim)
    passes(gm, "encounter")
    refused(priya, "start", skill="resilience", **aim)
    roll(priya, idris, skill, "ss sa", purpose="recovery")
    assert vitals(idris) == (2, 3)
    refused(priya, "start", skill=skill, **aim)
    roll(gm, idris, skill, "s -", purpose="recovery")
    assert vitals(idris) == (2, 2)


def test_the_end_of_an_encounter_check_can_be_passed_up(gm, sam, tamsin):
    mark(sam, tamsin, strain=2)
    passes(gm, "encounter")
    tap(sam, "pass-up", tamsin.pk, value="may_recover")
    assert "as each encounter ends" in refused(sam, "start", character=tamsin, purpose="recovery")


@pytest.mark.parametrize(
    ("faces", "state", "wounds"),
    [
        pytest.param("s - - - -", "healed", 3, id="a pass heals the injury"),
        pytest.param("s - - f -", "active", 2, id="a failure heals a wound"),
    ],
)
def test_a_weeks_rest_is_seven_nights_and_one_resilience_check(gm, sam, tamsin, faces, state, wounds):
    mark(sam, tamsin, wounds=10, strain=4)
    injury, other = (injure(sam, tamsin, key) for key in ("hamstrung", "winded"))
    passes(gm, "week")
    roll(sam, tamsin, faces=faces, purpose="rest", injury=injury)
    assert (fresh(injury).state, fresh(other).state, vitals(tamsin)) == (state, "active", (wounds, 0))
    assert "each week" in refused(sam, "start", character=tamsin, purpose="rest", injury=other)
    assert pool(gm, tamsin, purpose="rest", injury=other) == "gggpp"


def test_a_triumph_after_a_weeks_rest_heals_another_injury_even_on_a_failure(gm, priya, idris):
    injury, other = (injure(priya, idris, key) for key in ("hamstrung", "winded"))
    passes(gm, "week")
    check = roll(priya, idris, faces="T - f -", purpose="rest", injury=injury)
    refused(priya, "spend", check.entry_id, "heal-another-injury", injury=injury)
    spend(priya, check, "heal-another-injury", injury=other)
    assert (fresh(injury).state, fresh(other).state, balance(check)) == ("active", "healed", "")


def test_medicine_treats_strain_on_a_patient_with_no_wounds(gm, priya, tamsin, idris):
    mark(gm, tamsin, strain=5)
    draft = start(priya, idris, "medicine")
    assert "Tamsin's strain (5)" in priya.sees("party")
    assert letters(choose(priya, draft, treat=f"wounds:{tamsin.pk}")) == "yggp"
    finish(priya, draft, "s aa a -")
    assert vitals(tamsin) == (0, 2)


@pytest.mark.parametrize(("new_pool", "faces"), [("ygp", ""), ("ygggp", "sa")])
def test_amended_medicine_never_reaches_hurts_taken_since(gm, priya, tamsin, idris, new_pool, faces):
    mark(gm, tamsin, wounds=1, strain=1)
    check = roll(priya, idris, faces="sa sa sa -", purpose="wounds", patient=tamsin)
    mark(gm, tamsin, wounds=5, strain=4)
    amend(priya, check, new_pool, faces)
    assert vitals(tamsin) == (5, 4)


@pytest.mark.parametrize("older", [False, True])
def test_amended_medicine_settles_the_difference_from_what_it_healed_then(gm, priya, tamsin, idris, older):
    mark(gm, tamsin, wounds=2)
    check = roll(priya, idris, faces="s s s -", purpose="wounds", patient=tamsin)
    if older:  # from before a check kept what it found
        Check.objects.update(wounds_found=None, strain_found=None)
    damage(gm, tamsin, 5)
    assert [vitals(amend(priya, check, each).patient)[0] for each in ("ygp", "yp", "yggp")] == [5, 6, 5]


def test_an_amendment_that_takes_the_patient_past_the_threshold_brings_an_injury(gm, priya, tamsin, idris):
    mark(gm, tamsin, wounds=5)
    check = roll(priya, idris, faces="s ss ss -", purpose="wounds", patient=tamsin)
    damage(gm, tamsin, 14)
    amend(priya, check, "yp")
    assert (vitals(tamsin), fresh(tamsin).injuries_due) == ((18, 0), 1)


def test_an_amendment_brings_no_second_injury_to_a_patient_found_past_the_threshold(gm, priya, tamsin, idris):
    mark(gm, tamsin, wounds=18)
    check = roll(priya, idris, faces="s ss ss - - -", purpose="wounds", patient=tamsin)
    assert not hero(tamsin).incapacitated
    amend(priya, check, "yppp")
    assert (hero(tamsin).incapacitated, vitals(tamsin), fresh(tamsin).injuries_due) == (True, (17, 0), 0)
