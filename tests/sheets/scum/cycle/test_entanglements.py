import pytest

from rules.scum.job import CYCLE
from sheets.scum.models import Consequence
from tests.sheets.scum.cycle.job_taps import (
    Trail,
    current,
    do,
    faction,
    home,
    purses,
    put,
    read,
    refusal,
    step,
    step_refusal,
    system,
    table,
    tap,
)
from tests.sheets.scum.play import card, harms, resist

pytestmark = pytest.mark.usefixtures("job")


def settle(gm, trouble, how, **picks):
    step(gm, "entangle", value=trouble)
    step(gm, "settle", how=how, **picks)


def test_ship_trouble_damages_a_system_that_can_take_it(gm):
    put(system("comms"), damage=1)
    step(gm, "entangle", value="ship-trouble")
    assert "Choose another system" in step_refusal(gm, "settle", how="damage", system="comms")
    step(gm, "settle", how="damage", system="engines")
    assert system("engines").damage == 1


def test_unquiet_black_is_as_strong_as_the_wanted_level(gm):
    put(home(), wanted=1)
    step(gm, "entangle", faces="2")
    assert card(gm)["verdict"] == "Unquiet Black"
    assert "wanted level, 1" in card(gm)["notes"][0]


@pytest.mark.parametrize(
    ("trouble", "how", "logged"),
    [
        ("unquiet-black", "play", "Unquiet Black. Played out"),
        ("pirates", "play", "Pirates. Played out"),
        ("warship", "dismiss", "Warship. Dismissed"),
        ("new-friends", "story", "New “Friends”. Take the poor job"),
        ("cooperation", "story", "Cooperation. Do the favour"),
    ],
)
def test_one_left_to_the_story_changes_nothing_but_the_log(gm, juno, trouble, how, logged):
    put(home(), wanted=2)
    before = table()
    settle(gm, trouble, how)
    assert {name.split(".")[1] for name, rows in table().items() if rows != before[name]} == {"JobStep"}
    assert current().done["entanglement"].summary == logged


@pytest.mark.parametrize(("trouble", "status"), [("new-friends", 0), ("cooperation", 2), ("cooperation", 3)])
def test_refusing_a_faction_costs_1_status(gm, trouble, status):
    union = faction(status=status)
    settle(gm, trouble, "status", faction=union)
    assert read(union, "status") == status - 1


def test_cooperation_is_asked_only_by_a_faction_at_2_or_better(gm):
    step(gm, "entangle", value="cooperation")
    assert "Choose the faction" in step_refusal(gm, "settle", how="status")
    assert "+2 Friendly or better" in step_refusal(gm, "settle", how="status", faction=faction(status=1))


@pytest.mark.parametrize(
    ("trouble", "price"),
    [
        ("interrogation", 2),
        ("reprisals", 4),
        ("collectors", 2),
        ("impounded", 2),
        ("bounty-hunter", 3),
        ("arrest", 6),
    ],
)
def test_paying_off_trouble_takes_its_price_and_no_less(gm, ship, trouble, price):
    put(home(), wanted=3)
    put(ship, cred=price - 1)
    picks = {"how": "pay", "faction": faction(tier=4)}
    step(gm, "entangle", value=trouble)
    assert f"costs {price} cred, and the ship has {price - 1}" in step_refusal(gm, "settle", **picks)
    put(ship, cred=7)
    step(gm, "settle", **picks)
    assert (purses(), home().wanted) == ((7 - price,), 3)


def test_interrogation_unpaid_is_level_2_harm_and_2_heat(gm, sam, juno, oke):
    settle(gm, "interrogation", "beating", character=juno)
    assert (harms(juno), home().heat) == ([], 0)
    for each in Consequence.objects.all():
        tap(sam, "scum-take", each.id)
    assert (harms(juno), harms(oke), home().heat) == ([(2, "Beaten")], [], 2)


def test_interrogation_can_be_resisted_part_by_part(gm, sam, juno):
    settle(gm, "interrogation", "beating", character=juno)
    beating, talking = Consequence.objects.all()
    resist(sam, beating, "5 1 1")
    assert "+2 heat. Resisting eases it to" in sam.sees("jobs")
    resist(sam, talking, "4")
    assert (harms(juno), home().heat, read(juno, "stress")) == ([(1, "Beaten")], 1, 3)


