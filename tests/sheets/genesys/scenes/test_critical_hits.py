"""Each critical hit, thresholds and collisions. The Wasp is at speed 2, with defense 1."""

import pytest

from rules.genesys.vehicles import CRITICAL_HITS, critical_hit_for
from sheets.characters.models import Called
from sheets.genesys.models import Draft
from tests.sheets.genesys.abilities.stage import Cases
from tests.sheets.genesys.attacks.arena import holds, wounds
from tests.sheets.genesys.play.taps import hero, refused, tap, vitals
from tests.sheets.genesys.scenes.chase import compromised, hits, row
from tests.sheets.scum.play import fresh

EVERYTHING = {"brakes", "defenses", "hull", "navigation", "propulsion", "weapons"}
TABLE = {
    "Rattled": (1, 18, 1),
    "Shrapnel Spray": (19, 36, 1),
    "Hull Damaged": (37, 54, 1),
    "Navigation Damaged": (55, 63, 2),
    "Propulsion Damaged": (64, 72, 2),
    "Defenses Damaged": (73, 81, 2),
    "Weapons Damaged": (82, 108, 3),
    "Brakes Damaged": (109, 126, 3),
    "All Systems Down": (127, 138, 4),
    "Fire!": (139, 144, 4),
    "Breaking Up": (145, 153, 4),
    "Vaporized": (154, 300, 0),
}
case = Cases()


@case
def rattled(t, hit):
    assert [vitals(each) for each in (t.wasp, t.tamsin, t.idris)] == [(0, 3)] * 3


@case
def shrapnel_spray(t, hit):
    pools = []
    for person, sheet, skill, faces in (
        (t.sam, t.tamsin, "vigilance", "ff"),
        (t.priya, t.idris, "resilience", "hh h"),
    ):
        person.does("call-answer", Called.objects.get(character=sheet.pk).id, way=skill, build=1)
        pools.append(t.stage.roll(Draft.objects.get(seat=person.seat), faces).pool)
    assert (pools, wounds(t.tamsin, t.idris)) == (["yppp", "ygppp"], [3, 1])
    assert [each.injuries_due + each.injuries.count() for each in map(fresh, (t.tamsin, t.idris))] == [0, 1]


@case
def hull_damaged(t, hit):
    t.turn_of(t.hornet)
    t.strike("s", t.their_cannon)
    assert wounds(t.wasp) == [3]


@case
def navigation_damaged(t, hit):
    assert t.stage.letters("piloting") == "ggppkkk"


@case
def propulsion_damaged(t, hit):
    assert "cannot speed up" in t.no_speed(3)
    t.stage.next_round()
    assert row(t.wasp).speed == 1


@case
def defenses_damaged(t, hit):
    assert t.pool(t.their_cannon) == "ggpp"


@case
def weapons_damaged(t, hit):
    assert "Weapons Damaged" in t.stage.cannot_roll(t.aim())


@case
def brakes_damaged(t, hit):
    assert "cannot slow down" in t.no_speed(1)
    t.speed(3)
    assert row(t.wasp).speed == 3


@case
def all_systems_down(t, hit):
    assert compromised(t.wasp) == EVERYTHING


@case
def fire(t, hit):
    assert refused(t.sam, "hit-decide", hit.id, value=1)
    tap(t.gm, "hit-decide", hit.id, value=3)
    t.turn_of(t.idris)
    assert wounds(t.tamsin, t.idris) == [0, 3]
    t.act(t.priya, "put-out-fire", "s", "ygppp")
    t.stage.next_round()
    t.turn_of(t.tamsin)
    assert (wounds(t.tamsin), hits(t.wasp)) == ([0], ["Fire!"])


@case
def breaking_up(t, hit):
    t.stage.next_round()
    assert not row(t.wasp).destroyed
    t.stage.next_round()
    assert row(t.wasp).destroyed


@case
def vaporized(t, hit):
    assert not row(t.wasp).destroyed
    tap(t.gm, "hit-decide", hit.id, value="all")
    assert (row(t.wasp).destroyed, fresh(t.idris.character).status) == (True, "dead")
    t.gm.undoes()
    tap(t.gm, "hit-decide", hit.id, value="vehicle")
    assert (row(t.wasp).destroyed, fresh(t.idris.character).status) == (True, "active")


@pytest.mark.parametrize("name", TABLE)
def test_critical_hit(chase, name):
    lowest, highest, severity = TABLE[name]
    assert critical_hit_for(lowest) == critical_hit_for(highest)
    chase.set(speed=2, ranged_defense_adjustment=1)
    chase.stage.begin()
    chase.turn_of(chase.tamsin)
    hit = chase.hit(lowest)
    assert (hit.name, hit.rule.severity) == (name, severity)
    case[hit.key](chase, hit)


def test_every_critical_hit_has_a_case():
    assert set(case) == set(CRITICAL_HITS)


