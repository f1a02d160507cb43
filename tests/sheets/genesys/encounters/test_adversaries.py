import pytest

from campaign.genesys.catalogue import catalogue_of
from rules.genesys.adversary import Adversary
from sheets.genesys.models import Encounter, Sheet
from tests.sheets.genesys.encounters.table import ADVERSARY, add, attack, begin, current, prepare
from tests.sheets.genesys.play.taps import damage, hero, pool, refused, roll_injury, tap, vitals
from tests.sheets.scum.play import fresh


def library(gm):
    return {each.name: each for each in catalogue_of(gm.campaign).offered(Adversary)}


def copy(gm, encounter, key, **more):
    tap(gm, "adversary-add", encounter.id, key=key, **more)
    return Sheet.objects.last()


def test_the_short_form_makes_an_entry_whose_copies_have_its_numbers(gm, ambush):
    tap(gm, "entry-add", "adversary", **ADVERSARY)
    made = hero(copy(gm, ambush, library(gm)["Ferryman"].id))
    assert (made.soak.value, made.wound_threshold.value, made.strain_threshold.value) == (5, 17, 12)
    assert (made.defense(melee=True).value, made.defense(melee=False).value, made.adversary) == (0, 1, 2)
    assert made.ranks == {"brawl": 2, "vigilance": 1, "cool": 3}
    assert [(each.gear.name, each.gear.damage, each.gear.melee) for each in made.belongings] == [
        ("Oar", 7, True)
    ]


@pytest.mark.parametrize(
    ("typed", "reason"), [("Juggling 2", "Juggling"), ("Brawl 6", "1 to 5"), ("Cool 0", "1 to 5")]
)
def test_typed_skills_that_make_no_sense_are_refused(gm, typed, reason):
    assert reason in refused(gm, "entry-add", "adversary", **ADVERSARY | {"ranks": typed})


def test_only_a_gm_keeps_the_library_and_runs_encounters(gm, sam, ambush, brute):
    refused(sam, "entry-add", "adversary", **ADVERSARY)
    refused(sam, "entry-edit", "adversary", "thugs", **ADVERSARY)
    refused(sam, "prepare", name="Mine")
    refused(sam, "adversary-add", ambush.id, key="thugs")
    refused(sam, "present", ambush.id, brute.pk, value=0)
    for route in ("open", "discard"):
        refused(sam, route, ambush.id)
    tap(gm, "open", ambush.id)
    refused(sam, "reveal", brute.pk, value=1)
    refused(sam, "initiative", skill="cool")
    refused(sam, "attacks-wait", value=1)
    assert sam.get("catalogue", kind="adversary").status_code == 404
    assert sam.get("genesys-library", ambush.id).status_code == 403


def test_every_shipped_adversary_can_join_a_fight_and_roll_initiative(gm, ambush):
    copies = [copy(gm, ambush, entry.id) for entry in library(gm).values()]
    assert len(copies) >= 10
    assert {each.kind for each in copies} == {"minion", "rival", "nemesis", "vehicle"}
    tap(gm, "open", ambush.id)
    tap(gm, "initiative", skill="vigilance")
    assert ambush.slots.count() == len(copies)
    board = gm.sees("dashboard")
    assert all(each.name in board and (each.is_vehicle or each.items.exists()) for each in copies)


def test_copies_are_numbered_and_share_nothing_with_each_other_or_the_library(gm, ambush):
    first, second = (copy(gm, ambush, "thugs") for _ in range(2))
    named = copy(gm, ambush, "thugs", name="Dock gang", size=6)
    assert [(each.name, each.size) for each in (first, second, named)] == [
        ("Thugs", 3),
        ("Thugs 2", 3),
        ("Dock gang", 6),
    ]
    damage(gm, first, 3)
    tap(gm, "entry-edit", "adversary", "thugs", **ADVERSARY)
    assert (vitals(first), vitals(second), hero(second).wound_threshold.value) == ((3, 0), (0, 0), 12)


def test_opening_a_prepared_encounter_brings_in_the_party(gm, tamsin):
    tap(gm, "prepare", name="The ford")
    ford = Encounter.objects.get(name="The ford", state="prepared")
    thugs = copy(gm, ford, "thugs")
    tap(gm, "open", ford.id)
    assert [each.sheet for each in current().fighters.filter(present=True)] == [thugs, tamsin]


