import pytest

from rules.dice import ScriptedDice
from rules.scum.job import Reckoning, deal, heated, roll_entanglement
from rules.scum.perks import NO_PERKS

TABLE = {
    1: ("Ship Trouble", "Ship Trouble", "Collectors", "Ur Field"),
    2: ("Unquiet Black", "Unquiet Black", "Impounded", "Pirates!"),
    3: ("New “Friends”", "Interrogation", "Bounty Hunter", "Out of Gas"),
    4: ("Cooperation", "Reprisals", "Interrogation", "Arrest"),
    5: ("Cooperation", "Reprisals", "Interrogation", "Arrest"),
}


def rolled(wanted, faces):
    trouble, used = roll_entanglement(wanted, ScriptedDice(faces))
    assert used == faces
    return trouble.name


@pytest.mark.parametrize(
    ("face", "wanted", "name"), [(face, *cell) for face, row in TABLE.items() for cell in enumerate(row)]
)
def test_the_entanglement_table_is_reached_directly_or_by_a_6_for_each_column(face, wanted, name):
    for sixes in range(wanted + 1):
        assert rolled(wanted - sixes, [6] * sixes + [face]) == name


@pytest.mark.parametrize("wanted", range(5))
def test_a_6_in_the_last_column_and_wanted_level_4_bring_the_warship(wanted):
    assert rolled(wanted, [6] * (4 - wanted)) == "Warship"


@pytest.mark.parametrize(
    ("exposure", "heat"), [("unseen", 0), ("quiet", 1), ("contained", 2), ("loud", 4), ("wild", 6)]
)
def test_heat_starts_from_the_notice_that_the_job_drew(exposure, heat):
    assert Reckoning(exposure=exposure).heat(NO_PERKS).value == heat


@pytest.mark.parametrize(
    ("causes", "more"),
    [(("prominent",), 1), (("killing",), 2), (("lane",), 3), (("prominent", "killing", "lane"), 6)],
)
def test_each_aggravation_adds_its_heat_and_war_adds_1(causes, more):
    chosen = Reckoning(exposure="quiet", aggravations=causes)
    assert chosen.heat(NO_PERKS).value == 1 + more
    assert chosen.heat(NO_PERKS.at("war")).value == 2 + more


@pytest.mark.parametrize(
    ("heat", "wanted", "amount", "cleared", "carried"),
    [
        (5, 0, 2, (7, 0), (7, 0)),
        (5, 0, 3, (0, 1), (0, 1)),
        (5, 1, 6, (0, 2), (3, 2)),
        (7, 0, 12, (0, 1), (3, 2)),
        (7, 4, 2, (0, 4), (1, 4)),
        (1, 2, -2, (0, 2), (0, 2)),
    ],
)
def test_at_8_heat_clears_and_the_wanted_level_rises_as_far_as_4(heat, wanted, amount, cleared, carried):
    assert heated(heat, wanted, amount, carry=False) == cleared
    assert heated(heat, wanted, amount, carry=True) == carried


@pytest.mark.parametrize(
    ("cred", "taken", "dealt"), [(0, {}, ""), (4, {}, "accd"), (9, {}, "acccdd"), (3, {"c": 2}, "add")]
)
def test_cred_is_dealt_to_those_with_room_who_have_had_the_least(cred, taken, dealt):
    assert "".join(sorted(deal(cred, {"a": 1, "b": 0, "c": 3, "d": 2}, taken).elements())) == dealt