def test_unrepaired_hits_and_extra_activations_add_10_and_vicious_nothing(chase):
    chase.hit(1, chase.hornet)
    chase.wasp.items.update(qualities="Vicious 3")
    check = chase.fire("T T")
    chase.stage.buy(check, "critical")
    chase.stage.buy(check, "critical")
    chase.stage.apply(check, 35)
    assert hits(chase.hornet) == ["Rattled", "Navigation Damaged"]


def test_the_attacker_picks_the_damaged_weapon_only_once_they_know_what_there_is(chase):
    rockets = holds(chase.hornet, name="Rockets", kind="weapon", skill="gunnery", range="long", damage=4)
    check = chase.fire("T")
    chase.stage.buy(check, "critical")
    chase.stage.apply(check, 90)
    hit = chase.hornet.critical_hits.get()
    assert "Rockets" not in chase.sam.sees("sheet", chase.tamsin.pk)
    assert refused(chase.sam, "hit-decide", hit.id, value=rockets)
    chase.act(chase.priya, "scan", "s")
    tap(chase.sam, "hit-decide", hit.id, value=rockets)
    assert "Weapons Damaged" in chase.stage.cannot_roll(chase.aim(rockets))
    assert chase.fire("", chase.their_cannon).pool == "ggpp"


def test_hull_past_the_threshold_is_a_critical_hit_and_stops_everything_until_it_is_back(chase):
    chase.set(wounds=10)
    assert compromised(chase.wasp) == set()
    chase.strike("s", chase.their_cannon)
    assert (fresh(chase.wasp).injuries_due + len(hits(chase.wasp)), compromised(chase.wasp)) == (
        1,
        EVERYTHING,
    )
    chase.wasp.critical_hits.update(repaired=True)
    chase.act(chase.priya, "mend-hull", "s")
    assert (hero(chase.wasp).soak.value, compromised(chase.wasp)) == (2, set())


def test_system_strain_past_the_threshold_stops_it_from_the_next_round(chase):
    chase.stage.begin()
    chase.set(speed=5, strain=11)
    assert compromised(chase.wasp) == EVERYTHING
    chase.stage.next_round()
    assert row(chase.wasp).speed == 0


@pytest.mark.parametrize(
    ("how", "speed", "d100", "ours"),
    [
        ("glancing", 2, 20, []),
        ("glancing", 2, 74, ["Hull Damaged"]),
        ("head-on", 2, 65, ["Navigation Damaged"]),
        ("head-on", 3, 54, ["Propulsion Damaged"]),
        ("head-on", 5, 43, ["Defenses Damaged"]),
    ],
)
def test_a_collision_is_a_critical_hit_on_each_less_defense_and_plus_speed(
    chase, dice, how, speed, d100, ours
):
    chase.set(speed=speed, ranged_defense_adjustment=2)
    dice += [d100, 40]
    tap(chase.gm, "collide", chase.wasp.pk, how=how, other=chase.hornet)
    assert (hits(chase.wasp), hits(chase.hornet)) == (ours, ["Hull Damaged"])


def test_a_braced_vehicle_takes_system_strain_to_lessen_a_collision(chase, dice):
    assert "not braced" in refused(chase.gm, "collide", chase.wasp.pk, how="head-on", braced=1)
    chase.maneuver("brace")
    dice.append(80)
    tap(chase.gm, "collide", chase.wasp.pk, how="head-on", braced=3)
    assert (hits(chase.wasp), vitals(chase.wasp)) == (["Hull Damaged"], (0, 3))


def test_a_destroyed_vehicle_has_no_crew_and_fires_nothing(chase):
    aimed = chase.aim(chase.their_cannon, chase.tamsin)
    for vehicle in (chase.wasp, chase.hornet):
        tap(chase.gm, "vehicle-number", vehicle.pk, "destroyed", value=1)
    assert "Hornet is destroyed" in chase.stage.cannot_roll(aimed)
    assert "Take a station" in refused(chase.sam, "attack", chase.wasp.pk, item=chase.cannon)


def test_a_player_gets_round_no_critical_hit(chase):
    chase.hit(90)
    assert "Repair it first" in refused(chase.sam, "item-give", chase.wasp.pk, chase.cannon.id, to="stash")
    assert "Only a GM" in refused(chase.sam, "hit-repair", chase.hit(160).id)
    assert "no critical injuries" in refused(chase.sam, "injury-pick", chase.wasp.pk, key="minor-nick")
    assert "no critical injuries" in refused(chase.sam, "injury-roll", chase.wasp.pk, d100=100, other=90)


def test_the_damaged_weapon_of_an_unscanned_vehicle_is_not_named(chase):
    chase.hit(90, chase.hornet)
    assert ["Cannon" in each.sees("history") for each in (chase.gm, chase.sam)] == [True, False]
