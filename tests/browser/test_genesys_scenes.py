"""A monster, a chase and a negotiation, with players on phones."""

from playwright.sync_api import expect

from tests.browser.screens import (
    Wiretap,
    box,
    button,
    dialog,
    expect_pool,
    feed,
    field,
    fits_sideways,
    roll_showing,
)
from tests.browser.test_genesys_fight import buy, foe, move_on, turn

TAMSIN, ODILE = 0, 2


def seat(device, server, *players):
    table = server.sample("genesys")
    return device(table["gm"]), *(device(table["players"][each]["link"], phone=True) for each in players)


def start(gm, name, *adversaries, kind="New encounter", without=()):
    field(gm, "Name of a new encounter").fill(name)
    box(gm, kind).click()
    for each in adversaries:
        dialog(gm).get_by_role("searchbox").fill(each)
        button(dialog(gm), each).click()
        expect(dialog(gm).get_by_role("status")).to_contain_text(each)
    button(dialog(gm), "Start it now").click()
    for each in without:
        button(gm, f"{each} leaves").click()
        expect(button(gm, f"{each} arrives")).to_be_visible()


def goes_first(player, successes=1):
    button(player, "Ready: Cool").click()
    roll_showing(player, ability=["2 successes"] * successes)


def goes_last(gm, name):
    button(foe(gm, name), "Initiative").click()
    roll_showing(gm)


def test_three_rounds_against_a_nemesis_and_then_its_loot(device, server):
    gm, tamsin = seat(device, server, TAMSIN)
    heard = Wiretap(tamsin)
    start(gm, "The toll bridge", "Hulking brute", without=("Idris Novak", "Odile Frost"))
    brute = foe(gm, "Hulking brute")  # 25 wounds, soak 6, Adversary 1

    button(brute, "Call for it").click()
    call = tamsin.get_by_role("region", name="Fear of Hulking brute: Hard Discipline")
    expect(call).to_be_visible()
    button(call, "Adjust").click()
    roll_showing(tamsin, difficulty=["1 failure"])
    expect(gm.get_by_role("region", name="Fear of Hulking brute")).to_contain_text("fails: disoriented")
    goes_first(tamsin)
    goes_last(gm, "Hulking brute")

    # Round 1. The rifle does 7 + 6 less 6, and the brute heals 3 as its turn starts.
    button(tamsin, "Attack with Slug Rifle").click()
    roll_showing(tamsin, proficiency=["2 successes"] * 2, ability=["2 successes"])
    expect(brute).to_contain_text("Wounds 7/25")
    move_on(tamsin, "The GM's slot")
    button(brute, "Attack with Hurled stone").click()
    roll_showing(gm, ability=["1 success"])
    expect(brute).to_contain_text("Wounds 4/25")
    button(gm, "Apply").click()
    expect(tamsin.get_by_text("14 / 16")).to_be_visible()  # 9 + 1, less soak 5
    move_on(gm, "Round 2")

    # Round 2. Fire stops the healing, and does 10 wounds of its own.
    button(tamsin, "Attack with Slug Rifle").click()
    roll_showing(tamsin, proficiency=["2 successes"] * 2, ability=["2 successes"])
    expect(brute).to_contain_text("Wounds 11/25")
    button(gm, "Call for a roll").click()
    dialog(gm).get_by_role("combobox", name="What").select_option("fire")
    field(dialog(gm), "Rating").fill("10")
    dialog(gm).get_by_role("checkbox", name="Tamsin Ash").uncheck()
    dialog(gm).get_by_role("checkbox", name="Hulking brute").check()
    button(dialog(gm), "Call for it").click()
    move_on(tamsin, "The GM's slot")
    button(brute, "Attack with Uprooted post").click()
    roll_showing(gm)
    expect(brute).to_contain_text("Wounds 21/25")
    move_on(gm, "Round 3")

    button(tamsin, "Attack with Slug Rifle").click()
    roll_showing(tamsin, proficiency=["2 successes"] * 2, ability=["2 successes"])
    button(brute, "Loot Hulking brute").click()
    dialog(gm).get_by_role("combobox", name="Uprooted post").select_option(label="Tamsin Ash")
    button(dialog(gm), "Share it out").click()
    button(tamsin, "Gear").click()
    expect(button(tamsin, "Attack: Uprooted post")).to_be_visible()
    expect(feed(gm)).to_contain_text("Odile Frost: money")
    assert not [secret for secret in ("Isolation", "/25<", "Knits itself") if heard.heard(secret)]

    box(tamsin, "Uprooted post").click()
    button(dialog(tamsin), "Give or sell").click()
    button(dialog(tamsin), "Give to the party stash").click()
    expect(gm.get_by_role("region", name="The party stash")).to_contain_text("Uprooted post")
    assert fits_sideways(tamsin)


