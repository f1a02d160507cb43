import pytest

from sheets.scum.models import Draft, Roll
from tests.sheets.scum.play import (
    card,
    choose,
    finish,
    fresh,
    gambits,
    give,
    own_draft,
    roll,
    start,
)


@pytest.mark.parametrize(
    ("price", "stress"), [({"price": 0}, 0), ({"price": 1}, 1), ({"price": "custom", "custom_price": 4}, 4)]
)
def test_a_flashback_is_paid_for_before_its_roll(sam, juno, price, stress):
    sam.does("scum-flashback-pay", juno.pk, story="I bribed the guard", then="sway", **price)
    assert (fresh(juno).stress, card(sam)["story"]) == (stress, "I bribed the guard")
    assert own_draft(sam).choices == {"action": "sway", "goal": "I bribed the guard"}


def test_a_flashback_needs_no_roll_and_a_refused_one_costs_nothing(sam, juno):
    sam.is_refused("scum-flashback-pay", juno.pk, price=2, then="juggle")
    sam.does("scum-flashback-pay", juno.pk, price=1)
    assert (fresh(juno).stress, Draft.objects.count()) == (1, 0)


@pytest.mark.parametrize(
    ("faces", "verdict"),
    [("3 1", "Poor"), ("5 1", "Partial"), ("6 1", "Full effect"), ("6 6", "Exceptional")],
)
def test_fortune_rolls_a_trait_with_its_advantages_and_earns_nothing(gm, faces, verdict):
    roll(gm, None, "fortune", faces, rating=3, advantages=1, disadvantages=2)
    assert (card(gm)["verdict"], gambits()) == (verdict, 2)


def test_fortune_knows_the_ratings_of_the_sheet_and_the_crew(gm, sam, juno):
    assert roll(sam, juno, "fortune", "1 1 1", trait="Prowess").size == 3
    assert roll(gm, None, "fortune", "1 1", trait="Crew quality").size == 0
    assert "no trait" in gm.is_refused("scum-choose", start(gm, None, "fortune").id, "trait", value="Helm")


def test_a_pool_typed_in_the_chat_is_a_fortune_roll(sam, dice):
    dice += [1, 5, 2]
    sam.does("chat", text="/roll 3d how bad is the storm?")
    assert (Roll.objects.get().faces, card(sam)["goal"]) == ([1, 5, 2], "how bad is the storm?")


@pytest.mark.parametrize(
    ("faces", "position"),
    [("3 1", "desperate"), ("4 1", "risky"), ("6 1", "controlled"), ("6 6", "controlled")],
)
def test_engagement_sets_everyones_first_roll(gm, sam, juno, oke, faces, position):
    roll(gm, None, "engagement", faces, advantages=1)
    assert any("first obstacle" in note for note in card(gm)["notes"]) == (faces == "6 6")
    assert [roll(sam, juno, "helm", "6 1").position for _ in range(2)] == [position, "risky"]
    assert fresh(oke).next_position == position


def test_engagement_and_new_jobs_are_the_gms(sam):
    assert "Only a GM" in sam.is_refused("scum-start", what="engagement")
    assert "Only a GM" in sam.is_refused("scum-new-job")


@pytest.mark.parametrize(
    ("what", "choices", "answer"),
    [
        ("study", {"effect": 1}, "a partial answer"),
        ("study", {}, "good detail"),
        ("study", {"effect": 3}, "rich detail"),
        ("fortune", {}, "good detail"),
    ],
)
def test_gathering_information_answers_by_effect(sam, juno, what, choices, answer):
    sam.does("scum-start", character=juno.pk, what=what, gather=1, goal="Who owns it?")
    finish(sam, choose(sam, own_draft(sam), **choices), "6")
    assert f"The GM's answer gives {answer}. Follow-up questions are allowed." in card(sam)["notes"]


def test_a_new_job_resets_gambits_items_and_position_but_not_stress_or_armor(gm, sam, juno):
    gm.does("scum-crew-number", "gambits_per_job", value=3)
    sam.does("scum-armor", juno.pk, "armor", value=1)
    roll(sam, juno, "helm", "4 1 1 1", gambit=1, push_die=1)
    harm = give(gm, juno, "harm")
    gm.does("scum-new-job")
    sheet = fresh(juno)
    assert (gambits(), sheet.carried, sheet.armor_used, sheet.next_position, sheet.stress) == (3, 0, 1, "", 2)
    assert fresh(harm).state == "dismissed"


def test_a_roll_that_is_already_open_starts_where_the_engagement_says(gm, sam, juno, dice):
    sam.does("scum-start", character=juno.pk, what="skulk")
    gm.does("scum-start", what="engagement")
    dice += [6]
    gm.does("scum-roll", Draft.objects.get(seat=gm.seat).id)
    assert Draft.objects.get().choices["position"] == "controlled"
    sam.does("scum-choose", Draft.objects.get().id, "position", value="risky")
    assert "This roll was to start controlled" in sam.sees("sheet", juno.pk)
