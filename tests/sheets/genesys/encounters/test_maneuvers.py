from sheets.genesys.models import Item
from tests.sheets.genesys.encounters.table import (
    actor,
    afflict,
    aim_at,
    attack,
    current,
    maneuver,
    move_on,
    no_maneuver,
    statuses,
    take_turns,
)
from tests.sheets.genesys.play.taps import (
    give,
    hero,
    letters,
    mark,
    pool,
    refused,
    roll,
    spend,
    tap,
    vitals,
    waiting,
)
from tests.sheets.scum.play import fresh


def bow(sam, tamsin, qualities):
    item = give(sam, tamsin, "bow")
    Item.objects.filter(id=item.id).update(qualities=qualities)
    return item


def test_the_first_is_free_the_second_two_strain_and_there_is_no_third(fight, sam, tamsin):
    maneuver(sam, tamsin)
    assert (actor(), vitals(tamsin)) == (tamsin, (0, 0))
    maneuver(sam, tamsin)
    assert (vitals(tamsin), current().acted) == ((0, 2), False)
    assert "never has three" in no_maneuver(sam, tamsin, give_up_action=1)


def test_the_action_can_pay_for_the_second(fight, sam, tamsin, brute):
    maneuver(sam, tamsin)
    maneuver(sam, tamsin, give_up_action=1)
    assert vitals(tamsin) == (0, 0)
    assert "already used" in refused(sam, "roll", aim_at(sam, tamsin, brute).id)


def test_an_action_already_used_pays_for_nothing(fight, sam, tamsin):
    roll(sam, tamsin, "athletics")
    maneuver(sam, tamsin)
    assert "already used their action" in no_maneuver(sam, tamsin, give_up_action=1)


def test_two_advantage_pay_for_the_second_but_never_a_third(fight, sam, tamsin):
    check = roll(sam, tamsin, "athletics", "aa aa - - -")
    for _ in range(2):
        spend(sam, check, "free-maneuver")
        maneuver(sam, tamsin)
    assert (vitals(tamsin), len(waiting(tamsin))) == ((0, 0), 1)
    assert "never has three" in no_maneuver(sam, tamsin)
    move_on(sam)
    assert waiting(tamsin) == []


def test_out_of_turn_only_an_earned_maneuver_can_be_made(fight, gm, sam, priya, tamsin, idris):
    tap(sam, "claim", tamsin.pk)
    spend(priya, roll(priya, idris, "charm", "aa - - -"), "free-maneuver")
    maneuver(priya, idris)
    assert (actor(), current().maneuvers) == (tamsin, 0)
    assert "already claimed" in no_maneuver(priya, idris)


def test_only_the_gm_overrules_the_limit(fight, gm, sam, tamsin):
    for _ in range(2):
        maneuver(sam, tamsin)
    no_maneuver(sam, tamsin, overrule=1)
    maneuver(gm, tamsin, "cover", overrule=1)
    assert (statuses(tamsin), vitals(tamsin)) == ([("in cover", 0)], (0, 2))


def test_each_turn_has_its_own_free_maneuver(fight, gm, sam, tamsin, idris, brute):
    maneuver(sam, tamsin)
    move_on(sam)
    maneuver(gm, brute)
    assert vitals(brute) == (0, 0)
    maneuver(gm, brute)
    assert vitals(brute) == (2, 0)  # a rival's strain is wounds


def test_outside_an_encounter_maneuvers_cost_nothing(sam, tamsin):
    for _ in range(3):
        maneuver(sam, tamsin)
    assert vitals(tamsin) == (0, 0)


def test_aim_adds_a_boost_each_and_two_at_most(sam, tamsin):
    for _ in range(2):
        maneuver(sam, tamsin, "aim")
    assert "aimed twice" in no_maneuver(sam, tamsin, "aim")
    assert attack(sam, tamsin, "").pool == "gggbbpp"
    assert waiting(tamsin) == []


