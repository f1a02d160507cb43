import pytest

from rules.genesys.qualities import QUALITIES, read_qualities, write_qualities
from rules.refusal import Refused


def tidy(text):
    return write_qualities(read_qualities(text))


def test_there_are_28_qualities_and_all_but_seven_have_a_rating():
    unrated = ["Auto-Fire", "Inferior", "Knockdown", "Reinforced", "Stun Damage", "Sunder", "Superior"]
    assert len(QUALITIES) == 28
    assert sorted(each.name for each in QUALITIES.values() if not each.rated) == unrated


@pytest.mark.parametrize(
    ("typed", "tidied"),
    [
        ("pierce 2,VICIOUS1", "Pierce 2, Vicious 1"),
        ("Auto fire; autofire", "Auto-Fire, Auto-Fire"),
        ("Limited ammo (4), slow firing: 1", "Limited Ammo 4, Slow-Firing 1"),
        ("stun 3, stun damage,", "Stun 3, Stun Damage"),
        ("Blast 12", "Blast 12"),
        ("Knockdown 2", "Knockdown"),
        (" – ", ""),
        ("Holy 2, Silvered", "Holy 2, Silvered"),
        ("Model 1911", "Model 1911"),
        ("Burnt 11 0", "Burnt 11 0"),
    ],
)
def test_qualities_are_read_as_people_type_them_and_read_back_the_same(typed, tidied):
    assert tidy(typed) == tidied
    assert tidy(tidied) == tidied


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("Peirce 2", "Did you mean Pierce"),
        ("Viscious 1", "Did you mean Vicious"),
        ("Pierce", "needs a rating"),
        ("Accurate 0", "needs a rating"),
    ],
)
def test_a_slip_is_refused_with_a_hint(typed, hint):
    with pytest.raises(Refused, match=hint):
        read_qualities(typed)


@pytest.mark.parametrize(
    ("typed", "effects"),
    [
        ("Accurate 2", [("boost", 2)]),
        ("Inaccurate 3", [("setback", 3)]),
        ("Defensive 2", [("melee_defense", 2)]),
        ("Deflection 1", [("ranged_defense", 1)]),
        ("Superior", [("advantage", 1)]),
        ("Inferior", [("threat", 1)]),
        ("Holy 2", []),
    ],
)
def test_an_effect_counts_once_for_each_point_of_the_rating(typed, effects):
    (rated,) = read_qualities(typed)
    assert [(each.does, each.amount) for each in rated.effects] == effects
