from fractions import Fraction
from itertools import product

import pytest

from rules.scum import downtime
from rules.scum.catalogue import SHIPPED
from rules.scum.content import CONTENT
from rules.scum.downtime import DowntimeChoices, Slots
from rules.scum.perks import Perks, held_from


def having(*names):
    entries = {each.name: each for each in (*SHIPPED.abilities.values(), *SHIPPED.features.values())}
    return Perks(tuple(held for name in names for held in held_from(name, entries[name].perks)))


@pytest.mark.parametrize(
    ("ability", "kept", "stress", "cleared", "overdone"),
    [
        ("Hedonist", 1, 8, 3, False),
        ("Hedonist", 5, 8, 6, False),
        ("Hedonist", 3, 4, 4, False),
        ("Hedonist", 6, 4, 4, False),
        ("Hedonist", 6, 3, 3, True),
        ("Hedonist", 1, 0, 0, True),
        ("Center", 3, 5, 4, False),
        ("Center", 3, 3, 3, False),
        ("Center", 4, 3, 3, True),
    ],
)
def test_a_vice_roll_overindulges_only_when_its_die_is_more_than_the_stress(
    ability, kept, stress, cleared, overdone
):
    vice = downtime.indulge(kept, stress, having(ability).at("vice", chosen=["0:Center"]))
    assert (vice.cleared, vice.overdone) == (cleared, overdone)


@pytest.mark.parametrize(("abilities", "reach"), [((), 0), (("Hedonist",), 2)], ids=["plain", "Hedonist"])
@pytest.mark.parametrize("size", range(4))
def test_the_chance_of_overindulging_matches_a_count_of_every_throw(size, abilities, reach):
    kept = [(max if size else min)(faces) for faces in product(range(1, 7), repeat=size or 2)]
    for stress in range(8):
        expected = Fraction(sum(max(die - reach, 1) > stress for die in kept), len(kept))
        assert downtime.chance_of_excess(size, stress, having(*abilities).at("vice")) == expected


def test_vice_rolls_the_attribute_with_the_fewest_actions_and_not_the_fewest_dots():
    ratings = {each.id: 0 for each in CONTENT.actions}
    ratings |= {"doctor": 1, "hack": 1, "helm": 3, "sway": 1, "command": 1}
    assert DowntimeChoices(activity="vice").pool(ratings, 3, having()).value == 1


def test_two_excuses_for_war_still_give_only_two_activities():
    perks = having("Old Hands", "Just Passing Through").at("calm")
    assert downtime.allowance(perks.at("war", "hegemony-war")).value == 2
    assert downtime.allowance(perks).value == 2


def test_an_abilitys_extra_activity_is_spent_before_a_free_one_and_cred_last():
    perks, spent = having("Air of Respectability"), []
    for _ in range(4):
        spent.append(Slots(perks, spent).next("acquire")[0])
    assert spent == ["0:Air of Respectability", "free", "free", "cred"]


def test_a_war_that_starts_after_both_free_activities_leaves_none_and_no_debt():
    assert Slots(having().at("war"), ["free", "free"]).free == 0