def test_collectors_take_a_module_and_nothing_else(gm, ship):
    step(gm, "entangle", value="collectors")
    shuttle, drive = (ship.features.get(name=name) for name in ("Shuttle", "Jump Drive"))
    assert "Choose the module" in step_refusal(gm, "settle", how="module", module=shuttle)
    step(gm, "settle", how="module", module=drive)
    assert (ship.features.filter(name="Jump Drive").count(), purses()) == (0, (2,))


def test_ur_field_is_level_1_harm_for_everyone_who_does_not_resist_with_resolve(gm, sam, priya, juno, oke):
    settle(gm, "ur-field", "field")
    resist(priya, oke.consequences.get(), "4 1")
    tap(sam, "scum-take", juno.consequences.get().id)
    assert (harms(juno), harms(oke), read(oke, "stress")) == ([(1, "Shaken")], [], 2)


def test_out_of_gas_kills_a_system_until_it_is_repaired(gm, sam, juno):
    settle(gm, "out-of-gas", "stall", system="engines")
    assert system("engines").dice.value == 0
    step(gm, "downtime-start")
    do(sam, juno, "repair", system="engines", purse="ship")
    assert system("engines").dice.value == 2


@pytest.mark.parametrize("crewmate", [True, False], ids=["a crewmate", "an outsider"])
def test_arrest_clears_heat_and_wanted_for_giving_someone_up(gm, juno, crewmate):
    put(home(), heat=5, wanted=3, lying_low=2)
    settle(gm, "arrest", "surrender", character=juno if crewmate else "")
    assert (read(home(), "heat", "wanted", "lying_low"), read(juno, "away")) == ((0, 0, 0), crewmate)


def test_warship_comes_unrolled_at_wanted_4_takes_no_bribe_and_lowers_it_if_survived(gm, sam, dice):
    put(home(), wanted=4)
    step(gm, "entangle")
    assert "takes no bribes" in sam.sees("jobs")
    assert "cannot be settled that way" in step_refusal(gm, "settle", how="pay")
    step(gm, "settle", how="survive")
    assert home().wanted == 3


def test_the_roll_reads_the_jobs_system_and_each_6_moves_a_column(gm, dice):
    put(home(), wanted=1)
    dice += [6, 6, 3]
    step(gm, "entangle")
    assert (card(gm)["verdict"], card(gm)["faces"]) == ("Out of Gas", [6, 6, 3])


def test_typed_dice_must_be_just_the_ones_that_the_roll_needs(gm):
    assert "rolls again" in step_refusal(gm, "entangle", faces="6")
    assert "only 1 of the 2" in step_refusal(gm, "entangle", faces="3 6")


def test_a_job_has_one_entanglement_which_is_settled_once(gm):
    assert "Roll the entanglement first" in step_refusal(gm, "settle", how="play")
    step(gm, "entangle", value="impounded")
    assert "already has its entanglement" in step_refusal(gm, "entangle")
    step(gm, "settle", how="pay")
    assert "already done" in step_refusal(gm, "settle", how="play")
    assert "already done" in step_refusal(gm, "entangle")


def test_an_entanglement_is_not_undone_from_under_its_settling(gm):
    step(gm, "entangle", faces="1")
    rolled = gm.last_entry()
    step(gm, "settle", how="damage", system="hull")
    assert "Ship Trouble. Damage a system" in refusal(gm, "undo", rolled.id)


def test_every_way_of_settling_is_offered_and_undone_exactly(gm, juno, ship):
    put(home(), heat=3, wanted=1, lying_low=2)
    put(ship, cred=4)
    picks = {"faction": faction(status=2), "character": juno, "system": "hull"}
    picks["module"] = ship.features.get(name="Galley")
    for trouble in CYCLE.entanglements:
        put(current(), entanglement_id=trouble.id, step="entanglement")
        offered = gm.get("jobs").content.decode()
        for way in trouble.ways:
            assert f'name="how" value="{way.does}"' in offered
            trail = Trail(gm)
            step(gm, "settle", how=way.does, **picks)
            trail.note()
            assert trail.undo_all() == 1


def test_the_wanted_level_is_not_undone_from_under_the_entanglement_that_it_brought(gm):
    put(home(), heat=7, wanted=0)
    step(gm, "heat", value=2)
    raised = gm.last_entry()
    assert home().wanted == 1
    step(gm, "entangle", faces="3")
    assert "ntanglement" in refusal(gm, "undo", raised.id)