def board(player, vehicle, station):
    player.get_by_role("link", name="The party's stash and vehicles").click()
    button(player, f"Stations in {vehicle}").click()
    box(dialog(player), station).click()
    expect(dialog(player)).to_have_count(0)
    player.get_by_role("link", name="My sheet").click()


def test_a_two_seat_vehicle_in_a_chase(device, server):
    gm, tamsin, odile = seat(device, server, TAMSIN, ODILE)
    button(odile, "Gear").click()
    button(odile, "Add a vehicle").click()
    field(dialog(odile), "Its name (optional)").fill("The Wasp")
    button(dialog(odile), "Interceptor").click()
    board(odile, "The Wasp", "Pilot")
    button(tamsin, "Gear").click()
    board(tamsin, "The Wasp", "Crew")
    wasp = odile.get_by_role("region", name="The Wasp")  # handling +1, armor 1, hull 8
    start(gm, "Run for the gate", "Freighter", without=["Idris Novak"])
    goes_first(odile, 2)
    goes_first(tamsin)
    goes_last(gm, "Freighter")

    # From 0 to 4 costs 3 system strain. The stunt is Hard, upgraded for the speed, and ticks the chase.
    box(wasp.get_by_role("group", name="Speed"), "4").click()
    expect(wasp).to_contain_text("System 3/9")
    wasp.get_by_text("Maneuvers and actions").click()
    button(wasp, "Dangerous Driving").click()
    dialog(odile).get_by_role("combobox", name="Each success ticks").select_option(label="Reach the reactor")
    expect_pool(odile, "1 Proficiency, 2 Ability, 1 Boost, 1 Challenge, 2 Difficulty")
    roll_showing(odile, ability=["2 successes"])
    expect(feed(gm)).to_contain_text("Reach the reactor: 2 → 4 of 6")
    move_on(odile, "A player's slot")

    # The guns do 3 + 2 against armor 2.
    button(turn(tamsin), "Attack with Nose guns").click()
    roll_showing(tamsin, ability=["2 successes"])
    freighter = foe(gm, "Freighter")
    expect(freighter).to_contain_text("Hull 3/22")
    move_on(tamsin, "The GM's slot")

    # The turret does 4 + 1 against armor 1, and 60 is Navigation Damaged.
    button(freighter, "Attack with Turret").click()
    roll_showing(gm, proficiency=["1 Triumph"])
    buy(gm, "Critical hit")
    field(gm, "Real d100").fill("60")
    button(gm, "Apply").click()
    for shown in ("Hull 4/8", "Navigation Damaged", "Handling −3"):
        expect(wasp).to_contain_text(shown)
    expect(
        gm.get_by_role("region", name="Encounters").get_by_role("region", name="The Wasp")
    ).to_contain_text("Hull 4/8")
    move_on(gm, "Round 2")

    button(tamsin, "Repair Navigation Damaged").click()
    expect(dialog(tamsin)).to_contain_text("the severity of Navigation Damaged")
    roll_showing(tamsin, ability=["1 success"])
    expect(wasp).to_contain_text("Handling +1")
    expect(wasp).not_to_contain_text("Navigation Damaged")
    assert fits_sideways(odile)
    wasp.get_by_role("link", name="The Wasp").click()
    expect(odile.get_by_role("region", name="Helm")).to_contain_text("Tamsin Ash")
    assert fits_sideways(odile)
    gm.goto(odile.url + "print/")
    expect(gm.get_by_text("Hull trauma")).to_be_visible()