def test_one_encounter_is_open_at_a_time_and_keeps_its_own_adversaries(gm, ambush, brute):
    other = prepare(gm, "Later")
    tap(gm, "open", other.id)
    assert "Later is still under way" in refused(gm, "open", ambush.id)
    assert "another encounter" in refused(gm, "present", other.id, brute.pk, value=1)


def test_a_discarded_encounter_cannot_be_opened_until_that_is_undone(gm, ambush):
    tap(gm, "discard", ambush.id)
    refused(gm, "open", ambush.id)
    gm.undoes()
    tap(gm, "open", ambush.id)
    assert current() == ambush


def test_three_minions_of_threshold_four_fall_at_five_nine_and_thirteen_wounds(gm, ambush):
    group, alive = add(gm, ambush, "Gang", kind="minion", size=3, wounds=4), []
    for _ in range(14):
        alive.append(hero(group).standing)
        damage(gm, group, 1)
    assert alive == [3] * 5 + [2] * 4 + [1] * 4 + [0]
    assert (hero(group).defeated, fresh(group).injuries_due) == (True, 0)


def test_a_group_has_a_rank_in_its_skills_for_each_minion_past_the_first_up_to_five(gm, ambush):
    group = add(gm, ambush, "Mob", kind="minion", size=8, wounds=2, ranks={"brawl": 1})
    assert (pool(gm, group, "brawl"), pool(gm, group, "stealth")) == ("yygggpp", "ggpp")
    damage(gm, group, 13)
    assert pool(gm, group, "brawl") == "ygpp"


def test_a_critical_injury_costs_a_group_one_threshold_and_a_wound_with_no_roll(gm, ambush):
    group = add(gm, ambush, "Gang", kind="minion", size=3, wounds=4)
    assert roll_injury(gm, group) is None
    assert (vitals(group), hero(group).standing) == ((5, 0), 2)


@pytest.mark.parametrize(
    ("kind", "tracks"), [("minion", (3, 0)), ("rival", (3, 0)), ("nemesis", (0, 3)), ("vehicle", (0, 3))]
)
def test_minions_and_rivals_take_strain_as_wounds(gm, ambush, kind, tracks):
    foe = add(gm, ambush, "Foe", kind=kind)
    damage(gm, foe, 3, "strain")
    assert vitals(foe) == tracks


@pytest.mark.parametrize(
    ("kind", "states"),
    [
        ("nemesis", ["unhurt", "strained but unwounded", "hurt"]),
        ("vehicle", ["intact", "strained but intact", "damaged"]),
    ],
)
def test_strain_shows_in_the_rough_state_until_there_are_wounds(gm, ambush, kind, states):
    foe = add(gm, ambush, "Foe", kind=kind)
    seen = [hero(foe).rough_state]
    for track in ("strain", "wounds"):
        damage(gm, foe, 3, track)
        seen.append(hero(foe).rough_state)
    assert seen == states


@pytest.mark.parametrize(
    ("kind", "state", "due"), [("rival", "defeated", 0), ("nemesis", "incapacitated", 1)]
)
def test_past_the_threshold_a_rival_is_defeated_and_a_nemesis_is_injured(gm, ambush, kind, state, due):
    foe = add(gm, ambush, "Foe", kind=kind)
    damage(gm, foe, 10)
    assert not hero(foe).incapacitated
    damage(gm, foe, 1)
    assert (hero(foe).rough_state, fresh(foe).injuries_due) == (state, due)


def test_a_rival_rolls_injuries_as_players_do(gm, brute):
    assert [roll_injury(gm, brute, d100="71").name for _ in range(2)] == ["Hamstrung", "Winded"]


def test_a_vehicles_point_is_ten_of_a_persons(gm, ambush, tamsin):
    cart = add(gm, ambush, "Cart", kind="vehicle", soak=1)
    gunner = add(gm, ambush, "Gunner", attack="Ram", damage=30)
    begin(gm, ambush, gunner, tamsin, cart)
    check = attack(gm, gunner, cart, "s - - -", gunner.items.get())
    tap(gm, "apply", check.entry_id)
    assert vitals(cart) == (2, 0)


def test_a_custom_adversary_joins_the_encounter_and_the_library_in_one_change(gm, ambush):
    tap(gm, "custom-adversary-add", ambush.id, **ADVERSARY)
    here = ambush.fighters.filter(present=True, sheet__character__name="Ferryman")
    assert (here.count(), "Ferryman" in library(gm)) == (1, True)
    gm.does("undo", gm.last_entry().id)
    assert (here.count(), "Ferryman" in library(gm)) == (0, False)
