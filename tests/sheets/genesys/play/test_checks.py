import pytest

from sheets.genesys.models import Check, Draft, Item
from tests.sheets.genesys.play.taps import (
    build,
    choose,
    finish,
    give,
    hero,
    injure,
    letters,
    mark,
    passes,
    points,
    pool,
    refused,
    roll,
    start,
    switch,
    tap,
    vitals,
    waiting,
)
from tests.sheets.scum.play import card


def test_a_check_rolls_once_and_its_card_has_each_face_and_the_net(sam, tamsin, dice):
    draft = start(sam, tamsin, "athletics", goal="Climb")
    dice += [12, 4, 5, 2, 7]
    finish(sam, draft)
    shown = card(sam)
    assert shown["faces"] == [["y", "T"], ["y", "ss"], ["g", "a"], ["p", "f"], ["p", "hh"]]
    assert (shown["passed"], shown["words"], shown["typed"]) == (
        True,
        "2 successes, 1 threat, 1 Triumph",
        False,
    )
    refused(sam, "roll", draft.id)


def test_typed_faces_must_fit_the_pool_and_are_marked_as_real(sam, tamsin):
    draft = start(sam, tamsin, "perception")
    for faces in ("s s f", "s T f f", "s s s s"):
        refused(sam, "roll", draft.id, faces=faces)
    assert finish(sam, draft, "t, as; - HF").net == (1, 0, 1, 0)
    assert card(sam)["typed"]


def test_tapped_faces_are_taken_for_every_die_or_none(sam, tamsin):
    draft = start(sam, tamsin, "perception")
    faces = {"face_p2": "hh", "face_y1": "T", "face_g1": "-"}
    assert "Difficulty die 1" in refused(sam, "roll", draft.id, **faces)
    tap(sam, "roll", draft.id, face_p1="f", **faces)
    assert Check.objects.get().faces == [("y", "T"), ("g", ""), ("p", "f"), ("p", "hh")]
    assert card(sam)["typed"]


def test_the_gm_sets_the_difficulty_live_and_another_player_cannot(gm, sam, priya, tamsin):
    draft = choose(gm, start(sam, tamsin, "athletics"), difficulty=4, setback=1)
    refused(priya, "choose", draft.id, "difficulty", value=0)
    refused(priya, "roll", draft.id)
    assert (finish(sam, draft).pool, card(sam)["tag"]) == ("yygppppk", "Daunting")


def test_choices_that_make_no_sense_are_refused(sam, tamsin):
    draft = start(sam, tamsin, "athletics", boost=20)
    nonsense = {"skill": "juggling", "opposing_skill": "x", "difficulty": "-1", "characteristic": "luck"}
    for field, value in (nonsense | {"setback": 20, "switches": "x", "helper": tamsin, "item": 999}).items():
        refused(sam, "choose", draft.id, field, value=value)
    assert letters(draft) == "yyg" + "b" * 20 + "pp"


def test_another_characteristic_brings_its_own_dice_and_injuries(sam, tamsin):
    injure(sam, tamsin, "agonizing-wound")
    assert pool(sam, tamsin, "coercion", characteristic="brawn") == "gggppp"
    assert pool(sam, tamsin, "athletics", characteristic="cunning") == "yypp"


def test_each_modifier_is_named_and_can_be_switched_off(sam, tamsin):
    for key in ("agonizing-wound", "slightly-dazed", "stinger"):
        injure(sam, tamsin, key)
    give(sam, tamsin, "rope", 9)
    draft = start(sam, tamsin, "athletics")
    assert letters(draft) == "yygppppkk"
    steps = {"Agonizing Wound": "pppkk", "Slightly Dazed": "pppk", "Stinger": "ppk", "Encumbered": "pp"}
    for source, against in steps.items():
        assert source in " ".join(build(draft).check.reasons)
        assert letters(switch(sam, draft, source, on=False)) == "yyg" + against
    finish(sam, draft)
    assert card(sam)["reasons"] == ["Brawn 3, Athletics 2", "Average"]
    assert waiting(tamsin) == ["Stinger: +1 difficulty"]


