import pytest

from rules.genesys.abilities import HeroTalent
from rules.genesys.catalogue import Catalogue
from rules.genesys.effects import Characteristic
from rules.genesys.entries import Gear, Talent
from rules.genesys.hero import Hero
from rules.genesys.items import Belonging, Carry, Condition
from rules.genesys.words import Does

CATALOGUE = Catalogue("fantasy")


def hero(*belongings, **more):
    """Has 2 in every characteristic, and thresholds of 12."""
    bases = dict.fromkeys(Characteristic, 2)
    return Hero(name="Ash", bases=bases, wound_base=12, strain_base=12, belongings=belongings, **more)


def item(key, carry="worn", **more):
    return Belonging(id=0, plain=CATALOGUE.get(Gear, key), carry=Carry(carry), **more)


def talent(key, ranks=1, choice=""):
    return HeroTalent(CATALOGUE.get(Talent, key), (choice,) * ranks)


def defenses(someone):
    return someone.defense(melee=True).value, someone.defense(melee=False).value


def test_toughened_grit_and_durable_count_for_each_rank():
    tough = hero(talents=(talent("toughened", 2), talent("grit", 3), talent("durable", 2)))
    assert (tough.wound_threshold.value, tough.strain_threshold.value, tough.injury_roll.value) == (
        16,
        15,
        -20,
    )


def test_dedication_to_brawn_raises_soak_and_carrying_but_not_the_wound_threshold():
    strong = hero(talents=(talent("dedication", choice="brawn"),))
    assert (strong.rating("brawn"), strong.rating("agility")) == (3, 2)
    assert (strong.soak.value, strong.encumbrance_threshold.value, strong.wound_threshold.value) == (3, 8, 12)


def test_soak_is_brawn_and_worn_armor_and_talents_and_names_each():
    soak = hero(item("chainmail"), item("plate-armor", "carried"), talents=(talent("enduring"),)).soak
    assert (soak.value, str(soak)) == (5, "Brawn 2, Chainmail +2, Enduring 1 +1")


def test_two_armors_never_add_up():
    assert hero(item("chainmail"), item("plate-armor")).soak.value == 4


@pytest.mark.parametrize(
    ("belongings", "expected"),
    [
        ([], (0, 0)),
        ([item("heavy-robes")], (1, 1)),
        ([item("sword")], (1, 0)),
        ([item("sword", "carried")], (0, 0)),
        ([item("sword", condition=Condition.MAJOR)], (0, 0)),
        ([item("plate-armor"), item("sword"), item("shield")], (3, 2)),
        ([item("personal-force-field"), item("sword"), item("shield")], (4, 4)),
    ],
)
def test_defense_is_the_armor_and_every_increase_up_to_four(belongings, expected):
    assert defenses(hero(*belongings)) == expected


def test_defense_set_by_hand_never_goes_below_nothing():
    assert defenses(hero(adjustments={Does.MELEE_DEFENSE: -2, Does.RANGED_DEFENSE: 1})) == (0, 1)


@pytest.mark.parametrize(
    ("belonging", "weight"),
    [
        (item("plate-armor"), 1),
        (item("plate-armor", "carried"), 4),
        (item("plate-armor", "stowed"), 0),
        (item("leather-armor"), 0),
        (item("halberd"), 5),
        (item("rope", "carried", quantity=3), 3),
    ],
)
def test_worn_armor_weighs_three_less_and_what_is_stowed_weighs_nothing(belonging, weight):
    assert hero(belonging).encumbrance.value == weight


@pytest.mark.parametrize(("carry", "threshold"), [("worn", 11), ("carried", 11), ("stowed", 7)])
def test_a_backpack_at_hand_adds_four_to_five_and_brawn(carry, threshold):
    assert hero(item("backpack", carry)).encumbrance_threshold.value == threshold


@pytest.mark.parametrize(("ropes", "over", "slowed"), [(7, 0, False), (8, 1, False), (9, 2, True)])
def test_being_over_by_brawn_costs_the_free_maneuver(ropes, over, slowed):
    laden = hero(item("rope", "carried", quantity=ropes))
    assert (laden.overload, bool(laden.no_free_maneuver)) == (over, slowed)


@pytest.mark.parametrize("track", ["wounds", "strain"])
def test_a_character_stands_at_a_threshold_and_falls_above_it(track):
    assert [hero(**{track: amount}).incapacitated for amount in (12, 13)] == [False, True]
