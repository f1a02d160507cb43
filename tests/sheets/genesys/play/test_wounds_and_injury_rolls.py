import pytest

from tests.sheets.genesys.play.taps import (
    build,
    damage,
    finish,
    give,
    hero,
    injure,
    learn,
    mark,
    passes,
    pool,
    refused,
    roll_injury,
    set_state,
    start,
    tap,
    vitals,
    waiting,
)
from tests.sheets.scum.play import card, fresh, lines


def test_wounds_equal_to_the_threshold_still_stand_and_crossing_it_brings_one_injury(sam, tamsin):
    for amount, down, due in ((15, False, 0), (1, True, 1), (6, True, 1)):
        damage(sam, tamsin, amount)
        assert (hero(tamsin).incapacitated, fresh(tamsin).injuries_due) == (down, due)
    roll_injury(sam, tamsin, 58)
    assert fresh(tamsin).injuries_due == 0


def test_wounds_count_to_twice_the_threshold(sam, tamsin):
    damage(sam, tamsin, 99)
    assert (vitals(tamsin), fresh(tamsin).injuries_due) == ((30, 0), 1)


def test_whoever_is_up_again_can_cross_the_threshold_again(gm, sam, tamsin):
    damage(sam, tamsin, 16)
    passes(gm, "night")
    assert "Tamsin is up again" in lines(sam)
    tap(sam, "number", tamsin.pk, "wounds", value=16)
    assert fresh(tamsin).injuries_due == 2


def test_an_injury_that_is_due_can_be_dismissed_once(sam, tamsin):
    damage(sam, tamsin, 16)
    tap(sam, "injury-waive", tamsin.pk)
    assert "no critical injury" in refused(sam, "injury-waive", tamsin.pk)


def test_strain_above_its_threshold_incapacitates_with_no_injury(sam, tamsin):
    damage(sam, tamsin, 9, "strain")
    assert not hero(tamsin).incapacitated
    damage(sam, tamsin, 1, "strain")
    assert "Tamsin is incapacitated" in lines(sam)
    assert fresh(tamsin).injuries_due == 0


def test_soak_comes_off_damage_and_never_heals(sam, tamsin):
    give(sam, tamsin, "chainmail", carry="worn")
    for amount in (7, 5, 1):
        damage(sam, tamsin, amount, soaked=1)
    assert vitals(tamsin) == (2, 0)


def test_an_incapacitated_characters_builder_warns_and_still_rolls(sam, tamsin):
    damage(sam, tamsin, 20)
    draft = start(sam, tamsin, "athletics")
    assert build(draft).warnings == ["Tamsin is incapacitated."]
    assert finish(sam, draft).pool == "yygpp"


def test_an_injury_roll_adds_unhealed_injuries_activations_and_vicious_less_durable(sam, tamsin):
    for key in ("minor-nick", "hamstrung"):
        injure(sam, tamsin, key)
    set_state(sam, injure(sam, tamsin, "winded"), "healed")
    learn(sam, tamsin, "durable", 3)
    assert roll_injury(sam, tamsin, 7, activations=2, vicious=4).name == "Agonizing Wound"
    assert card(sam)["rolled"]["total"] == 7 + 20 + 20 + 40 - 30


def test_an_injury_roll_is_at_least_one(sam, tamsin):
    learn(sam, tamsin, "durable")
    assert (roll_injury(sam, tamsin, 3).name, card(sam)["rolled"]["total"]) == ("Minor Nick", 1)


def test_a_real_d100_reads_double_zero_as_a_hundred_and_refuses_what_it_cannot_show(sam, tamsin):
    for typed in ("0", "101", "-5", "ten", "²"):
        assert "not a d100 roll" in refused(sam, "injury-roll", tamsin.pk, d100=typed)
    assert roll_injury(sam, tamsin, "00").name == "Crippled"


def test_a_second_bleeding_out_is_rolled_again(sam, tamsin, dice):
    injure(sam, tamsin, "bleeding-out")
    assert "Roll again" in refused(sam, "injury-roll", tamsin.pk, d100=95, vicious=3)
    dice += [91, 100, 18]
    assert roll_injury(sam, tamsin, vicious=3).name == "Agonizing Wound"


@pytest.mark.parametrize(
    ("d10", "characteristic"),
    [(1, "brawn"), (3, "brawn"), (4, "agility"), (6, "agility"), (7, "intellect"), (8, "cunning"),
     (9, "presence"), (10, "willpower")],
)  # fmt: skip
def test_the_server_rolls_the_d10_for_a_characteristic(sam, tamsin, dice, d10, characteristic):
    dice += [96, d10]
    assert roll_injury(sam, tamsin, vicious=1).choice == characteristic


