import pytest

from sheets.scum.models import Draft, Roll
from tests.sheets.scum.play import (
    add_clock,
    card,
    choose,
    finish,
    fresh,
    gambits,
    hurt,
    item,
    lines,
    mark,
    roll,
    start,
)


def test_a_plain_roll_is_two_taps_and_the_server_throws_the_dice(sam, juno, dice):
    dice += [2, 6]
    rolled = finish(sam, start(sam, juno))
    assert (rolled.faces, rolled.typed, rolled.position, rolled.effect) == ([2, 6], False, "risky", 2)
    assert (card(sam)["pool"], card(sam)["outcome"], fresh(juno).stress) == ("Helm 2", "full", 0)
    assert not Draft.objects.exists()


def test_an_action_with_no_dots_keeps_the_lower_of_two_real_dice(sam, juno):
    roll(sam, juno, "hack", "6 3", goal="Open the hatch")
    assert (card(sam)["outcome"], card(sam)["typed"], card(sam)["goal"]) == ("bad", True, "Open the hatch")


def test_the_builder_shows_the_odds_and_charges_nothing_until_the_roll(sam, juno):
    draft = start(sam, juno, push_die=1)
    page = sam.sees("sheet", juno.pk)
    assert all(percent in page for percent in ("45%", "35%", "7%"))  # 98, 75 and 16 of 216
    sam.does("scum-cancel", draft.id)
    assert (fresh(juno).stress, Draft.objects.count()) == (0, 0)


def test_mistyped_dice_are_refused_and_the_roll_stays_open(sam, juno):
    draft = start(sam, juno, push_die=1)
    assert "needs 3 dice" in sam.is_refused("scum-roll", draft.id, faces="4 4")
    finish(sam, draft, "4 4 1")
    assert fresh(juno).stress == 2


def test_each_push_costs_two_stress(sam, juno):
    rolled = roll(sam, juno, "helm", "4 1 1", push_die=1, push_effect=1)
    assert (rolled.effect, fresh(juno).stress) == (3, 4)
    assert "Juno: stress 0 → 4 (push)" in lines(sam)


def test_a_character_whose_stress_is_full_cannot_push(sam, juno):
    mark(sam, juno, stress=9)
    assert "Pick a trauma" in sam.is_refused("scum-choose", start(sam, juno).id, "push_die", value=1)


def test_a_bargain_needs_a_price_which_is_recorded(sam, juno):
    draft = start(sam, juno, bargain=1)
    assert "price" in sam.is_refused("scum-roll", draft.id, faces="1 1 1")
    finish(sam, choose(sam, draft, price="Corvo hears of it"), "1 1 1")
    assert "Devil's bargain: Corvo hears of it." in card(sam)["notes"]
    assert fresh(juno).stress == 0


@pytest.mark.parametrize(("faces", "filled"), [("1 1 1", 3), ("6 1 1", 5)])
def test_a_bargain_ticks_its_clock_whatever_the_result_even_the_rolls_own(gm, sam, juno, faces, filled):
    clock = add_clock(gm)
    roll(sam, juno, "helm", faces, bargain=1, price_clock=clock, price_ticks=3, clock=clock)
    assert fresh(clock).filled == filled


@pytest.mark.parametrize(("first", "second"), [("push_die", "bargain"), ("bargain", "push_die")])
def test_a_bargain_and_the_push_die_exclude_each_other(sam, juno, first, second):
    draft = start(sam, juno, **{first: 1})
    assert "never both" in sam.is_refused("scum-choose", draft.id, second, value=1)


def test_the_last_gambit_goes_to_whoever_rolls_first(sam, priya, juno, oke):
    sam.does("scum-crew-number", "gambits", value=1)
    slower = start(priya, oke, "rig", gambit=1)
    roll(sam, juno, "helm", "4 1 1", gambit=1)
    assert gambits() == 0
    assert "no gambits left" in priya.is_refused("scum-roll", slower.id, faces="4 1 1")
    assert "no gambits left" in sam.is_refused("scum-choose", start(sam, juno).id, "gambit", value=1)


@pytest.mark.parametrize(
    ("position", "faces", "earned", "xp"),
    [("risky", "6 1", 1, 0), ("risky", "5 1", 0, 0), ("controlled", "6 6", 0, 0), ("desperate", "6 1", 0, 1)],
)
def test_a_risky_six_earns_a_gambit_and_a_desperate_roll_xp(sam, juno, position, faces, earned, xp):
    roll(sam, juno, "helm", faces, position=position)
    assert (gambits(), fresh(juno).prowess_xp) == (2 + earned, xp)


def test_xp_goes_to_the_actions_attribute_and_carries_past_a_full_track(sam, juno):
    mark(sam, juno, resolve_xp=6)
    roll(sam, juno, "sway", "1", trade=1)
    assert (fresh(juno).resolve_xp, fresh(juno).prowess_xp) == (7, 0)


@pytest.mark.parametrize(
    ("faces", "choices", "ticks"),
    [
        ("4 1", {"effect": 1}, 1),
        ("4 1", {}, 2),
        ("3 1", {}, 0),
        ("6 6", {}, 3),
        ("6 6", {"effect": 3}, 5),
        ("6 1", {"effect": 1, "tier": -1}, 0),
        ("6 1", {"potency": 1, "scale": 1}, 5),
        ("6 1", {"trade": 1}, 3),
        ("6 1", {"trade": -1}, 1),
    ],
)
def test_effect_with_its_factors_ticks_the_chosen_clock(gm, sam, juno, faces, choices, ticks):
    clock = add_clock(gm)
    roll(sam, juno, "helm", faces, clock=clock, **choices)
    assert fresh(clock).filled == ticks


