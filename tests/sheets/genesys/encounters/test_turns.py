from sheets.genesys.encounters.fight import needed_fight
from tests.sheets.genesys.encounters.table import (
    actor,
    aim_at,
    attack,
    current,
    moment,
    move_on,
    take_turns,
    this_turn,
)
from tests.sheets.genesys.play.taps import choose, damage, finish, refused, roll, tap


def beside(gm, sheet):
    return {each.sheet for each in needed_fight(gm.campaign).engaged_with(sheet.pk)}


def test_a_slot_is_for_anyone_of_its_side_who_has_not_acted(fight, gm, sam, priya, tamsin, idris, brute):
    assert "belongs to the players" in refused(gm, "claim", brute.pk)
    refused(sam, "claim", idris.pk)
    tap(priya, "claim", idris.pk)  # Tamsin rolled this slot
    move_on(priya)
    assert "belongs to the GM" in refused(sam, "claim", tamsin.pk)
    take_turns(gm, brute)
    assert "already acted" in refused(priya, "claim", idris.pk)
    take_turns(gm, tamsin)
    tap(priya, "claim", idris.pk)
    assert (moment(), actor()) == ((2, 1), idris)


def test_of_two_claims_at_once_the_second_is_told_who_has_it(fight, gm, sam, priya, tamsin, idris):
    draft = aim_at(priya, idris, "")
    tap(sam, "claim", tamsin.pk)
    reasons = (
        refused(priya, "claim", idris.pk),
        refused(priya, "roll", draft.id),
        refused(gm, "claim", idris.pk, overrule=1),
    )
    assert all("Tamsin has already claimed" in each for each in reasons)


def test_rolling_claims_the_slot_and_uses_its_one_action(fight, sam, tamsin, brute):
    attack(sam, tamsin, brute)
    assert (actor(), current().acted) == (tamsin, True)
    assert "already used" in refused(sam, "roll", aim_at(sam, tamsin, brute).id)


def test_undoing_the_roll_frees_the_slot(fight, sam, priya, tamsin, idris):
    roll(sam, tamsin, "athletics")
    sam.undoes()
    tap(priya, "claim", idris.pk)
    assert (actor(), current().acted) == (idris, False)


def test_a_check_that_is_not_an_action_takes_no_turn(fight, gm, sam, tamsin, brute):
    roll(sam, tamsin, "perception", action=0)
    roll(gm, brute, "perception")
    assert (actor(), current().acted) == (None, False)


def test_only_the_gm_lets_someone_act_out_of_turn_and_it_takes_no_slot(fight, gm, sam, tamsin, brute):
    refused(sam, "claim", tamsin.pk, overrule=1)
    draft = aim_at(gm, brute, tamsin)
    assert "belongs to the players" in refused(gm, "roll", draft.id)
    finish(gm, choose(gm, draft, overrule=1))
    assert actor() is None


def test_next_tapped_twice_moves_on_once(fight, gm, sam, tamsin):
    tap(sam, "claim", tamsin.pk)
    turn = this_turn()
    tap(sam, "next", turn=turn)
    assert "already moved on" in refused(gm, "next", turn=turn)
    refused(sam, "next", turn=turn)
    assert moment() == (1, 2)


def test_a_player_ends_only_their_own_turn(fight, sam, priya, tamsin):
    refused(sam, "next", turn=this_turn())
    tap(sam, "claim", tamsin.pk)
    refused(priya, "next", turn=this_turn())
    assert moment() == (1, 1)


def test_next_alone_goes_round_and_can_be_undone(fight, gm):
    seen = []
    for _ in range(4):
        move_on(gm)
        seen.append(moment())
    assert seen == [(1, 2), (1, 3), (2, 1), (2, 2)]
    gm.undoes()
    assert moment() == (2, 1)


def test_the_slot_of_a_side_with_nobody_left_is_skipped(fight, gm, tamsin, brute):
    damage(gm, brute, 11)
    take_turns(gm, tamsin)
    assert moment() == (1, 3)


def test_the_fight_moves_on_from_someone_removed_during_their_turn(fight, gm, sam, tamsin, brute):
    take_turns(gm, tamsin)
    tap(gm, "claim", brute.pk)
    tap(gm, "present", fight.id, brute.pk, value=0)
    assert "Round 1" in sam.sees("party")
    move_on(gm)
    assert (moment(), actor()) == ((1, 3), None)


def test_engaging_someone_joins_everyone_beside_them(fight, gm, sam, priya, tamsin, idris, brute):
    attack(sam, tamsin, brute)
    assert beside(gm, brute) == {tamsin}
    tap(priya, "engage", idris.pk, value=brute)
    assert beside(gm, idris) == {tamsin, brute}
    tap(sam, "engage", tamsin.pk, value="")
    assert (beside(gm, tamsin), beside(gm, brute)) == (set(), {idris})
    damage(gm, brute, 11)
    assert beside(gm, idris) == set()


def test_a_player_engages_only_their_own_character_and_not_with_itself(fight, sam, tamsin, idris):
    refused(sam, "engage", idris.pk, value=tamsin)
    assert "someone else" in refused(sam, "engage", tamsin.pk, value=tamsin)
