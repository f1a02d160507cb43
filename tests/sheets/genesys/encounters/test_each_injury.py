"""The critical injuries that depend on turns and rounds."""

import pytest

from tests.sheets.genesys.encounters.table import (
    actor,
    aim_at,
    attack,
    maneuver,
    moment,
    move_on,
    no_maneuver,
    offers,
    take_turns,
    told,
)
from tests.sheets.genesys.play.taps import injure, mark, refused, roll, set_state, tap, vitals
from tests.sheets.scum.play import fresh

pytestmark = pytest.mark.usefixtures("fight")


def is_dead(sheet):
    return fresh(sheet).character.status == "dead"


def test_slowed_down_acts_only_in_the_last_slot_for_one_turn(gm, sam, tamsin, idris, brute):
    injury = injure(gm, tamsin, "slowed-down")
    assert "Slowed Down" in refused(sam, "claim", tamsin.pk)
    take_turns(gm, idris, brute, tamsin)
    tap(sam, "claim", tamsin.pk)
    assert (moment(), fresh(injury).state) == ((2, 1), "over")


def test_slowed_down_waits_for_the_last_slot_even_with_no_ally_left(gm, sam, tamsin, idris):
    tap(gm, "injury-pick", idris.pk, key="dead")
    injure(gm, tamsin, "slowed-down")
    assert "Slowed Down" in refused(sam, "claim", tamsin.pk)
    move_on(gm, 2)
    tap(sam, "claim", tamsin.pk)
    assert moment() == (1, 3)


def test_two_who_are_slowed_down_share_the_last_two_slots(gm, tamsin, idris, brute):
    for sheet in (tamsin, idris):
        injure(gm, sheet, "slowed-down")
    take_turns(gm, idris, brute, tamsin)
    assert moment() == (2, 1)


def test_the_gm_can_overrule_slowed_down(gm, tamsin):
    injure(gm, tamsin, "slowed-down")
    tap(gm, "claim", tamsin.pk, overrule=1)
    assert actor() == tamsin


@pytest.mark.parametrize(("key", "strain"), [("distracted", [2, 2]), ("hamstrung", [2, 4])])
def test_the_free_maneuver_is_lost_for_a_turn_or_until_healed(gm, sam, tamsin, key, strain):
    injure(gm, tamsin, key)
    maneuver(sam, tamsin)
    first = fresh(tamsin).strain
    move_on(gm, 3)
    maneuver(sam, tamsin)
    assert [first, fresh(tamsin).strain] == strain


def test_distracted_on_ones_own_turn_takes_the_next_turns_maneuver_and_not_this_ones(gm, sam, tamsin):
    tap(sam, "claim", tamsin.pk)
    injure(gm, tamsin, "distracted")
    maneuver(sam, tamsin)
    assert vitals(tamsin) == (0, 0)
    move_on(gm, 3)
    maneuver(sam, tamsin)
    assert vitals(tamsin) == (0, 2)


def test_distracted_is_priced_before_the_slot_is_claimed(gm, sam, tamsin):
    injure(gm, tamsin, "distracted")
    assert "for 2 strain" in sam.sees("party")


def test_hamstrung_on_ones_own_turn_takes_the_free_maneuver_at_once(gm, sam, tamsin):
    tap(sam, "claim", tamsin.pk)
    injure(gm, tamsin, "hamstrung")
    maneuver(sam, tamsin)
    assert vitals(tamsin) == (0, 2)


def test_stunned_is_staggered_through_the_next_turn(gm, sam, tamsin, idris, brute):
    injury = injure(gm, tamsin, "stunned")
    draft = aim_at(sam, tamsin, brute)
    assert "staggered" in refused(sam, "roll", draft.id)
    take_turns(gm, tamsin, brute, idris)
    tap(sam, "roll", draft.id)
    assert fresh(injury).state == "over"


def test_winded_cannot_pay_strain_for_a_second_maneuver(gm, sam, tamsin):
    injure(gm, tamsin, "winded")
    maneuver(sam, tamsin)
    assert "Winded" in no_maneuver(sam, tamsin)
    maneuver(sam, tamsin, give_up_action=1)
    assert vitals(tamsin) == (0, 0)