def test_a_fine_item_adds_effect_only_once_it_is_ticked(sam, juno):
    draft = start(sam, juno, "rig")
    assert "No Fine item" in sam.is_refused("scum-choose", draft.id, "fine", value=1)
    sam.does("scum-item", juno.pk, item(juno, "Fine Mechanic's Kit").id, value=1)
    assert finish(sam, choose(sam, draft, fine=1), "6").effect == 3


def test_a_card_ticks_one_clock_once_and_only_the_gm_changes_the_amount(gm, sam, juno):
    clock, entry = add_clock(gm), roll(sam, juno, "helm", "6 1").entry_id
    assert "Only a GM" in sam.is_refused("scum-tick", entry, clock=clock.id, ticks=3)
    gm.does("scum-tick", entry, clock=clock.id, ticks=3)
    assert "already ticked" in sam.is_refused("scum-tick", entry, clock=clock.id)
    assert fresh(clock).filled == 3


def test_a_failed_roll_ticks_nothing_from_its_card(gm, sam, juno):
    clock, entry = add_clock(gm), roll(sam, juno, "helm", "3 1").entry_id
    assert "no effect" in sam.is_refused("scum-tick", entry, clock=clock.id)


def test_harm_penalties_apply_once_a_row_and_only_where_they_matter(sam, juno):
    for level, name in ((1, "Winded"), (1, "Dazed"), (2, "Burned"), (2, "Cut")):
        hurt(sam, juno, level, name)
    assert roll(sam, juno, "helm", "6").effect == 1
    assert card(sam)["pool"] == "Helm 2, Burned and Cut −1"
    assert roll(sam, juno, "helm", "6 1", harm_1=0, harm_2=0).effect == 2


def test_level_three_harm_needs_a_push_or_help(sam, juno, oke):
    hurt(sam, juno, 3, "Shot")
    assert "needs an ally's help or a push" in sam.is_refused("scum-roll", start(sam, juno).id)
    roll(sam, juno, "helm", "6 1", push_harm=1)
    roll(sam, juno, "helm", "6 1 1", assistant=oke)
    assert (fresh(juno).stress, fresh(oke).stress) == (2, 1)


@pytest.mark.parametrize(
    ("field", "value"),
    [("action", "juggle"), ("effect", "9"), ("extra", "39"), ("extra", "x"), ("luck", "1"), ("clock", "999")],
)
def test_a_choice_that_makes_no_sense_is_refused(sam, juno, field, value):
    draft = start(sam, juno)
    sam.is_refused("scum-choose", draft.id, field, value=value)
    assert fresh(draft).choices == draft.choices


def test_an_ally_assists_for_one_stress_and_the_gm_sets_the_stakes(gm, sam, priya, juno, oke):
    draft = start(sam, juno, goal="Thread the debris")
    assert "Thread the debris" in priya.sees("sheet", oke.pk)
    choose(gm, draft, position="desperate", effect=3)
    priya.does("scum-assist", draft.id, oke.pk, value=1)
    rolled = finish(sam, draft, "4 2 1")
    assert (rolled.position, rolled.effect, fresh(oke).stress, fresh(juno).stress) == ("desperate", 3, 1, 0)


def test_only_one_ally_assists_and_they_may_think_again(gm, sam, priya, juno, oke):
    other = gm.makes(name="Rusk", playbook="muscle", friend="A", rival="B")
    draft = start(sam, juno)
    priya.does("scum-assist", draft.id, oke.pk, value=1)
    assert "only one ally" in gm.is_refused("scum-assist", draft.id, other.id, value=1)
    priya.does("scum-assist", draft.id, oke.pk, value=0)
    finish(sam, draft, "4 2")
    assert fresh(oke).stress == 0


def test_nobody_assists_themselves_or_with_full_stress(sam, priya, juno, oke):
    mark(priya, oke, stress=9)
    draft = start(sam, juno)
    assert "their own roll" in sam.is_refused("scum-assist", draft.id, juno.pk, value=1)
    assert "stress is full" in priya.is_refused("scum-assist", draft.id, oke.pk, value=1)


def test_another_player_can_neither_start_steer_nor_follow_up_a_roll(sam, priya, juno):
    entry, draft = roll(sam, juno, "helm", "4 1").entry_id, start(sam, juno)
    reasons = [
        priya.is_refused("scum-start", character=juno.pk, what="helm"),
        priya.is_refused("scum-choose", draft.id, "push_die", value=1),
        *(priya.is_refused(route, draft.id) for route in ("scum-roll", "scum-cancel")),
        *(priya.is_refused(route, entry) for route in ("scum-amend", "scum-withdraw", "scum-tick")),
    ]
    assert all("belongs to another player" in reason for reason in reasons)


def test_a_shared_roll_is_rolled_once_whoever_taps_first(gm, sam, juno):
    draft = start(sam, juno, push_die=1)
    finish(gm, draft, "4 1 1")
    assert "already been made" in sam.is_refused("scum-roll", draft.id, faces="6 6 6")
    assert (Roll.objects.count(), fresh(juno).stress) == (1, 2)


def test_starting_another_roll_replaces_the_one_being_built(sam, juno):
    start(sam, juno, push_die=1)
    start(sam, juno, "sway")
    assert [draft.choices for draft in Draft.objects.all()] == [{"action": "sway"}]
