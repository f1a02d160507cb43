"""A card offers only the ways of spending that could apply."""

import re

import pytest

from rules.genesys.spending import OPTIONS
from sheets.genesys.models import Encounter
from tests.cast import words
from tests.sheets.genesys.play.taps import injure, passes, roll, tap

GOOD_IN_A_FIGHT = {"free-maneuver", "cancel-defense", "raise-defense", "disarm"}
BAD_IN_A_FIGHT = {"lose-maneuver", "opponent-maneuver"}


def offered(person, check):
    page = person.get("genesys-steps", check.entry_id).content.decode()
    routes = ("genesys-spend", "genesys-option")
    return {key for key in OPTIONS if any(person.url(each, check.entry_id, key) in page for each in routes)}


def test_a_quiet_check_offers_nothing_of_a_fight(gm, sam, tamsin):
    assert offered(sam, roll(sam, tamsin, "charm", "aa aa - -")) == {
        "boost-next-ally",
        "notice",
        "setback-target",
        "boost-ally",
        "ignore-environment",
        "story-advantage",
    }
    assert not offered(gm, roll(sam, tamsin, "charm", "- - hh hh")) & BAD_IN_A_FIGHT


def test_in_an_encounter_any_check_offers_them_but_only_a_harmful_one_disables(arena, gm, sam, tamsin):
    good = offered(sam, roll(sam, tamsin, "charm", "aa aa - -"))
    assert (GOOD_IN_A_FIGHT - good, "disable" in good) == (set(), False)
    assert offered(gm, roll(sam, tamsin, "charm", "- - hh hh")) >= BAD_IN_A_FIGHT


def test_a_combat_skill_or_an_unnamed_one_offers_them_with_no_encounter(gm, sam, tamsin):
    assert offered(sam, roll(sam, tamsin, "brawl", "aa aa - - -")) >= GOOD_IN_A_FIGHT | {"disable"}
    assert offered(gm, roll(gm, None, faces="aa aa - -")) >= GOOD_IN_A_FIGHT | {"disable"}


def test_the_newest_card_gains_them_as_an_encounter_starts(gm, sam, tamsin):
    roll(sam, tamsin, "charm", "aa aa - -")
    tap(gm, "prepare", name="Ambush")
    encounter = Encounter.objects.get()
    since = {"X-Since": str(gm.version())}
    answer = gm.does("genesys-open", encounter.id, page="dashboard", headers=since)
    assert "Free maneuver" in words(answer)


def test_a_blade_does_not_run_out_of_ammo(arena, gm, foe):
    gun, blade = arena.gun(), arena.blade()
    assert ["out-of-ammo" in offered(gm, arena.rolls(each, foe, "D")) for each in (gun, blade)] == [
        True,
        False,
    ]


def test_someone_prone_cannot_fall(gm, sam, tamsin):
    check = roll(sam, tamsin, "charm", "- - hh hh")
    assert "fall-prone" in offered(gm, check)
    tap(gm, "status-add", tamsin.pk, status="prone", turns=1)
    assert "fall-prone" not in offered(gm, check)


@pytest.mark.parametrize("another", [False, True])
def test_a_rests_triumph_offers_to_heal_another_injury_only_if_there_is_one(gm, sam, tamsin, another):
    injury = injure(sam, tamsin, "hamstrung")
    if another:
        injure(sam, tamsin, "winded")
    passes(gm, "week")
    check = roll(sam, tamsin, faces="T - - - -", purpose="rest", injury=injury, upgrades=1)
    assert ("heal-another-injury" in offered(sam, check)) == another


def test_disarming_starts_on_the_targets_weapon_and_leaves_out_the_rollers(arena, sam, foe):
    axe = arena.blade(owner=foe, name="Axe")
    check = arena.rolls(arena.gun(), foe, "aa a")
    dialog = sam.get("genesys-option", check.entry_id, "disarm")
    assert re.findall(r'value="(\d+)" selected', dialog.content.decode()) == [str(axe.id)]
    assert "Tamsin's Gun" not in words(dialog)
