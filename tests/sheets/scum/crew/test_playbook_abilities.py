"""The playbooks' abilities. Juno has Helm 2, and Rig, Study, Scramble, Skulk and Sway 1."""

import pytest

from tests.sheets.scum.crew.aboard import (
    crew,
    finish,
    fit,
    launch,
    learn,
    put,
    refusal,
    roll,
    stress,
    system,
    tap,
    undone,
)
from tests.sheets.scum.play import (
    add_clock,
    card,
    choose,
    fresh,
    gambits,
    hurt,
    own_draft,
    start,
    start_amending,
)

GAMBIT, DESPERATE, GATHER = {"gambit": 1}, {"position": "desperate"}, {"gather": 1}
STANDARD, GREAT = 2, 3

# The ability, the roll, its toggle, its other choices, and then its dice, effect and stress.
ROLLS = [
    ("mechanics-heart", "sway", "0:Mechanic's Heart", {}, 1, GREAT, 0),
    ("unstoppable", "scramble", "0:Unstoppable", {}, 1, STANDARD, 2),
    ("wrecking-crew", "scrap", "0:Wrecking Crew", {}, 1, STANDARD, 0),
    ("wrecking-crew", "scrap", "1:Wrecking Crew", GAMBIT, 1, GREAT, 0),
    ("predator", "skulk", "0:Predator", {}, 2, STANDARD, 0),
    ("scary", "command", "0:Scary", {}, 0, GREAT, 0),
    ("scary", "command", "1:Scary", {}, 1, STANDARD, 0),
    ("kinetics", "scramble", "0:Kinetics", {}, 1, STANDARD, 2),
    ("psy-blade", "scrap", "0:Psy-Blade", {}, 0, GREAT, 0),
    ("psy-dancing", "sway", "0:Psy-Dancing", {"extras": 2}, 1, STANDARD, 4),
    ("sundering", "attune", "0:Sundering", {"extras": 1}, 0, STANDARD, 3),
    ("ace-pilot", "helm", "0:Ace Pilot", {"potency": 1}, 2, GREAT, 0),  # potency counts once
    ("keen-eye", "helm", "0:Keen Eye", {}, 3, STANDARD, 0),
    ("leaf-on-the-wind", "helm", "", {"push_die": 1, "push_effect": 1}, 3, GREAT, 3),
    ("leaf-on-the-wind", "helm", "", {"push_effect": 1}, 2, GREAT, 2),
    ("traveler", "sway", "0:Traveler", {}, 1, GREAT, 0),
    ("shoot-first", "scrap", "0:Shoot First", {}, 1, STANDARD, 0),
    ("ask-questions-later", "consort", "", GATHER, 0, GREAT, 0),
    ("ask-questions-later", "consort", "", {}, 0, STANDARD, 0),
    ("favors-owed", "study", "", GATHER, 2, STANDARD, 0),
    ("favors-owed", "fortune", "", GATHER, 2, 1, 0),
    ("infiltrator", "skulk", "0:Infiltrator", {"tier": -2}, 1, STANDARD, 0),
    ("welcome-anywhere", "sway", "0:Welcome Anywhere", {}, 2, STANDARD, 0),
    # Resisting with a 4 costs 2. Insight is 2, Prowess 3 and Resolve 1.
    ("analyst", "insight", "0:Analyst", {}, 3, 0, 2),
    ("ace-pilot", "prowess", "1:Ace Pilot", {}, 4, 0, 2),
    ("subterfuge", "insight", "", {}, 3, 0, 2),
    ("subterfuge", "resolve", "", {}, 1, 0, 2),
    ("purpose", "resolve", "", {}, 2, 0, 2),
    ("bodyguard", "prowess", "", {}, 3, 0, 2),
]


def press(person, sheet, source, **data):
    tap(person, "scum-ability-use", sheet.pk, perk=f"0:{source}", **data)


@pytest.mark.parametrize("row", ROLLS, ids=[f"{row[0]}-{row[1]}" for row in ROLLS])
def test_an_ability_changes_a_roll(sam, juno, row):
    ability, what, toggle, choices, size, effect, cost = row
    if ability not in ("ace-pilot", "keen-eye"):
        learn(sam, juno, ability)
    rolled = roll(sam, juno, what, "4" * (size or 2), **choices, **{"perks": toggle} if toggle else {})
    assert (rolled.size, rolled.effect, *stress(juno)) == (size, effect, cost)


