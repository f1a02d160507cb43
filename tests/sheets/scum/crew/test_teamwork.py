"""Group actions, protecting and setting up. Juno has Helm 2 and Scramble 1, and Oke Rig 2 and Scramble 1."""

import pytest

from sheets.scum.models import Draft
from tests.sheets.scum.crew.aboard import (
    finish,
    join,
    lead,
    learn,
    put,
    refusal,
    roll,
    settle,
    stress,
    tap,
    undone,
)
from tests.sheets.scum.play import (
    add_clock,
    card,
    choose,
    fresh,
    gambits,
    give,
    harms,
    own_draft,
    start,
    start_amending,
)


@pytest.fixture
def scramble(sam, priya, juno, oke):
    """Juno leads, and both roll."""

    def both_roll(leader, member, **choices):
        group = lead(sam, juno, "scramble", **choices)
        finish(sam, own_draft(sam), leader)
        join(priya, group, oke, member)
        return group

    return both_roll


@pytest.mark.parametrize(
    ("leader", "member", "result", "cost", "ticks", "earned"),
    [
        ("2", "6", "full", 1, 2, 1),
        ("4", "3", "partial", 1, 2, 0),
        ("1", "3", "bad", 2, 0, 0),
        ("6", "6", "full", 0, 2, 1),
    ],
)
def test_the_best_result_stands_once_and_the_leader_pays_for_each_failure(
    gm, sam, juno, oke, scramble, leader, member, result, cost, ticks, earned
):
    clock = add_clock(gm)
    group = scramble(leader, member, clock=clock)
    assert (stress(juno, oke), gambits(), fresh(clock).filled) == ([0, 0], 2, 0)
    with undone(sam):
        assert settle(sam, group).result == result
        assert (stress(juno, oke), gambits(), fresh(clock).filled) == ([cost, 0], 2 + earned, ticks)
        slid = "" if result == "full" else "desperate"
        assert [fresh(each).next_position for each in (juno, oke)] == [slid, slid]


def test_members_roll_at_the_leaders_stakes_and_each_marks_desperate_xp(sam, priya, juno, oke, scramble):
    stands = settle(sam, scramble("4", "6", position="desperate", effect=3, goal="Over the wall"))
    assert (stands.position, stands.effect, card(priya)["goal"]) == ("desperate", 3, "Over the wall")
    assert ([fresh(each).prowess_xp for each in (juno, oke)], gambits()) == ([1, 1], 2)
    assert "Juno 4, Oke 6" in priya.sees("party")


def test_by_the_rulebook_a_gambit_that_any_member_spent_stops_the_group_earning_one(gm, sam, scramble):
    for difference in gm.campaign.game.differences:
        tap(gm, "reading", difference.id, value="rulebook")
    settle(sam, scramble("1 1", "6", gambit=1))
    assert gambits() == 1


@pytest.mark.parametrize(
    ("member", "toggles", "result", "effect"),
    [("6", ["1:Commander"], "critical", 4), ("6", [], "full", 3), ("5", ["1:Commander"], "full", 3)],
)
def test_commander_adds_scale_and_in_combat_joins_sixes(sam, juno, scramble, member, toggles, result, effect):
    learn(sam, juno, "commander")
    stands = settle(sam, scramble("6", member), perk=toggles)
    assert (stands.result, stands.effect) == (result, effect)


def test_commander_does_nothing_for_one_who_follows_or_acts_alone(sam, priya, oke, scramble):
    learn(priya, oke, "commander")
    stands = settle(sam, scramble("6", "6"), perk="1:Commander")
    assert (stands.result, stands.effect, roll(priya, oke, "scramble", "6").effect) == ("full", 2, 2)


def test_a_member_amends_their_roll_only_until_the_group_is_finished(sam, priya, juno, oke, scramble):
    group = scramble("2", "3")
    rolled = finish(priya, start_amending(priya, group.rolls.get(sheet=oke), push_die=1), "6")
    assert (settle(sam, group).result, stress(juno, oke)) == ("full", [1, 2])
    assert "cannot be amended" in refusal(priya, "scum-amend", rolled.entry_id)
    assert "builds on this" in refusal(sam, "undo", group.rolls.get(sheet=juno, stands=False).entry_id)


def test_a_group_action_says_why_it_refuses(gm, sam, priya, juno, oke):
    group = lead(sam, juno, "scramble")
    assert "Nobody has rolled" in refusal(sam, "scum-group-finish", group.id)
    assert "already leading" in refusal(priya, "scum-lead", start(priya, oke).id)
    for field, value in (("action", "helm"), ("sets_up", 1)):
        assert "same action" in refusal(sam, "scum-choose", own_draft(sam).id, field, value=value)
    assert "whole table" in refusal(sam, "scum-choose", own_draft(sam).id, "secret", value=1)
    join(priya, group, oke, "4")
    assert "already rolled" in refusal(priya, "scum-join", group.id, value=oke.pk)
    assert "already rolled" in refusal(sam, "scum-group-call-off", group.id)
    settle(gm, group)
    assert not Draft.objects.exists()
    assert "is over" in refusal(sam, "scum-group-finish", group.id)
    assert "everyone can see" in refusal(sam, "scum-lead", start(sam, juno, secret=1).id)