def test_a_negotiation_is_won_by_learning_a_fear(device, server):
    gm, odile = seat(device, server, ODILE)
    heard = Wiretap(odile)
    start(
        gm,
        "The price of passage",
        "Warlord",
        kind="New social encounter",
        without=("Idris Novak", "Tamsin Ash"),
    )

    # The warlord's strain threshold is 14. Two successes deal 3, and three advantages buy the Fear.
    button(odile, "Speak with Deception").click()
    expect(dialog(odile)).not_to_contain_text("Their Fear")
    roll_showing(odile, proficiency=["2 successes", "2 advantages"], ability=["1 advantage"])
    assert not heard.heard("Humiliation")
    button(odile, "Table").click()
    button(odile, "Learn their Fear").click()
    expect(turn(odile)).to_contain_text("Fear: Humiliation")

    for number, stance in ((2, "Will compromise"), (3, "Gives in")):
        button(gm, "Next round").click()
        expect(turn(odile).get_by_role("status")).to_contain_text(f"Round {number}")
        button(odile, "Speak with Deception").click()
        button(dialog(odile).get_by_role("group", name="Their Fear"), "Play on it").click()
        expect(dialog(odile)).to_contain_text("Playing on their Fear: +2 Boost")
        roll_showing(odile, proficiency=["2 successes"] * 2, boost=["1 success"])
        expect(turn(odile)).to_contain_text(stance)
    expect(foe(gm, "Warlord")).not_to_contain_text("Incapacitated")
    assert not [secret for secret in ("Ambition", "Pride", "of 14", "/14<") if heard.heard(secret)]
    assert fits_sideways(odile)


def test_a_stat_block_is_written_as_it_is_read_and_a_companion_is_taken(device, server):
    gm, odile = seat(device, server, ODILE)
    gm.get_by_role("link", name="Library").click()
    button(gm, "New adversary").click()
    form = dialog(gm)
    field(form, "Name").fill("Void eel")
    form.get_by_role("combobox", name="Kind").select_option("nemesis")
    field(form, "Brawn").fill("6")
    for name, damage in (("Bite", "+3"), ("Tail", "7"), ("Slip", "1")):
        button(form, "Add an attack").click()
        row = form.get_by_role("group", name="An attack").last
        field(row, "Attack's name").fill(name)
        field(row, "Damage").fill(damage)
    button(row, "Remove this attack").click()
    button(form, "Add an ability").click()
    field(form, "Ability's name").fill("Sheds its wounds")
    form.get_by_role("combobox", name="What the rules do").select_option("regenerates")
    field(form, "N").fill("4")
    field(form, "Talents").fill("adversary 2, parry 2")
    button(form, "Add to the catalogue").click()
    gm.get_by_role("radio", name="Nemeses").check()
    expect(button(gm, "Thugs")).to_be_hidden()
    button(gm, "Void eel").click()
    for shown in ("Adversary 2", "Bite", "Damage 9", "Tail", "Parry 2", "heals 4 wounds"):
        expect(dialog(gm)).to_contain_text(shown)
    expect(dialog(gm)).not_to_contain_text("Slip")

    button(odile, "Gear").click()
    button(odile, "Add a companion").click()
    button(dialog(odile), "Drone").click()
    drone = odile.get_by_role("region", name="Drone")
    button(drone, "Perception").click()
    button(dialog(odile), "Roll").click()
    expect(feed(gm)).to_contain_text("Drone rolls Perception")
    drone.get_by_label("More for Drone").click()
    button(drone, "Edit its stat block").click()
    field(dialog(odile), "Name").fill("Pip")
    button(dialog(odile), "Save").click()
    expect(odile.get_by_role("region", name="Pip")).to_be_visible()
    assert fits_sideways(odile)
