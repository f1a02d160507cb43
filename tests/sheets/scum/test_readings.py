import pytest

from tests.sheets.scum.play import (
    add_clock,
    fresh,
    gambits,
    give,
    resist,
    roll,
)


@pytest.mark.parametrize(("reading", "faces"), [("quick", "1 1 1 4"), ("rulebook", "1 4")])
def test_crew_quality_adds_action_dice_only_by_the_quick_reference(gm, sam, juno, reading, faces):
    gm.does("reading", "pool", value=reading)
    gm.does("scum-crew-number", "quality", value=2)
    assert roll(sam, juno, "helm", faces).size == len(faces.split())
    assert roll(sam, juno, "resolve", "6").size == 1
    assert roll(sam, juno, "fortune", "6").size == 1


@pytest.mark.parametrize(("reading", "left"), [("quick", 2), ("rulebook", 1)])
def test_a_spent_gambit_is_earned_back_only_by_the_quick_reference(gm, sam, juno, reading, left):
    gm.does("reading", "gambit", value=reading)
    roll(sam, juno, "helm", "6 1 1", gambit=1)
    assert gambits() == left


@pytest.mark.parametrize(("reading", "starts"), [("quick", "desperate"), ("rulebook", "risky")])
def test_position_slides_only_by_the_quick_reference_and_for_one_roll(
    gm, sam, priya, juno, oke, reading, starts
):
    gm.does("reading", "position", value=reading)
    roll(sam, juno, "helm", "5 1")
    assert roll(priya, oke, "rig", "6 1").position == "risky"
    assert roll(sam, juno, "helm", "6 1").position == starts
    assert roll(sam, juno, "helm", "6 1").position == "risky"
    assert not juno.consequences.filter(state="waiting").exists()


def test_the_gm_may_say_otherwise_about_a_slide(gm, sam, juno):
    gm.does("scum-dismiss", roll(sam, juno, "helm", "2 1").consequences.get().id)
    assert roll(sam, juno, "helm", "6 1").position == "risky"


@pytest.mark.parametrize("position", ["controlled", "risky"])
def test_resisting_a_slide_keeps_the_position(sam, juno, position):
    slide = roll(sam, juno, "helm", "4 1", position=position).consequences.get()
    resist(sam, slide, "5 1 1")
    assert (fresh(juno).stress, roll(sam, juno, "helm", "6 1").position) == (1, position)


def test_withdrawing_at_controlled_gives_up_the_effect_and_the_consequences(gm, sam, juno):
    clock = add_clock(gm)
    rolled = roll(sam, juno, "helm", "4 1", position="controlled", clock=clock)
    harm = give(gm, juno, "harm", 1, roll=rolled)
    sam.does("scum-withdraw", rolled.entry_id)
    assert (fresh(clock).filled, fresh(harm).state, fresh(juno).next_position) == (
        0,
        "dismissed",
        "controlled",
    )
    assert "already withdrawn" in sam.is_refused("scum-withdraw", rolled.entry_id)


@pytest.mark.parametrize(("position", "faces"), [("controlled", "6 1"), ("desperate", "2 1")])
def test_nobody_withdraws_from_a_success_or_a_desperate_roll(sam, juno, position, faces):
    rolled = roll(sam, juno, "helm", faces, position=position)
    assert "nothing to withdraw" in sam.is_refused("scum-withdraw", rolled.entry_id)
