"""Each action of a vehicle's pilot and crew, and its weapons."""

import pytest

from sheets.genesys.models import Item
from sheets.genesys.sheet.loadout import stats_of
from tests.sheets.genesys.abilities.stage import lasting
from tests.sheets.genesys.attacks.arena import wounds
from tests.sheets.genesys.encounters.table import told
from tests.sheets.genesys.play.taps import balance, choose, hero, letters, post, refused, spend, tap, vitals
from tests.sheets.genesys.scenes.chase import CANNON, FIGHTER, compromised, hits, row


def test_dangerous_driving_is_as_hard_as_the_silhouette(chase):
    assert "speed of 1" in chase.cannot(chase.sam, "dangerous-driving")
    chase.set(speed=3)
    assert "Tamsin is piloting" in chase.cannot(chase.priya, "dangerous-driving")
    chase.act(chase.sam, "dangerous-driving", "s", "ggbbrpp")
    assert "Wasp pulls it off" in told(chase.sam)


def test_a_vehicle_has_one_pilots_action_a_round(chase):
    chase.set(speed=1)
    chase.stage.begin()
    chase.turn_of(chase.tamsin)
    chase.act(chase.sam, "dangerous-driving", "s")
    chase.turn_of(chase.idris)
    tap(chase.gm, "station", chase.wasp.pk, chase.idris.pk, value="pilot")
    assert "A pilot's action" in chase.stage.cannot_roll(chase.start(chase.priya, "dangerous-driving"))


@pytest.mark.parametrize(
    ("ours", "theirs", "against"), [(4, 3, "r"), (4, 4, "rp"), (4, 5, "rpp"), (5, 5, "rr")]
)
def test_gain_the_advantage_is_harder_against_a_faster_vehicle(chase, ours, theirs, against):
    chase.set(speed=ours)
    chase.set(chase.hornet, speed=theirs)
    assert letters(chase.start(chase.sam, "gain-the-advantage")) == "ggbb" + against


def test_gain_the_advantage_upgrades_twice_each_way_until_it_is_taken_back(chase):
    chase.set(speed=3)
    assert "speed of 4" in chase.cannot(chase.sam, "gain-the-advantage")
    chase.set(speed=4)
    chase.set(chase.hornet, speed=4)
    chase.act(chase.sam, "gain-the-advantage", "s")
    assert (chase.pool(), chase.pool(chase.their_cannon)) == ("yypp", "ggrr")
    chase.act(chase.gm, "gain-the-advantage", "s", "ggbbrpp", vehicle=chase.hornet)
    assert (chase.pool(), chase.pool(chase.their_cannon)) == ("ggrr", "yypp")


@pytest.mark.parametrize(("strain", "against"), [(4, "p"), (5, "pp"), (10, "pp"), (11, "ppp")])
def test_damage_control_mends_a_point_of_system_strain_for_each_success(chase, strain, against):
    chase.set(strain=strain)
    chase.act(chase.priya, "mend-strain", "ss s", "ggg" + against)
    assert vitals(chase.wasp) == (0, strain - 3)


def test_damage_control_on_the_hull_is_one_attempt_an_encounter(chase):
    chase.set(wounds=6)
    chase.act(chase.priya, "mend-hull", "ss", "gggpp")
    assert vitals(chase.wasp) == (4, 0)
    assert "Damage Control on its hull" in chase.stage.cannot_roll(chase.start(chase.sam, "mend-hull"))
    tap(chase.gm, "time", value="encounter")
    chase.act(chase.sam, "mend-hull", "s", "ggp")
    assert vitals(chase.wasp) == (3, 0)


def test_damage_control_repairs_a_critical_hit_at_its_severity(chase):
    hit = chase.hit(110)
    chase.act(chase.priya, "mend-critical-hit", "f", "gggppp", hit=hit)
    assert hits(chase.wasp) == ["Brakes Damaged"]
    chase.act(chase.priya, "mend-critical-hit", "s", hit=hit)
    assert (hits(chase.wasp), compromised(chase.wasp)) == ([], set())
    chase.priya.undoes()
    assert compromised(chase.wasp) == {"brakes"}


def test_emergency_repairs_leave_four_components_compromised_until_port(chase):
    assert "past its threshold" in chase.cannot(chase.priya, "emergency-repairs")
    chase.set(wounds=14)
    chase.act(chase.priya, "emergency-repairs", "s", "gggppp")
    assert (vitals(chase.wasp), compromised(chase.wasp)) == (
        (9, 0),
        {"defenses", "hull", "navigation", "weapons"},
    )
    tap(chase.sam, "port-repair", chase.wasp.pk, points=1)
    assert compromised(chase.wasp) == set()


def test_copilot_downgrades_the_pilots_next_check_for_each_success(chase):
    chase.set(speed=5)
    assert "someone else" in chase.cannot(chase.sam, "copilot")
    chase.act(chase.priya, "copilot", "s", "gpp")
    chase.act(chase.sam, "dangerous-driving", "s", "ggbbrpp")
    assert chase.stage.letters("piloting") == "ggbbrr"


def test_plot_course_takes_away_terrain_with_piloting_or_perception(chase):
    chase.set(terrain=3)
    draft = chase.start(chase.priya, "plot-course")
    assert letters(draft) == "gpp"
    assert letters(choose(chase.priya, draft, skill="perception")) == "ggppp"
    chase.stage.roll(draft, "ss")
    assert row(chase.wasp).terrain == 1


