"""The end of a session, and what full xp tracks buy."""

import pytest

from tests.sheets.scum.crew.aboard import crew, effects, launch, put, refusal, roll, system, tap, undone
from tests.sheets.scum.play import fresh, lines


def answers(*xp):
    return {f"answer{at}": each for at, each in enumerate(xp)}


def test_everyone_answers_once_and_the_last_answer_closes_the_questions(gm, sam, priya, juno, oke):
    assert "closed" in refusal(sam, "scum-answer", juno.pk, **answers(1, 1, 1))
    tap(gm, "scum-end-session")
    assert "already out" in refusal(gm, "scum-end-session")
    assert "speed or flair" in sam.sees("scum-questions", juno.pk)
    assert "Xp" in refusal(sam, "scum-answer", juno.pk, **answers(3, 0, 0))
    tap(sam, "scum-answer", juno.pk, **answers(2, 1, 0))
    tap(sam, "ship-answer", **answers(2, 0, 1, 2))
    assert "already answered" in refusal(sam, "scum-answer", juno.pk, **answers(2, 2, 2))
    assert "already answered" in refusal(priya, "ship-answer", **answers(2, 2, 2, 2))
    with undone(priya):
        tap(priya, "scum-answer", oke.pk, **answers(0, 0, 1))
        assert (fresh(juno).unplaced_xp, fresh(oke).unplaced_xp, crew().xp) == (3, 1, 5)
        assert "closed" in refusal(gm, "scum-close-session")


def test_a_gm_closes_the_questions_and_the_next_session_asks_afresh(gm, sam, juno):
    for _ in range(2):
        tap(gm, "scum-end-session")
        tap(sam, "scum-answer", juno.pk, **answers(1, 0, 0))
        tap(gm, "scum-close-session")
    assert fresh(juno).unplaced_xp == 2


def test_xp_is_placed_a_point_at_a_time_and_a_full_track_offers_its_advance(gm, sam, juno):
    put(juno, prowess_xp=5)
    tap(gm, "scum-end-session")
    tap(sam, "scum-answer", juno.pk, **answers(2, 0, 0))
    answered = sam.last_entry()
    tap(sam, "scum-place-xp", juno.pk, value="playbook")
    with undone(sam):
        tap(sam, "scum-place-xp", juno.pk, value="prowess")
        assert (fresh(juno).playbook_xp, fresh(juno).prowess_xp) == (1, 6)
        assert "The Prowess track is full" in sam.sees("sheet", juno.pk)
        assert "no xp left" in refusal(sam, "scum-place-xp", juno.pk, value="insight")
    assert "builds on this" in refusal(sam, "undo", answered.id)


def test_a_full_attribute_track_buys_a_dot_in_it_and_spare_xp_carries_over(sam, juno):
    put(juno, prowess_xp=7, insight_xp=5)
    assert "takes 6 Insight xp, and Juno has 5" in refusal(sam, "scum-advance-dot", juno.pk, value="rig")
    with undone(sam):
        tap(sam, "scum-advance-dot", juno.pk, value="helm")
        assert (fresh(juno).helm, fresh(juno).prowess_xp) == (3, 1)
    put(juno, helm=3)
    assert "already has 3 dots" in refusal(sam, "scum-advance-dot", juno.pk, value="helm")


@pytest.mark.parametrize(
    ("shipped", "gain"), [("punch-it", "Punch It!"), ("daredevil", "Daredevil (Veteran, from the Scoundrel)")]
)
def test_a_full_playbook_track_buys_an_ability(sam, juno, shipped, gain):
    put(juno, playbook_xp=9)
    with undone(sam):
        tap(sam, "scum-advance-ability", juno.pk, shipped=shipped)
        assert lines(sam)[0] == f"Juno advances: {gain}"
        assert (fresh(juno).playbook_xp, juno.abilities.last().content_id) == (1, shipped)


def test_an_advance_never_buys_a_starting_ability_or_one_already_held(sam, juno):
    buy = (sam, "scum-advance-ability", juno.pk)
    put(juno, playbook_xp=7)
    assert "takes 8 Playbook xp" in refusal(*buy, shipped="punch-it")
    put(juno, playbook_xp=8)
    for starting in ("tinker", "unstoppable", "the-way", "serendipitous", "air-of-respectability", "xeno"):
        assert "starting ability" in refusal(*buy, shipped=starting)
    assert "already has Keen Eye" in refusal(*buy, shipped="keen-eye")
    offered = sam.sees("scum-advance", juno.pk)
    assert [name in offered for name in ("Punch It!", "Backup", "Tinker", "Keen Eye")] == [1, 1, 0, 0]


def test_an_advance_buys_a_custom_ability_with_its_effects(sam, juno):
    put(juno, playbook_xp=8)
    tap(sam, "scum-advance-ability", juno.pk, name="Knack", **effects({"does": "dice", "on": "sway"}))
    assert (roll(sam, juno, "sway", "6 1").size, fresh(juno).playbook_xp) == (2, 0)


@pytest.mark.parametrize(
    ("form", "gained"),
    [
        ({"gain": "ability", "shipped": "leverage"}, lambda: crew().features.last().name == "Leverage"),
        ({"gain": "boxes"}, lambda: crew().boxes == 2),
        ({"gain": "system", "system": "weapons"}, lambda: system("weapons").rating == 1),
    ],
    ids=["ability", "boxes", "system"],
)
def test_a_crew_advance_gives_everyone_crew_quality_plus_2_stash(sam, juno, oke, form, gained):
    launch(sam)
    put(crew(), xp=7, quality=1)
    assert "takes 8 xp, and the crew has 7" in refusal(sam, "ship-advance-buy", **form)
    put(crew(), xp=9)
    put(oke, stash=39)
    with undone(sam):
        tap(sam, "ship-advance-buy", **form)
        assert gained()
        assert (crew().xp, crew().cred, fresh(juno).stash, fresh(oke).stash) == (1, 2, 3, 40)


def test_crew_quality_costs_4_cred_for_each_point_of_the_new_rating(gm, sam, juno, oke):
    put(crew(), xp=16, cred=4)
    with undone(sam):
        tap(sam, "ship-advance-buy", gain="quality")
    tap(sam, "ship-advance-buy", gain="quality")
    assert (crew().quality, crew().cred, fresh(juno).stash) == (1, 0, 3)
    put(crew(), cred=3)
    put(juno, cred=4)
    put(oke, cred=2)
    assert "costs 8 cred, and the ship has 3" in refusal(sam, "ship-advance-buy", gain="quality")
    refusal(sam, "ship-advance-buy", gain="quality", purse="crew")
    with undone(gm):
        tap(gm, "ship-advance-buy", gain="quality", purse="crew")
        left = crew().cred + fresh(juno).cred + fresh(oke).cred
        assert (crew().quality, left, fresh(juno).stash) == (2, 1, 7)


def test_a_crew_advance_stops_at_the_ships_limits(sam):
    launch(sam, improvements=["weapons", "weapons"])
    put(crew(), xp=8, quality=3)
    buy = (sam, "ship-advance-buy")
    assert "cannot go above 2" in refusal(*buy, gain="system", system="weapons")
    assert "no higher than 3" in refusal(*buy, gain="quality")
    assert "is an upgrade" in refusal(*buy, gain="ability", shipped="vault")
    assert "already has Cargo Eye" in refusal(*buy, gain="ability", shipped="cargo-eye")