def test_a_leader_whose_stress_is_full_can_still_finish(sam, juno, scramble):
    group = scramble("1", "1")
    put(juno, stress=9)
    assert (settle(sam, group).result, stress(juno)) == ("bad", [9])


def test_harm_can_go_to_the_whole_group_but_its_one_effect_is_lost_once(gm, sam, juno, oke, scramble):
    clock = add_clock(gm)
    stands = settle(sam, scramble("4", "4", clock=clock))
    give(gm, juno, "harm", 1, text="Cut", roll=stands, everyone=1, now=1)
    assert harms(juno) == harms(oke) == [(1, "Cut")]
    for shared in ({"kind": "effect"}, {"kind": "complication", "clock": clock.id}):
        form = {"level": 1, "roll": stands.id, "everyone": 1, **shared}
        assert "once for the group" in refusal(gm, "scum-consequence-give", juno.pk, **form)
    give(gm, juno, "effect", 1, roll=stands, now=1)
    assert fresh(clock).filled == 1


@pytest.mark.parametrize(
    ("abilities", "faces", "cost"), [((), "4", 2), (("bodyguard",), "4 1", 1)], ids=["anyone", "bodyguard"]
)
def test_a_protector_takes_the_consequence_and_may_resist_it(
    gm, sam, priya, juno, oke, abilities, faces, cost
):
    learn(priya, oke, *abilities)
    shot = give(gm, juno, "harm", 2, text="Shot")
    tap(sam, "scum-resist", shot.id)
    with undone(priya):
        tap(priya, "scum-protect", shot.id, value=oke.pk)
    tap(priya, "scum-protect", shot.id, value=oke.pk)
    assert not Draft.objects.exists()
    refusal(sam, "scum-take", shot.id)
    tap(priya, "scum-resist", shot.id)
    finish(priya, own_draft(priya), faces)
    assert (harms(juno), harms(oke), stress(juno, oke)) == ([], [(1, "Shot")], [0, cost])


def test_nobody_protects_themselves_or_against_what_is_settled_or_secret(gm, sam, priya, juno, oke):
    shot = give(gm, juno, "harm", 1, text="Shot")
    assert "ally's place" in refusal(sam, "scum-protect", shot.id, value=juno.pk)
    tap(sam, "scum-take", shot.id)
    assert "already taken" in refusal(priya, "scum-protect", shot.id, value=oke.pk)
    hidden = give(gm, juno, "harm", 1, text="Poisoned", roll=roll(sam, juno, "helm", "4 1", secret=1))
    assert "Poisoned" not in refusal(priya, "scum-protect", hidden.id, value=oke.pk) + priya.sees("party")


@pytest.mark.parametrize(
    ("gain", "position", "effect"), [("effect", "risky", 3), ("position", "controlled", 2)]
)
def test_a_set_up_helps_the_next_ally_once(sam, priya, juno, oke, gain, position, effect):
    roll(priya, oke, "hack", "6", sets_up=1)
    assert roll(priya, oke, "hack", "6").effect == 2
    draft = start(sam, juno, "helm", opening=gain)
    with undone(sam):
        finish(sam, draft, "6 1")
    helped, later = roll(sam, juno, "helm", "6 1", opening=gain), roll(sam, juno, "helm", "6 1")
    assert [(each.position, each.effect) for each in (helped, later)] == [(position, effect), ("risky", 2)]


def test_a_set_up_that_failed_or_is_from_the_last_job_gives_nothing(gm, sam, priya, juno, oke):
    roll(priya, oke, "hack", "3", sets_up=1)
    assert roll(sam, juno, "helm", "6 1").effect == 2
    roll(priya, oke, "hack", "6", sets_up=1)
    tap(gm, "scum-new-job")
    assert roll(sam, juno, "helm", "6 1").effect == 2


def test_backup_and_a_set_up_wait_for_the_roll_that_uses_them(sam, priya, juno, oke):
    learn(priya, oke, "backup")
    roll(priya, oke, "hack", "6", sets_up=1)
    passed = roll(sam, juno, "helm", "6 1 1", opening="", push_die=1)
    assert finish(sam, start_amending(sam, passed, opening="effect")).effect == 2
    assert stress(juno) == [2]
    assert roll(sam, juno, "helm", "6 1 1", push_die=1).effect == 3
    assert stress(juno) == [3]


def test_a_secret_roll_sets_nobody_up(priya, oke):
    draft = choose(priya, start(priya, oke, "hack"), sets_up=1, secret=1)
    assert "secret roll" in refusal(priya, "scum-roll", draft.id, faces="6")