def test_boost_defenses_lasts_a_round_for_each_success(chase):
    assert "defense of 1" in chase.cannot(chase.priya, "boost-defenses")
    chase.set(ranged_defense_adjustment=1)
    chase.stage.begin()
    chase.turn_of(chase.idris)
    chase.act(chase.priya, "boost-defenses", "ss", "gggppp")
    assert (vitals(chase.wasp), chase.pool(chase.their_cannon)) == ((0, 1), "ggppkk")
    defenses = []
    for _ in range(3):
        chase.stage.next_round()
        chase.turn_of(chase.idris)
        defenses.append(hero(chase.wasp).defense(melee=False).value)
    assert defenses == [2, 2, 1]


def test_fire_discipline_boosts_one_gunner_and_another_for_two_more_successes(chase):
    chase.act(chase.priya, "fire-discipline", "ss s", "ygppp")
    assert [chase.fire("").pool for _ in range(3)] == ["ggbpp", "ggbpp", "ggpp"]


def test_fire_discipline_with_three_advantages_adds_system_strain_to_hits(chase):
    check = chase.act(chase.priya, "fire-discipline", "s aa aa")
    spend(chase.priya, check, "straining-fire")
    assert (balance(check), lasting(chase.wasp)) == ("a", ["Fire Discipline"])
    chase.strike("s")
    assert vitals(chase.hornet) == (1, 1)


def test_scan_the_enemy_tells_its_weapons_and_thresholds_and_for_two_advantages_its_damage(chase):
    chase.set(chase.hornet, wounds=7)
    failed = chase.act(chase.priya, "scan", "aa", "ggppp")
    assert "Cannon" not in told(chase.priya)
    assert refused(chase.priya, "spend", failed.entry_id, "scan-damage")
    check = chase.act(chase.priya, "scan", "s aa")
    assert "thresholds of hull 10, system strain 10. It has Cannon" in told(chase.priya)
    assert "7 hull" not in chase.sam.sees("history")
    spend(chase.priya, check, "scan-damage")
    assert "Hornet: 7 hull trauma" in chase.sam.sees("history")


def test_a_passenger_neither_fires_nor_acts(chase):
    tap(chase.gm, "station", chase.wasp.pk, chase.idris.pk, value="passenger")
    assert "Take a station" in refused(chase.priya, "attack", chase.wasp.pk, item=chase.cannon)
    assert "Take a station" in chase.cannot(chase.priya, "scan")


def test_each_weapon_fires_once_a_round(chase):
    chase.stage.begin()
    chase.turn_of(chase.tamsin)
    chase.fire("")
    chase.turn_of(chase.idris)
    assert "Cannon" in chase.stage.cannot_roll(chase.aim(by=chase.priya))
    chase.stage.next_round()
    assert chase.fire("").pool == "ggpp"


def test_strategic_range_is_difficulty_5(chase):
    chase.wasp.items.update(range="strategic")
    assert letters(choose(chase.sam, chase.aim(), range="strategic")) == "ggppppp"


@pytest.mark.parametrize(("personal", "taken"), [(False, 28), (True, 1)])
def test_a_vehicles_weapon_does_ten_times_as_much_to_a_person_unless_it_is_personal_scale(
    chase, personal, taken
):
    chase.wasp.items.update(**stats_of(CANNON.choose("personal_scale", personal)))
    chase.strike("s", target=chase.stage.vex)
    assert wounds(chase.stage.vex) == [taken]


def test_a_persons_weapon_does_a_tenth_and_no_critical_hit_without_hull_trauma(chase):
    stage = chase.stage
    stage.attack(stage.gun(damage=38), chase.hornet, "s")
    assert wounds(chase.hornet) == [1]
    assert stage.cannot_buy(stage.rolls(stage.gun(damage=28), chase.hornet, "T"), "critical")


def test_advantage_never_heals_system_strain(chase):
    chase.set(chase.hornet, strain=3)
    check = chase.fire("aa", chase.their_cannon)
    assert post(chase.gm, "spend", check.entry_id, "heal-strain").status_code == 422
    assert vitals(chase.hornet) == (0, 3)


def test_minions_crew_a_group_whose_vehicles_fall_one_by_one(chase):
    wing = chase.stage.foe(
        "Wing", **FIGHTER | {"minions": True, "size": 3, "wounds": 3, "ranks": {"gunnery": 1}}
    )
    assert chase.pool(wing.items.get()) == "yypp"
    chase.strike("ss ss", target=wing)
    assert (hero(wing).standing, hits(wing), chase.pool(wing.items.get())) == (2, [], "ygpp")
    chase.hit(50, wing)
    assert (hero(wing).standing, hits(wing)) == (1, [])


def test_a_hit_between_vehicles_is_told_at_their_scale(chase):
    chase.strike("ss", chase.their_cannon)
    assert "Wasp: hull trauma 0 → 2 (4 damage − 2 armor)" in told(chase.gm)


def test_its_crew_prepare_and_reload_a_vehicles_weapon_with_their_own_maneuvers(chase):
    Item.objects.filter(id=chase.cannon.id).update(qualities="Prepare 1, Limited Ammo 1", shots=1)
    chase.stage.begin()
    chase.turn_of(chase.idris)
    assert "not at this table" in refused(
        chase.priya, "maneuver", chase.idris.pk, maneuver="draw", item=chase.cannon
    )
    for maneuver in ("reload", "prepare"):
        tap(chase.priya, "maneuver", chase.idris.pk, maneuver=maneuver, item=chase.cannon)
    assert list(chase.wasp.items.values_list("shots", "prepared")) == [(0, 1)]
    assert vitals(chase.idris) == (0, 2)
