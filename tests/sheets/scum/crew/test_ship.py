"""Making the ship, fitting it out and rolling its systems."""

import re

import pytest

from tests.sheets.scum.crew.aboard import (
    crew,
    feature,
    fit,
    launch,
    learn,
    put,
    refusal,
    roll,
    system,
    tap,
    undone,
)
from tests.sheets.scum.play import card, gambits

SYSTEMS = ("hull", "engines", "comms", "weapons")
# Each after improving engines and comms, and taking a Vault and a Workshop.
SHIPS = {
    "stardancer": (
        ("The Getaway", [2, 2, 1, 0], [4, 4, 3, 2], 2),
        {"Smuggling Compartments", "Cargo Hold", "Jump Drive", "Galley", "Insight Training"},
    ),
    "cerberus": (
        ("Licensed", [0, 2, 3, 1], [2, 4, 4, 3], 1),
        {"Long-Range Scanner", "Jump Drive", "Grappling Hooks", "Brig", "Prowess Training"},
    ),
    "firedrake": (
        ("Old Hands", [1, 2, 1, 1], [2, 3, 4, 3], 2),
        {"Crew Quarters", "Jump Drive", "Particle Cannons", "Shields", "Shuttle"},
    ),
}


def decide(person, **choices):
    for field, values in choices.items():
        for value in values if isinstance(values, tuple) else (values,):
            tap(person, "ship-wizard-decide", field, value=value)


def of_systems(field):
    return [getattr(system(kind), field) for kind in SYSTEMS]


def working():
    return {each.name for each in crew().fittings if each.complete}


@pytest.mark.parametrize("ship", SHIPS)
def test_two_players_make_a_ship_in_one_wizard(sam, priya, ship):
    (ability, ratings, caps, own_gambits), given = SHIPS[ship]
    decide(sam, ship=ship, name="Long Odds", reputation="Savvy", improve=("engines", "comms"))
    decide(priya, ability=ability.lower().replace(" ", "-"), upgrade=("vault", "workshop"), contact="Pim")
    tap(sam, "ship-wizard-finish")
    assert (of_systems("rating"), of_systems("cap"), gambits()) == (ratings, caps, own_gambits)
    assert working() == given | {ability, "Vault", "Workshop"}
    assert (crew().cred, crew().quality, crew().contacts.get(favourite=True).name) == (2, 0, "Pim")
    assert ability in priya.sees("ship")
    assert "already has a ship" in refusal(priya, "ship-wizard-surprise")


def test_a_custom_ship_has_its_own_numbers_ability_and_upgrade(sam):
    decide(sam, ship="custom", custom_ship="Tug", custom_trigger="salvage", custom_hull=3, custom_gambits=3)
    decide(sam, name="Mule", reputation="Stubborn", improve=("quality", "hull"), contact="Dov")
    decide(sam, ability="custom", custom_ability="Scavengers", upgrade=("custom", "driven"))
    assert "Name your own upgrade" in refusal(sam, "ship-wizard-finish")
    decide(sam, custom_upgrade="Winch")
    for step in ("ship", "name", "systems", "ability", "upgrades", "contact", "review"):
        tap(sam, "ship-wizard-step", step=step)
        assert "Mule" in sam.get("ship-wizard").text
    tap(sam, "ship-wizard-finish")
    assert (of_systems("rating"), gambits(), crew().quality, crew().cred) == ([4, 1, 1, 0], 3, 1, 0)
    assert (working(), feature("Driven").paid) == ({"Scavengers", "Winch"}, 1)
    assert "salvage" in sam.sees("ship-questions")


def test_a_new_ship_starts_with_its_bonus_gambits(sam, juno):
    learn(sam, juno, "serendipitous")
    launch(sam, upgrades=["lucky-charm", "lucky-charm"])
    assert gambits() == 4


def test_surprise_me_makes_a_ship_that_undo_takes_back(sam):
    assert sam.get("ship").url == sam.url("ship-wizard")
    assert "Choose a ship" in refusal(sam, "ship-wizard-finish")
    tap(sam, "ship-wizard-surprise")
    with undone(sam):
        tap(sam, "ship-wizard-finish")
        assert len(working()) == 8


def test_a_system_holds_as_many_modules_as_its_rating(gm, sam):
    launch(sam)
    add = (sam, "ship-list-add", "feature")
    assert "Hull 2 holds 2 modules" in refusal(*add, shipped="landing-bay")
    assert "Weapons 0 holds 0 modules" in refusal(*add, name="Harpoon", kind="weapons", boxes=1)
    assert "already has Galley" in refusal(*add, shipped="galley")
    fit(sam, "afterburners", "ai-module", "armory", "medical-bay", "science-bay")
    assert "no room for Cloaking Device" in refusal(*add, shipped="cloaking-device")
    tap(sam, "ship-part-remove", "feature", feature("Jump Drive").id)
    fit(sam, "cloaking-device")
    moved = {"name": "Armory", "kind": "hull", "boxes": 1}
    assert "no room for Armory" in refusal(sam, "ship-part-edit", "feature", feature("Armory").id, **moved)


def test_only_a_gm_in_edit_mode_fits_a_module_past_the_limit(gm, sam):
    launch(sam)
    assert "no room" in sam.post("ship-list-add", "feature", shipped="missiles", page="ship-edit").text
    fit(gm, "missiles", page="ship-edit")
    assert "Missiles" in working()


def test_an_upgrade_takes_one_box_at_a_time(sam):
    launch(sam)
    assert "no upgrade box" in refusal(sam, "ship-list-add", "feature", shipped="vault", with_box=1)
    put(crew(), boxes=4)
    assert "crew advance" in refusal(sam, "ship-list-add", "feature", shipped="leverage", with_box=1)
    assert "no room" in refusal(sam, "ship-list-add", "feature", shipped="missiles", with_box=1)
    fit(sam, "thrillseekers", with_box=1)
    upgrade = feature("Thrillseekers").id
    tap(sam, "ship-box", upgrade)
    assert "Thrillseekers" not in working()
    with undone(sam):
        tap(sam, "ship-box", upgrade)
        assert ("Thrillseekers" in working(), crew().boxes) == (True, 1)
    tap(sam, "ship-box", upgrade)
    assert "needs no more" in refusal(sam, "ship-box", upgrade)


def test_a_system_rolls_its_rating_less_its_damage(sam):
    launch(sam)
    assert roll(sam, None, "hull", "6 6").result == "critical"
    tap(sam, "ship-system", "hull", "damage", value=1)
    assert roll(sam, None, "hull", "4").result == "partial"
    assert card(sam)["notes"] == ["Hull 2, damage −1."]
    tap(sam, "ship-system", "hull", "damage", value=2)
    assert roll(sam, None, "hull", "6 2").result == "bad"
    assert "no more than 2 damage" in refusal(sam, "ship-system", "hull", "damage", value=3)


def test_a_dead_system_rolls_no_dice_and_crew_quality_rolls_its_rating(sam):
    launch(sam, improvements=["engines", "quality"])
    tap(sam, "ship-system", "engines", "dead", value=1)
    assert roll(sam, None, "engines", "6 2").size == 0
    assert roll(sam, None, "quality", "6").size == 1


def test_an_armor_box_is_not_inside_a_paragraph_which_a_browser_would_end_early(sam):
    launch(sam)
    fit(sam, "shields")
    page = sam.get("ship").text
    assert 'aria-label="Shields armor"' in page
    assert not [each for each in re.findall(r"<p[ >].*?</p>", page, re.DOTALL) if "<div" in each]
