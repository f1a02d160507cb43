"""Speed, handling, stations and the pilot's maneuvers."""

import pytest

from sheets.genesys.models import Place
from tests.sheets.genesys.abilities.stage import lasting
from tests.sheets.genesys.encounters.table import told
from tests.sheets.genesys.play.taps import refused, tap, vitals
from tests.sheets.genesys.scenes.chase import row
from tests.sheets.scum.play import fresh


@pytest.mark.parametrize(
    ("was", "now", "strain"),
    [(0, 1, 0), (0, 4, 3), (5, 4, 0), (5, 0, 4)],
    ids=["Accelerate by 1", "Accelerate by 4", "Decelerate by 1", "Decelerate by 5"],
)
def test_a_change_of_speed_costs_one_less_in_system_strain(chase, was, now, strain):
    chase.set(speed=was)
    chase.speed(now)
    assert (row(chase.wasp).speed, vitals(chase.wasp)) == (now, (0, strain))
    chase.sam.undoes()
    assert (row(chase.wasp).speed, vitals(chase.wasp)) == (was, (0, 0))


def test_only_the_pilot_sets_the_speed_and_never_past_the_top(chase):
    chase.set(top_speed=3)
    assert "top speed is 3" in chase.no_speed(4)
    assert "Tamsin is piloting Wasp" in refused(chase.priya, "speed", chase.wasp.pk, value=1)


@pytest.mark.parametrize(
    ("numbers", "pool"),
    [
        ({"speed": 2}, "ggbbpp"),
        ({"speed": 3}, "ggbbrp"),
        ({"speed": 4}, "ggbbrp"),
        ({"speed": 5}, "ggbbrr"),
        ({"handling": -2, "terrain": 3}, "ggppkkkkk"),
    ],
)
def test_speed_handling_and_terrain_reach_the_pilots_control_checks_alone(chase, numbers, pool):
    chase.set(**numbers)
    assert chase.stage.letters("piloting") == pool
    assert (chase.stage.letters("cool"), chase.stage.letters("piloting", chase.idris)) == ("ggpp", "gpp")


def test_attacks_on_a_vehicle_at_speed_5_are_upgraded(chase):
    chase.set(chase.hornet, speed=4)
    assert chase.pool() == "ggpp"
    chase.set(chase.hornet, speed=5)
    assert chase.pool() == "ggrp"


def test_a_second_maneuver_strains_pilot_and_vehicle_and_there_is_no_third(chase):
    chase.stage.begin()
    chase.turn_of(chase.tamsin)
    chase.speed(1)
    chase.speed(2)
    assert (vitals(chase.wasp), vitals(chase.tamsin)) == ((0, 2), (0, 2))
    assert "never has three" in chase.no_speed(3)
    chase.stage.next_round()
    chase.turn_of(chase.tamsin)
    chase.speed(3)
    assert vitals(chase.wasp) == (0, 2)


def test_evade_upgrades_attacks_both_ways_until_the_pilots_next_turn(chase):
    chase.stage.begin()
    chase.turn_of(chase.tamsin)
    chase.set(speed=2)
    assert "speed of 3" in chase.no_maneuver("evade")
    chase.set(speed=3, silhouette=5)
    assert "silhouette of 4" in chase.no_maneuver("evade")
    chase.set(silhouette=3)
    chase.maneuver("evade")
    assert "once a round" in chase.no_maneuver("evade")
    assert (chase.pool(), chase.pool(by=chase.priya), chase.pool(chase.their_cannon)) == (
        "ggrp",
        "grp",
        "ggrp",
    )
    chase.stage.next_round()
    chase.turn_of(chase.tamsin)
    assert (lasting(chase.wasp), chase.pool()) == ([], "ggpp")


def test_reposition_needs_some_speed_and_leaves_a_melee(chase):
    assert "speed of 1" in chase.no_maneuver("reposition")
    chase.set(speed=1)
    chase.stage.engage(chase.wasp, chase.hornet)
    chase.maneuver("reposition")
    assert "Wasp repositions" in told(chase.sam)
    assert chase.stage.encounter.fighters.get(sheet=chase.wasp).engagement == 0


def test_brace_for_impact_trades_system_strain_for_damage_up_to_the_silhouette(chase):
    chase.maneuver("brace")
    check = chase.fire("ss ss", chase.their_cannon)  # 2 + 4, less armor 2
    assert "at most 3" in refused(chase.sam, "brace", check.entry_id, what="braced", value=4)
    tap(chase.sam, "brace", check.entry_id, what="braced", value=3)
    chase.stage.apply(check)
    assert vitals(chase.wasp) == (1, 3)


@pytest.mark.parametrize(("d100", "hits"), [(60, ["hull-damaged"]), (20, [])])
def test_brace_for_impact_takes_10_a_point_off_a_critical_hit(chase, d100, hits):
    chase.maneuver("brace")
    check = chase.fire("T", chase.their_cannon)
    chase.stage.buy(check, "critical")
    tap(chase.sam, "brace", check.entry_id, what="braced_critical", value=2)
    chase.stage.apply(check, d100)
    assert (vitals(chase.wasp), [each.key for each in chase.wasp.critical_hits.all()]) == ((1, 2), hits)


def test_nobody_braces_without_the_maneuver(chase):
    check = chase.fire("ss ss", chase.their_cannon)
    assert "at most 0" in refused(chase.sam, "brace", check.entry_id, what="braced", value=1)


def test_stations_are_limited_and_a_pilot_is_not_pushed_out(chase):
    tap(chase.sam, "acquire", key="hireling", keeper=chase.tamsin)
    wasp, third = chase.wasp.pk, chase.gm.campaign.characters.latest("id").id
    assert "room for a crew of 2" in refused(chase.sam, "station", wasp, third, value="crew")
    assert "must leave that to them" in refused(chase.priya, "station", wasp, chase.idris.pk, value="pilot")
    assert "not on their side" in refused(chase.gm, "station", chase.hornet.pk, third, value="crew")
    tap(chase.sam, "station", wasp, third, value="passenger")
    tap(chase.gm, "station", wasp, chase.idris.pk, value="pilot")
    assert dict(Place.objects.values_list("sheet", "station")) == {
        chase.tamsin.pk: "crew",
        chase.idris.pk: "pilot",
        third: "passenger",
    }


def test_a_day_with_no_more_system_strain_heals_one(chase):
    tap(chase.gm, "damage-take", chase.wasp.pk, amount=4, track="strain")
    tap(chase.gm, "time", value="night")
    assert vitals(chase.wasp) == (0, 4)
    tap(chase.gm, "time", value="night")
    assert vitals(chase.wasp) == (0, 3)


def test_in_port_hull_costs_100_a_point(chase):
    chase.set(wounds=5)
    chase.stage.set(money=450)
    assert "costs 500" in refused(chase.sam, "port-repair", chase.wasp.pk, points=5, payer=chase.tamsin)
    assert refused(chase.priya, "port-repair", chase.wasp.pk, points=1, payer=chase.tamsin)
    tap(chase.sam, "port-repair", chase.wasp.pk, points=4, payer=chase.tamsin)
    assert (vitals(chase.wasp), fresh(chase.tamsin).money) == ((1, 0), 50)