def test_a_limb_is_rolled_once_and_stored(gm, sam, tamsin, dice):
    injury = injure(sam, tamsin, "crippled")
    dice.append(1)
    tap(gm, "injury-decide", tamsin.pk, injury.id)
    refused(gm, "injury-decide", tamsin.pk, injury.id, value="right leg")
    assert fresh(injury).choice == "left arm"


def test_a_gruesome_injury_lowers_a_real_characteristic_once_and_not_below_one(sam, tamsin):
    for choice in ("willpower", "agility"):
        injury = injure(sam, tamsin, "gruesome-injury")
        refused(sam, "injury-decide", tamsin.pk, injury.id, value="money")
        tap(sam, "injury-decide", tamsin.pk, injury.id, value=choice)
        refused(sam, "injury-decide", tamsin.pk, injury.id, value="brawn")
    assert (fresh(tamsin).willpower, fresh(tamsin).agility, fresh(tamsin).brawn) == (1, 1, 3)


def test_an_effect_that_is_over_leaves_the_pool_but_counts_until_it_is_healed(sam, tamsin):
    injury = injure(sam, tamsin, "compromised")
    for state, letters, added in (("over", "yygpp", 10), ("active", "yygppp", 10), ("healed", "yygpp", 0)):
        set_state(sam, injury, state)
        assert (pool(sam, tamsin, "athletics"), hero(tamsin).injury_roll.value) == (letters, added)


def test_healing_an_injury_takes_away_what_it_left_waiting(sam, tamsin):
    for key in ("stinger", "stunned"):
        set_state(sam, injure(sam, tamsin, key), "healed")
    assert (waiting(tamsin), hero(tamsin).statuses) == ([], {})


def test_a_custom_injury_changes_the_checks_that_it_names(sam, tamsin):
    effect = {"does_0": "setback", "amount_0": 2, "on_0": "skill:charm"}
    tap(sam, "injury-pick", tamsin.pk, key="custom", name="Split lip", severity=1, **effect)
    assert (pool(sam, tamsin, "charm"), pool(sam, tamsin, "cool")) == ("ggppkk", "ggpp")


def test_a_repeated_status_adds_time_and_not_dice(gm, sam, tamsin):
    for turns in (1, 2):
        tap(sam, "status-add", tamsin.pk, status="disoriented", turns=turns)
    assert (tamsin.statuses.get().turns, pool(sam, tamsin, "charm")) == (3, "ggppk")
    passes(gm, "encounter")
    assert pool(sam, tamsin, "charm") == "ggpp"


def test_wounds_set_by_hand_bring_no_injury(sam, tamsin):
    mark(sam, tamsin, wounds=40)
    assert (vitals(tamsin), fresh(tamsin).injuries_due) == ((40, 0), 0)


@pytest.mark.parametrize("track", ["wounds", "strain"])
def test_four_quick_taps_on_a_track_all_count(sam, tamsin, track):
    assert f'aria-label="Raise {track}" data-value="1" data-by="1"' in sam.get("sheet", tamsin.pk).text
    for _ in range(4):
        tap(sam, "number", tamsin.pk, track, value=1, by=1)
    assert getattr(fresh(tamsin), track) == 4


def test_an_injury_roll_says_what_each_thing_added(sam, tamsin):
    for key in ("minor-nick", "winded"):
        injure(sam, tamsin, key)
    assert "d100 +20 2 unhealed injuries +20" in sam.sees("genesys-injuries", tamsin.pk)
    tap(sam, "injury-roll", tamsin.pk, d100="100", other=40)
    assert "Dead Dead" not in sam.sees("party")


@pytest.mark.parametrize("rolled", ["injury", "limb"])
def test_a_rolled_injury_or_limb_is_never_redone(gm, tamsin, rolled):
    if rolled == "limb":
        tap(gm, "injury-decide", tamsin.pk, injure(gm, tamsin, "crippled").id, value="")
    else:
        tap(gm, "injury-roll", tamsin.pk)
    entry = gm.last_entry()
    gm.undoes()
    assert "A roll cannot be redone" in gm.is_refused("redo", entry.id)


def test_wounds_that_led_to_an_injury_are_not_undone_from_under_it(gm, sam, tamsin):
    damage(sam, tamsin, 10)
    first = sam.last_entry()
    damage(sam, tamsin, 6)
    assert "wounds 10 → 16" in sam.is_refused("undo", first.id)