def test_a_toggle_is_labelled_starts_off_and_is_refused_where_it_does_not_apply(sam, juno):
    draft = start(sam, juno, "helm")
    assert "Keen Eye: +1d" in sam.sees("party")
    assert finish(sam, draft, "4 4").size == 2
    draft = start(sam, juno, "sway")
    assert "does not apply" in sam.is_refused("scum-choose", draft.id, "perks", value="0:Keen Eye")


def test_a_feat_says_what_its_push_costs_before_the_roll(sam, juno):
    learn(sam, juno, "unstoppable")
    draft = start(sam, juno, "scramble", push_die=1)
    assert "stress in all" not in sam.sees("party")
    choose(sam, draft, perks="0:Unstoppable")
    assert "Costs 4 stress in all." in sam.sees("party")
    choose(sam, draft, push_die=0)
    assert "Costs 2 stress in all." in sam.sees("party")


@pytest.mark.parametrize(
    ("action", "faces", "choices", "ticks"),
    [
        ("rig", "4 1", {}, 3),
        ("hack", "4", {}, 3),
        ("study", "4", {}, 2),
        ("study", "4", {"perks": "1:Tinker"}, 3),
        ("rig", "3 1", {}, 0),
    ],
)
def test_tinker_adds_a_tick_to_a_success(gm, priya, oke, action, faces, choices, ticks):
    clock = add_clock(gm)
    roll(priya, oke, action, faces, clock=clock, **choices)
    assert fresh(clock).filled == ticks


def test_overclock_lifts_a_system_until_the_next_job(gm, priya, oke):
    launch(gm)
    learn(priya, oke, "overclock")
    draft = start(priya, oke, "rig", gambit=1, perks="0:Overclock")
    assert "Choose the ship's system" in refusal(priya, "scum-roll", draft.id)
    finish(priya, choose(priya, draft, system="engines"), "4 1 1")
    assert roll(priya, None, "engines", "1 1 1").size == 3
    tap(gm, "scum-new-job")
    assert system("engines").dice.value == 2


def test_exceed_specs_damages_a_system_for_a_die_or_for_effect_and_an_amendment_moves_it(gm, sam, juno):
    launch(gm)
    learn(sam, juno, "exceed-specs")
    rolled = roll(sam, juno, "helm", "4 1 1", perks="0:Exceed Specs", system="engines")
    assert (rolled.effect, system("engines").damage) == (STANDARD, 1)
    draft = start_amending(sam, rolled, perks="1:Exceed Specs", system="hull")
    with undone(sam):
        rolled = finish(sam, draft)
        assert (rolled.size, rolled.effect) == (2, GREAT)
        assert (system("engines").damage, system("hull").damage) == (0, 1)


def test_backup_lets_an_assisted_ally_push_for_1(sam, priya, juno, oke):
    learn(priya, oke, "backup")
    roll(sam, juno, "helm", "4 1 1 1", assistant=oke, push_die=1, push_effect=1)
    assert stress(juno, oke) == [2, 1]
    roll(priya, oke, "rig", "4 1 1", push_die=1)
    assert stress(oke) == [3]


def test_bodyguard_clears_1_stress_on_taking_harm(sam, juno):
    learn(sam, juno, "bodyguard")
    put(juno, stress=3)
    hurt(sam, juno, 1, "Winded")
    assert stress(juno) == [2]


def test_no_relief_takes_back_a_trauma_that_is_due(sam, juno, oke):
    learn(sam, juno, "bodyguard", "combat-medic", "heart-to-heart")
    put(juno, stress=9)
    put(oke, stress=3)
    hurt(sam, juno, 1, "Winded")
    press(sam, juno, "Combat Medic")
    press(sam, juno, "Heart to Heart", ally=oke.pk)
    assert stress(juno, oke) == [9, 2]


def test_flesh_wound_pushes_past_harm_for_1(sam, juno):
    learn(sam, juno, "flesh-wound")
    hurt(sam, juno, 3, "Shot")
    roll(sam, juno, "helm", "4 1 1", push_harm=1, push_die=1)
    assert stress(juno) == [3]


@pytest.mark.parametrize("what", ["study", "fortune"])
def test_predator_gets_at_least_a_partial_when_seeking_a_weakness(sam, juno, what):
    learn(sam, juno, "predator")
    assert roll(sam, juno, what, "1", gather=1, perks="1:Predator").result == "partial"
    assert "Predator makes it count as a 4–5." in card(sam)["notes"]


def test_ready_for_anything_makes_a_flashback_free_and_potent(sam, juno):
    learn(sam, juno, "ready-for-anything")
    tap(sam, "scum-flashback-pay", juno.pk, price=2, then="skulk", perk="0:Ready for Anything")
    assert (finish(sam, own_draft(sam), "4").effect, stress(juno)) == (GREAT, [0])
    tap(sam, "scum-flashback-pay", juno.pk, price=2)
    assert stress(juno) == [2]


