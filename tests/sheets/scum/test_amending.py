from tests.sheets.scum.play import (
    add_clock,
    amend,
    finish,
    fresh,
    gambits,
    give,
    harms,
    hurt,
    lines,
    mark,
    resist,
    roll,
    start_amending,
)


def test_amending_nothing_changes_nothing(gm, sam, juno, oke):
    clock = add_clock(gm)
    bonuses = {"push_effect": 1, "gambit": 1, "assistant": oke, "bargain": 1, "price_clock": clock}
    amended = amend(sam, roll(sam, juno, "helm", "4 1 2 3 1", clock=clock, **bonuses))
    assert (amended.faces, lines(gm)) == ([4, 1, 2, 3, 1], [])


def test_a_forgotten_die_is_rolled_beside_the_faces_kept_and_paid_for(sam, juno, dice):
    dice.append(6)
    amended = amend(sam, roll(sam, juno, "helm", "4 1"), push_die=1)
    assert (amended.faces, fresh(juno).stress, gambits(), fresh(juno).next_position) == ([4, 1, 6], 2, 3, "")


def test_a_die_taken_away_is_refunded_and_comes_back_with_the_same_face(sam, juno):
    rolled = amend(sam, roll(sam, juno, "helm", "4 1 6", push_die=1), push_die=0)
    assert (rolled.outcome, fresh(juno).stress, gambits()) == ("partial", 0, 2)
    assert (amend(sam, rolled, push_die=1).outcome, fresh(juno).stress, gambits()) == ("full", 2, 3)


def test_a_new_position_settles_xp_gambits_and_the_slide(gm, sam, juno):
    rolled = roll(sam, juno, "helm", "6 1")
    amend(gm, rolled, position="desperate")
    assert (gambits(), fresh(juno).prowess_xp) == (2, 1)
    amend(gm, rolled, position="controlled")
    assert (gambits(), fresh(juno).prowess_xp) == (2, 0)
    slid = amend(gm, roll(sam, juno, "helm", "4 1"), position="controlled")
    assert (fresh(juno).next_position, slid.consequences.get().level) == ("risky", 2)


def test_a_new_effect_or_clock_moves_the_ticks(gm, sam, juno):
    first, second = add_clock(gm), add_clock(gm, "Lose the tail")
    rolled = amend(sam, roll(sam, juno, "helm", "6 1", clock=first), effect=3)
    assert fresh(first).filled == 3
    amend(sam, rolled, clock=second)
    assert (fresh(first).filled, fresh(second).filled) == (0, 3)


def test_a_clock_ticked_while_an_amendment_is_open_keeps_its_ticks(gm, sam, juno):
    clock, rolled = add_clock(gm), roll(sam, juno, "helm", "6 1")
    draft = start_amending(sam, rolled, effect=3)
    gm.does("scum-tick", rolled.entry_id, clock=clock.id)
    finish(sam, draft)
    assert fresh(clock).filled == 3


def test_an_assist_a_gambit_and_a_bargain_are_given_back(gm, sam, juno, oke):
    clock = add_clock(gm, kind="danger")
    rolled = roll(sam, juno, "helm", "4 1 1 1 1", assistant=oke, gambit=1, bargain=1, price_clock=clock)
    amend(sam, rolled, assistant="", gambit=0, bargain=0)
    assert (fresh(oke).stress, gambits(), fresh(clock).filled) == (0, 2, 0)


def test_a_refund_returns_only_the_stress_that_fitted_on_the_track(sam, juno):
    mark(sam, juno, stress=8)
    amend(sam, roll(sam, juno, "helm", "6 1", push_effect=1), push_effect=0)
    assert fresh(juno).stress == 8


def test_harm_taken_since_does_not_count_against_an_amended_roll(gm, sam, juno):
    rolled = roll(sam, juno, "helm", "1 4")
    hurt(gm, juno, 2, "Burned")
    assert amend(sam, rolled, effect=3).size == 2


def test_amending_an_older_roll_leaves_the_position_to_the_newer(sam, juno):
    older = roll(sam, juno, "helm", "4 1", position="desperate")
    roll(sam, juno, "helm", "6 1")
    amend(sam, older, position="risky")
    assert fresh(juno).next_position == ""


def test_a_withdrawn_roll_amended_into_a_success_has_its_effect(gm, sam, juno):
    clock = add_clock(gm)
    rolled = roll(sam, juno, "helm", "4 1", position="controlled", clock=clock)
    sam.does("scum-withdraw", rolled.entry_id)
    amend(sam, rolled, effect=3)
    assert fresh(clock).filled == 0
    amend(sam, rolled, "6", extra=1)
    assert fresh(clock).filled == 3


def test_an_amendment_keeps_the_action_and_the_audience_and_replaces_the_card(sam, juno):
    rolled = roll(sam, juno, "helm", "4 1")
    draft = start_amending(sam, rolled)
    assert "keeps the action" in sam.is_refused("scum-choose", draft.id, "action", value="sway")
    assert "whoever saw" in sam.is_refused("scum-choose", draft.id, "secret", value=1)
    assert "needs 0 dice" in sam.is_refused("scum-roll", draft.id, faces="6 6")
    finish(sam, draft)
    assert "newest card" in sam.is_refused("scum-amend", rolled.entry_id)


def test_an_amended_resistance_settles_the_stress_and_lands_no_second_harm(gm, sam, juno):
    amend(sam, resist(sam, give(gm, juno, "harm", 3, text="Shot"), "2 1 1"), "5", extra=1)
    assert (fresh(juno).stress, harms(juno)) == (1, [(2, "Shot")])


def test_a_critical_that_had_no_stress_to_clear_is_not_charged_back(sam, juno):
    rolled = roll(sam, juno, "prowess", "4 6 6")
    amend(sam, rolled, attribute="resolve")
    assert fresh(juno).stress == 2


def test_an_amended_fortune_roll_moves_its_clock(gm):
    clock = add_clock(gm)
    rolled = roll(gm, None, "fortune", "4", clock=clock)
    assert fresh(clock).filled == 1
    assert (amend(gm, rolled, "6", advantages=1).faces, fresh(clock).filled) == ([4, 6], 2)


def test_an_amended_engagement_moves_only_those_who_have_not_rolled(gm, sam, juno, oke):
    engagement = roll(gm, None, "engagement", "2")
    roll(sam, juno, "helm", "6 1")
    amend(gm, engagement, "6", advantages=1)
    assert (fresh(juno).next_position, fresh(oke).next_position) == ("", "controlled")


def test_amending_into_a_clean_success_drops_what_was_waiting(gm, sam, juno):
    rolled = roll(sam, juno, "helm", "2 2")
    burn = give(gm, juno, "harm", 2, roll=rolled, text="Burn")
    amend(sam, rolled, "6", push_die=1)
    assert fresh(burn).state == "dismissed"


def test_the_old_card_is_marked_as_amended_until_the_amendment_is_undone(sam, juno):
    rolled = roll(sam, juno, "helm", "2 2")
    amend(sam, rolled, effect=3)
    assert fresh(rolled.entry).amended
    sam.undoes()
    assert not fresh(rolled.entry).amended