def test_at_the_brink_costs_two_strain_for_each_action_and_none_for_a_maneuver(gm, sam, tamsin, brute):
    injure(gm, tamsin, "at-the-brink")
    maneuver(sam, tamsin)
    attack(sam, tamsin, brute)
    assert vitals(tamsin) == (0, 2)
    move_on(gm, 3)
    roll(sam, tamsin, "athletics")
    assert vitals(tamsin) == (0, 4)


def test_at_the_brink_spares_a_check_that_is_not_the_turns_action(gm, sam, tamsin, brute):
    injure(gm, tamsin, "at-the-brink")
    attack(sam, tamsin, brute)
    roll(sam, tamsin, "athletics")
    assert vitals(tamsin) == (0, 2)


def test_overpowered_lapses_as_the_turn_ends(gm, sam, tamsin, brute):
    check = attack(sam, tamsin, brute, "sa aa aa - -")
    (critical,) = (each.purchase for each in offers(check.attack) if each.purchase.what == "critical")
    tap(sam, "buy-effect", check.entry_id, key=critical.key)
    tap(sam, "apply", check.entry_id, d100="78")
    injury = brute.injuries.get(key="overpowered", state="active")
    move_on(sam)
    assert fresh(injury).state == "over"
    assert "no free attack" in refused(sam, "again", check.entry_id, value="overpowered")


def test_temporarily_disabled_is_immobilized_until_healed(gm, sam, tamsin):
    injury = injure(gm, tamsin, "temporarily-disabled")
    move_on(gm, 3)
    assert "Temporarily Disabled" in no_maneuver(sam, tamsin)
    set_state(gm, injury, "healed")
    maneuver(sam, tamsin)


def test_knocked_senseless_is_staggered_until_healed(gm, sam, tamsin, brute):
    injury = injure(gm, tamsin, "knocked-senseless")
    move_on(gm, 3)
    draft = aim_at(sam, tamsin, brute)
    assert "Knocked Senseless" in refused(sam, "roll", draft.id)
    set_state(gm, injury, "healed")
    tap(sam, "roll", draft.id)


def test_bleeding_out_costs_a_wound_and_a_strain_as_each_turn_starts(gm, sam, tamsin):
    injury = injure(gm, tamsin, "bleeding-out")
    maneuver(sam, tamsin)
    roll(sam, tamsin, "athletics")
    assert vitals(tamsin) == (1, 1)
    move_on(gm, 6)  # the second round's turn is never claimed
    assert vitals(tamsin) == (2, 2)
    set_state(gm, injury, "healed")
    tap(sam, "claim", tamsin.pk)
    assert vitals(tamsin) == (2, 2)


def test_bleeding_out_brings_an_injury_at_five_wounds_past_the_threshold(gm, tamsin, idris, brute):
    injure(gm, tamsin, "bleeding-out")
    mark(gm, tamsin, wounds=18)
    take_turns(gm, tamsin, brute, idris)
    assert fresh(tamsin).injuries_due == 0
    take_turns(gm, tamsin)
    assert (fresh(tamsin).wounds, fresh(tamsin).injuries_due) == (20, 1)


def test_the_end_is_nigh_kills_after_the_last_slot_of_the_next_round(gm, tamsin, brute):
    for sheet in (tamsin, brute):
        injure(gm, sheet, "the-end-is-nigh")
    move_on(gm, 5)
    assert (moment(), is_dead(tamsin)) == ((2, 3), False)
    move_on(gm)
    assert (is_dead(tamsin), is_dead(brute)) == (True, True)
    assert "Tamsin is dead (The End is Nigh)" in told(gm)
    assert "Brute: dead" in told(gm)
    gm.undoes()
    assert (moment(), is_dead(tamsin)) == ((2, 3), False)


def test_the_end_is_nigh_spares_someone_healed_in_the_last_slot(gm, tamsin):
    injury = injure(gm, tamsin, "the-end-is-nigh")
    move_on(gm, 5)
    set_state(gm, injury, "healed")
    move_on(gm)
    assert (moment(), is_dead(tamsin)) == ((3, 1), False)