def test_punch_it_makes_a_desperate_roll_risky_only_with_a_gambit(sam, juno):
    learn(sam, juno, "punch-it")
    assert roll(sam, juno, "helm", "4 1 1", **DESPERATE, **GAMBIT).position == "risky"
    assert "Position bettered by Punch It!" in card(sam)["notes"]
    assert fresh(juno).prowess_xp == 0
    assert roll(sam, juno, "helm", "4 1 1", position="risky", **GAMBIT).position == "risky"
    assert roll(sam, juno, "helm", "4 1", **DESPERATE).position == "desperate"


def test_daredevil_takes_a_die_instead_of_the_xp_and_an_amendment_swaps_back(sam, juno):
    learn(sam, juno, "daredevil")
    rolled = roll(sam, juno, "helm", "4 1 6", **DESPERATE, perks="0:Daredevil")
    assert (rolled.result, fresh(juno).prowess_xp) == ("full", 0)
    rolled = finish(sam, start_amending(sam, rolled, perks="0:Daredevil"))
    assert (rolled.result, fresh(juno).prowess_xp) == ("partial", 1)


def test_daredevil_gives_no_die_once_punch_it_has_made_the_roll_risky(sam, juno):
    learn(sam, juno, "daredevil", "punch-it")
    rolled = roll(sam, juno, "helm", "4 1 1", **DESPERATE, perks="0:Daredevil", **GAMBIT)
    assert (rolled.position, rolled.size) == ("risky", 3)


def test_serendipitous_adds_a_gambit_at_each_reset_while_its_owner_is_aboard(gm, sam, juno):
    learn(sam, juno, "serendipitous")
    tap(gm, "scum-new-job")
    assert gambits() == 3
    tap(sam, "scum-away", juno.pk, value=1)
    tap(gm, "scum-new-job")
    assert gambits() == 2


def test_never_tell_me_the_odds_earns_a_gambit_at_desperate_and_after_spending_one(gm, sam, juno):
    for difference in gm.campaign.game.differences:
        tap(gm, "reading", difference.id, value="rulebook")
    learn(sam, juno, "never-tell-me-the-odds")
    roll(sam, juno, "helm", "6 1", **DESPERATE)
    assert gambits() == 3
    roll(sam, juno, "helm", "6 1 1", **GAMBIT)
    assert gambits() == 3
    roll(sam, juno, "helm", "6 1", position="controlled")
    assert gambits() == 3


@pytest.mark.parametrize(("level", "faces", "effect"), [(1, "4 1", 2), (2, "4 1", 1), (3, "4", 2)])
def test_tenacious_feels_harm_one_level_lighter(sam, juno, level, faces, effect):
    learn(sam, juno, "tenacious")
    hurt(sam, juno, level, "Shot")
    assert roll(sam, juno, "helm", faces).effect == effect


def test_im_a_doctor_not_a_pushes_to_roll_doctor(sam, juno):
    learn(sam, juno, "im-a-doctor-not-a")
    put(juno, doctor=3)
    roll(sam, juno, "sway", "4 1 1", perks="0:I'm a Doctor, Not a…")
    assert stress(juno) == [2]


def test_under_pressure_earns_a_gambit_when_a_crewmate_takes_level_2_harm(sam, priya, juno, oke):
    learn(priya, oke, "under-pressure")
    hurt(sam, juno, 1, "Winded")
    assert gambits() == 2
    with undone(sam):
        hurt(sam, juno, 2, "Burned")
        assert gambits() == 3


def test_book_learning_adds_a_die_to_a_study_roll_only_in_downtime(gm, sam, juno):
    learn(sam, juno, "book-learning")
    tap(gm, "scum-new-job")
    assert roll(sam, juno, "study", "6").size == 1
    tap(gm, "job-downtime-start", crew().job.id)
    assert roll(sam, juno, "study", "6 1", gather=1).size == 2


@pytest.mark.parametrize(
    "ability",
    ["hacker", "fixed", "battleborn", "warded", "devils-own-luck", "subterfuge", "purpose", "combat-medic"],
)
def test_special_armor_pays_for_one_push(sam, juno, ability):
    learn(sam, juno, ability)
    roll(sam, juno, "helm", "4 1 1", push_die=1, push_effect=1, armor_push=1)
    assert (stress(juno), fresh(juno).special_used) == ([2], 1)
    draft = start(sam, juno, push_die=1)
    assert "No special armor" in sam.is_refused("scum-choose", draft.id, "armor_push", value=1)