def test_each_point_of_encumbrance_over_is_a_setback_with_brawn_and_agility(sam, tamsin):
    give(sam, tamsin, "rope", 8)
    assert pool(sam, tamsin, "athletics") == "yygpp"
    give(sam, tamsin, "rope", 2)
    assert [pool(sam, tamsin, each) for each in ("athletics", "stealth", "charm")] == [
        "yygppkk",
        "ggppkk",
        "ggpp",
    ]
    assert not hero(tamsin).no_free_maneuver
    give(sam, tamsin, "plate-armor", carry="worn")
    assert (pool(sam, tamsin, "coordination"), hero(tamsin).no_free_maneuver) == ("ggppkkk", "Encumbered")
    give(sam, tamsin, "backpack")
    assert pool(sam, tamsin, "coordination") == "ggpp"


def test_a_damaged_item_adds_a_setback_then_difficulty_instead_then_is_unusable(gm, sam, tamsin):
    rope = give(sam, tamsin, "rope")
    check = roll(sam, tamsin, "athletics", "- - - D D D", difficulty=0, challenge_dice=3)
    for expected in ("yygppk", "yygppp"):
        tap(gm, "spend", check.entry_id, "damage-item", item=rope)
        assert (pool(sam, tamsin, "athletics", item=rope), pool(sam, tamsin, "athletics")) == (
            expected,
            "yygpp",
        )
    tap(gm, "spend", check.entry_id, "damage-item", item=rope)
    assert "too damaged" in refused(sam, "start", character=tamsin, skill="athletics", item=rope)


@pytest.mark.parametrize(
    ("qualities", "dice_rolled", "advantage"),
    [
        ("Accurate 2", "gggbb", 0),
        ("Inaccurate 1", "gggk", 0),
        ("Superior", "ggg", 1),
        ("Inferior", "ggg", -1),
    ],
)
def test_an_items_qualities_reach_a_check_made_with_it(sam, tamsin, qualities, dice_rolled, advantage):
    mace = give(sam, tamsin, "mace")
    Item.objects.update(qualities=qualities)
    check = roll(sam, tamsin, "melee-light", "- " * len(dice_rolled), item=mace, difficulty=0)
    assert (check.pool, check.net.advantage) == (dice_rolled, advantage)


@pytest.mark.parametrize(
    ("skill", "against"),
    [("charm", "Cool"), ("coercion", "Discipline"), ("leadership", "Discipline"), ("deception", "Vigilance"),
     ("negotiation", "Negotiation")],
)  # fmt: skip
def test_an_opposed_check_defaults_to_the_usual_pair(sam, tamsin, idris, skill, against):
    plan = build(start(sam, tamsin, skill, opposed=1, opponent=idris)).check
    assert against in plan.reasons[1]
    assert plan.pool.letters.lstrip("yg") == ("rp" if against in ("Cool", "Discipline") else "pp")


def test_an_opponent_with_no_sheet_is_two_numbers_until_a_difficulty_is_picked(sam, tamsin):
    draft = start(sam, tamsin, "athletics", opposed=1, opposing_rating=2, opposing_ranks=4)
    assert letters(draft) == "yygrrpp"
    assert letters(choose(sam, draft, difficulty=1)) == "yygp"


def test_casting_costs_two_strain_which_the_winded_cannot_spend(gm, priya, idris):
    tap(gm, "magic", value=1)
    draft = start(priya, idris, "arcana", difficulty=3)
    assert vitals(idris) == (0, 0)
    assert (finish(priya, draft).pool, vitals(idris)) == ("gggppp", (0, 2))
    injure(priya, idris, "winded")
    assert "Winded" in refused(priya, "roll", start(priya, idris, "arcana").id)


@pytest.mark.parametrize(
    ("skill", "helped"),
    [
        pytest.param("mechanics", "gggpp", id="a characteristic"),
        pytest.param("cool", "ygpp", id="a rank"),
        pytest.param("athletics", "yygbpp", id="a Boost"),
    ],
)
def test_a_helper_lends_what_they_have(sam, priya, tamsin, idris, skill, helped):
    draft = start(sam, tamsin, skill)
    tap(priya, "help", draft.id, idris.pk, value=1)
    assert finish(sam, draft).pool == helped