def test_cover_gives_ranged_defense_until_they_move(fight, sam, tamsin):
    maneuver(sam, tamsin, "cover")
    assert [hero(tamsin).defense(melee=each).value for each in (True, False)] == [0, 1]
    maneuver(sam, tamsin)
    assert hero(tamsin).defense(melee=False).value == 0


def test_guarded_stance_gives_melee_defense_and_a_setback_on_own_attacks(
    fight, gm, sam, tamsin, idris, brute
):
    maneuver(sam, tamsin, "guard")
    assert letters(aim_at(sam, tamsin, brute)) == "gggppk"
    move_on(sam)
    assert letters(aim_at(gm, brute, tamsin)) == "ggppk"
    take_turns(gm, brute, idris, tamsin)
    assert statuses(tamsin) == []


def test_assist_gives_an_ally_a_boost(fight, sam, priya, tamsin, idris):
    assert "Pick an ally" in no_maneuver(sam, tamsin, "assist", ally=tamsin)
    maneuver(sam, tamsin, "assist", ally=idris)
    assert pool(priya, idris, "charm") == "ggbpp"


def test_stand_ends_prone_and_a_refused_maneuver_costs_nothing(fight, gm, sam, tamsin):
    assert "not prone" in no_maneuver(sam, tamsin, "stand")
    assert (actor(), current().maneuvers) == (None, 0)
    afflict(gm, tamsin, "prone")
    maneuver(sam, tamsin, "stand")
    assert statuses(tamsin) == []


def test_drawing_a_carried_weapon_is_a_maneuver_that_brings_its_defense(fight, sam, tamsin):
    sword = give(sam, tamsin, "sword")
    Item.objects.filter(id=sword.id).update(carry="carried")
    assert hero(tamsin).defense(melee=True).value == 0
    maneuver(sam, tamsin, "draw", item=sword)
    assert (hero(tamsin).defense(melee=True).value, current().maneuvers) == (1, 1)
    for item in (sword, give(sam, tamsin, "rope")):
        assert "can draw now" in no_maneuver(sam, tamsin, "draw", item=item)
    assert (vitals(tamsin), current().maneuvers) == ((0, 0), 1)


def test_reload_fills_a_weapon_that_has_been_fired(fight, sam, tamsin, brute):
    item = bow(sam, tamsin, "Limited Ammo 1")
    assert "fully loaded" in no_maneuver(sam, tamsin, "reload", item=item)
    attack(sam, tamsin, brute, item=item)
    assert fresh(item).shots == 1
    assert "Pick a weapon" in no_maneuver(sam, tamsin, "reload")
    maneuver(sam, tamsin, "reload", item=item)
    assert fresh(item).shots == 0


def test_prepare_takes_a_maneuver_for_each_point(fight, gm, sam, tamsin, brute):
    item = bow(sam, tamsin, "Prepare 2")
    draft = aim_at(sam, tamsin, brute, item)
    maneuver(sam, tamsin, "prepare", item=item)
    assert "1 more maneuver" in refused(sam, "roll", draft.id)
    maneuver(sam, tamsin, "prepare", item=item)
    assert "no more preparing" in no_maneuver(gm, tamsin, "prepare", item=item, overrule=1)
    tap(sam, "roll", draft.id)


def test_an_autohealer_is_a_maneuver_from_the_turn_or_from_the_sheet(fight, sam, tamsin):
    give(sam, tamsin, "painkiller", 3)
    mark(sam, tamsin, wounds=12)
    maneuver(sam, tamsin, "autohealer")
    tap(sam, "autohealer", tamsin.pk)
    assert vitals(tamsin) == (3, 2)
    assert "never has three" in refused(sam, "autohealer", tamsin.pk)


def test_the_turn_offers_no_free_maneuver_to_someone_immobilized(fight, gm, sam, tamsin):
    tap(sam, "claim", tamsin.pk)
    assert "A maneuver: free" in sam.sees("party")
    afflict(gm, tamsin, "immobilized")
    assert "A maneuver: free" not in sam.sees("party")
    assert "is immobilized, and can take no maneuvers" in sam.sees("party")