def test_special_armor_is_kept_with_no_push_to_pay_and_an_amendment_trades_it_for_stress(priya, oke):
    rolled = roll(priya, oke, "rig", "4 1", armor_push=1)
    assert fresh(oke).special_used == 0
    rolled = finish(priya, start_amending(priya, rolled, push_effect=1))
    assert (stress(oke), fresh(oke).special_used) == ([0], 1)
    finish(priya, start_amending(priya, rolled, armor_push=0))
    assert (stress(oke), fresh(oke).special_used) == ([2], 0)


def test_when_the_chips_are_down_is_a_second_special_armor_box(priya, oke):
    learn(priya, oke, "when-the-chips-are-down")
    tap(priya, "scum-armor", oke.pk, "special", value=2)
    assert "used up" in refusal(priya, "scum-armor", oke.pk, "special", value=3)


@pytest.mark.parametrize(
    ("what", "faces", "key"), [("helm", "411", "0:Keen Eye"), ("prowess", "4111", "1:Ace Pilot")]
)
def test_an_amendment_keeps_the_abilities_that_the_roll_had(gm, sam, juno, what, faces, key):
    rolled = roll(sam, juno, what, faces, perks=key)
    juno.abilities.all().delete()
    fit(gm, "forged-in-fire")
    assert finish(sam, start_amending(sam, rolled, extra=1), "6").size == len(faces) + 1


@pytest.mark.parametrize(
    ("ability", "source", "extras", "field", "after"),
    [
        ("xeno", "Xeno", 0, "stress", 3),
        ("xeno", "Xeno", 2, "stress", 5),
        ("way-shield", "Way Shield", 0, "stress", 4),
        ("visions", "Visions", 2, "stress", 6),
        ("combat-medic", "Combat Medic", 0, "stress", 2),
        ("i-know-a-guy", "I Know a Guy", 2, "cred", 1),
        ("moral-compass", "Moral Compass", 0, "playbook_xp", 1),
    ],
)
def test_a_button_on_the_sheet_moves_its_number(sam, juno, ability, source, extras, field, after):
    learn(sam, juno, ability)
    put(juno, stress=3, cred=3)
    press(sam, juno, source, extras=extras)
    assert getattr(fresh(juno), field) == after


def test_a_button_shows_on_the_sheet_and_is_refused_past_its_limits(sam, juno):
    learn(sam, juno, "xeno", "i-know-a-guy")
    assert "a feat of your species" in sam.sees("sheet", juno.pk).lower()
    use = (sam, "scum-ability-use", juno.pk)
    assert "Extras" in refusal(*use, perk="0:Xeno", extras=3)
    assert "costs 1 cred, and Juno has 0" in refusal(*use, perk="0:I Know a Guy", extras=1)
    assert "no such ability" in refusal(*use, perk="0:Keen Eye")


def test_the_way_pays_a_stress_cost_with_a_gambit(sam, juno):
    learn(sam, juno, "the-way")
    put(juno, stress=5)
    with undone(sam):
        press(sam, juno, "The Way", cost=4)
        assert (stress(juno), gambits()) == ([1], 1)
    assert "only 5 stress" in refusal(sam, "scum-ability-use", juno.pk, perk="0:The Way", cost=6)
    put(crew(), gambits=0)
    assert "no gambits" in refusal(sam, "scum-ability-use", juno.pk, perk="0:The Way", cost=1)


def test_the_builder_names_the_ability_that_makes_two_pushes_cheaper(sam, juno):
    learn(sam, juno, "leaf-on-the-wind")
    start(sam, juno, push_die=1, push_effect=1)
    assert "Costs 3 stress in all, with Leaf on the Wind." in sam.sees("party")


def test_heart_to_heart_clears_1_stress_for_both(sam, juno, oke):
    learn(sam, juno, "heart-to-heart")
    put(juno, stress=3)
    put(oke, stress=5)
    press(sam, juno, "Heart to Heart", ally=oke.pk)
    assert stress(juno, oke) == [2, 4]


def test_patch_suspends_a_crewmates_penalty_for_one_job(gm, sam, priya, juno, oke):
    learn(priya, oke, "patch")
    hurt(sam, juno, 2, "Burned")
    press(priya, oke, "Patch", harm=juno.harms.get().id)
    assert roll(sam, juno, "helm", "6 1").size == 2
    tap(gm, "scum-new-job")
    assert roll(sam, juno, "helm", "6").size == 1