def test_a_story_point_upgrades_once_and_crosses_only_after_the_roll(gm, sam, priya, tamsin):
    passes(gm, "session")
    draft = start(sam, tamsin, "athletics", own_point=1)
    assert points() == (2, 1)
    assert (finish(sam, draft).pool, points()) == ("yyypp", (1, 2))
    draft = start(sam, tamsin, "athletics")
    refused(priya, "oppose", draft.id, value=1)
    tap(gm, "oppose", draft.id, value=1)
    assert (finish(sam, draft).pool, points()) == ("yygrp", (2, 1))


def test_any_player_may_answer_a_story_point_on_a_check_that_the_gm_shares(gm, sam):
    passes(gm, "session")
    draft = start(gm, None, rating=3, ranks=1, own_point=1, secret=0)
    tap(sam, "oppose", draft.id, value=1)
    assert (finish(gm, draft).pool, points()) == ("yygrp", (1, 1))
    roll(gm, None, own_point=1)
    assert points() == (2, 0)


def test_a_story_point_that_is_not_there_cannot_be_spent(gm, sam, tamsin):
    draft = start(sam, tamsin, "athletics")
    assert "no story points" in refused(sam, "choose", draft.id, "own_point", value=1)
    passes(gm, "session")
    choose(sam, draft, own_point=1)
    tap(sam, "point-spend", value="players")
    assert "no story points" in refused(sam, "roll", draft.id)


def test_only_a_gm_rolls_with_no_sheet_or_for_anothers(gm, priya, tamsin):
    refused(priya, "start")
    refused(priya, "start", character=tamsin, skill="athletics")
    assert roll(gm, tamsin, "athletics").sheet == tamsin


def test_cancelling_pays_nothing(gm, sam, tamsin):
    passes(gm, "session")
    injure(sam, tamsin, "off-balance")
    tap(sam, "cancel", start(sam, tamsin, "athletics", own_point=1).id)
    assert (Draft.objects.count(), points(), len(waiting(tamsin))) == (0, (1, 1), 1)


def test_a_typed_pool_is_rolled_as_read_and_its_symbols_can_be_spent(sam, tamsin, dice):
    injure(sam, tamsin, "compromised")
    mark(sam, tamsin, strain=1)
    dice += [10, 2, 1, 1, 1]
    sam.does("chat", text="/roll yygpp: force the door")
    assert (card(sam)["goal"], card(sam)["words"]) == ("force the door", "1 success, 2 advantages")
    assert card(sam)["reasons"] == ["Read as 2 Proficiency, 1 Ability, 2 Difficulty"]
    tap(sam, "spend", sam.last_entry().id, "heal-strain")
    assert vitals(tamsin) == (0, 0)
    assert "purple or Proficiency" in sam.is_refused("chat", text="/roll yapd")


def test_only_a_gm_puts_the_gms_story_point_on_a_players_check_or_takes_it_off(gm, sam, tamsin):
    passes(gm, "session")
    draft = start(sam, tamsin, "athletics")
    assert "story point: harder" not in sam.sees("sheet", tamsin.pk)
    assert "Only a GM" in refused(sam, "oppose", draft.id, value=1)
    tap(gm, "oppose", draft.id, value=1)
    assert "Only a GM" in refused(sam, "choose", draft.id, "rival_point", value=0)
    assert letters(draft) == "yygrp"


def test_quick_taps_on_the_builders_steppers_all_count_and_stop_at_the_end(sam, tamsin):
    draft = start(sam, tamsin, "cool")
    for field, by in (("boost", 1), ("upgrades", -1)) * 3:
        tap(sam, "choose", draft.id, field, value=by, by=by)
    assert letters(draft) == "ggbbbpp"
    assert "has no steps" in refused(sam, "choose", draft.id, "goal", by=1)
