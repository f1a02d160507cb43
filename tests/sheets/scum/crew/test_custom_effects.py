"""Custom abilities and upgrades carry the same effects, through their forms."""

import pytest

from tests.sheets.scum.crew.aboard import effects, feature, launch, put, refusal, roll, stress, system, tap
from tests.sheets.scum.play import fresh


def invent(person, sheet, *rows):
    tap(person, "scum-list-add", sheet.pk, "ability", name="Knack", **effects(*rows))


def test_a_custom_ability_has_effects_that_always_hold_and_toggles(sam, juno):
    always = {"does": "dice", "amount": 2, "on": ["sway", "resolve"]}
    invent(sam, juno, always, {"does": "effect", "when": "by night"})
    assert roll(sam, juno, "sway", "6 1 1").effect == 2
    assert roll(sam, juno, "helm", "6 1", perks="1:Knack").effect == 3
    assert roll(sam, juno, "resolve", "6 1 1").size == 3


def test_editing_a_custom_ability_replaces_its_effects(sam, juno):
    invent(sam, juno, {"does": "stress-boxes", "amount": 2})
    assert fresh(juno).stress_boxes.value == 11
    knack = juno.abilities.get(name="Knack").id
    tap(sam, "scum-part-edit", juno.pk, "ability", knack, name="Knack", **effects({"does": "load"}))
    assert (fresh(juno).stress_boxes.value, fresh(juno).load_limit(6).value) == (9, 6)


def test_a_custom_effect_can_reach_crewmates_and_not_its_owner(sam, priya, juno, oke):
    invent(sam, juno, {"does": "dice", "on": "rig", "reach": "others"})
    assert roll(priya, oke, "rig", "6 1 1").size == 3
    assert roll(sam, juno, "rig", "6").size == 1


def test_a_custom_effect_with_a_price_never_switches_itself_on(gm, sam, juno):
    launch(gm)
    invent(sam, juno, {"does": "dice", "price": "damage"})
    roll(sam, juno, "helm", "6 1")
    roll(sam, juno, "helm", "6 1 1", perks="0:Knack", system="hull")
    assert system("hull").damage == 1


def test_a_custom_ability_can_substitute_an_action_and_be_a_button(sam, juno):
    invent(sam, juno, {"does": "substitute", "on": "helm"}, {"does": "spend-stress", "extras": 2})
    roll(sam, juno, "sway", "6 1", perks="0:Knack")
    tap(sam, "scum-ability-use", juno.pk, perk="1:Knack", extras=2)
    assert stress(juno) == [5]


def test_a_custom_button_waits_for_its_condition(sam, juno):
    invent(sam, juno, {"does": "clear-stress", "only": "war"})
    put(juno, stress=2)
    assert "cannot be used" in refusal(sam, "scum-ability-use", juno.pk, perk="0:Knack")


def test_a_custom_floor_decides_where_the_job_starts(gm, sam, juno):
    invent(sam, juno, {"does": "floor", "on": "engagement"})
    roll(gm, None, "engagement", "1")
    assert fresh(juno).next_position == "risky"


def test_a_custom_upgrade_reaches_every_sheet_and_roll(gm, sam, juno, oke):
    rows = ({"does": "trauma-boxes"}, {"does": "dice", "on": "helm"}, {"does": "ship-armor", "amount": 2})
    tap(sam, "ship-list-add", "feature", name="Plating", kind="gear", boxes=1, **effects(*rows))
    assert [fresh(each).trauma_boxes.value for each in (juno, oke)] == [5, 5]
    assert roll(sam, juno, "helm", "6 1 1").size == 3
    tap(sam, "ship-armor", feature("Plating").id, value=2)
    assert "no armor left" in refusal(sam, "ship-armor", feature("Plating").id, value=3)


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ({"does": "magic"}, "Effect"),
        ({"does": "dice", "amount": 10}, "Amount"),
        ({"does": "dice", "on": "juggling"}, "Applies to"),
        ({"does": "dot", "on": "resolve"}, "needs an action"),
        ({"does": "xp", "amount": -1}, "less than 0"),
    ],
)
def test_an_effect_that_makes_no_sense_is_refused(sam, juno, row, reason):
    assert reason in refusal(sam, "scum-list-add", juno.pk, "ability", name="Knack", **effects(row))
