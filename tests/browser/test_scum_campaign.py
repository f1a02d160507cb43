"""A GM and three players, from making the ship through two whole jobs. Nobody uses edit mode."""

import re

from playwright.sync_api import expect

from tests.browser.journeys import at_step, create_character, join, next_step, start_campaign, to_step
from tests.browser.screens import (
    box,
    button,
    dialog,
    entry,
    expect_filled,
    field,
    fits_sideways,
    roll_real_dice,
    wait_until_live,
)


def look(*pages):
    assert all(map(fits_sideways, pages))


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def roll(page, face):
    """The wizard placed their dots at random, so this types as many dice as the builder asks for."""
    size = re.search(r"\d+", button(dialog(page), "Roll").inner_text())[0]
    lower = "lower" in button(dialog(page), "Roll").inner_text().lower()
    roll_real_dice(page, f"{face} " + ("6" if lower else "1 " * (int(size) - 1)))


def recruit(page, invite, player, name, playbook, ability):
    join(page, invite, player)
    button(page, playbook).click()
    button(page, ability).click()
    at_step(page, "Heritage")
    to_step(page, "Review")
    field(page, "Name").fill(name)
    button(page, "Surprise me").click()
    create_character(page)


def make_ship(gm, player):
    gm.get_by_role("link", name="Make the ship").click()
    wait_until_live(gm)
    player.get_by_role("link", name="Ship").click()
    wait_until_live(player)
    button(player, "Stardancer").click()
    at_step(gm, "Name and reputation")
    field(gm, "The ship's name").fill("Second Thought")
    button(gm, "Daring").click()
    next_step(gm, "Systems")
    button(gm, "Hull").click()
    button(gm, "Engines").click()
    look(gm)
    next_step(gm, "Crew ability")
    button(gm, "Cargo Eye").click()
    at_step(gm, "Upgrades")
    button(gm, "Missiles").click()
    expect(gm.get_by_role("alert")).to_contain_text("no room for Missiles")
    button(gm, "Medical Bay").click()
    button(gm, "Playbook Training").click()
    look(gm)
    next_step(gm, "Favourite contact")
    button(gm, "Auntie Sen").click()
    at_step(gm, "Review")
    button(gm, "Create ship").click()
    expect(field(gm, "The ship's name")).to_have_value("Second Thought")
    expect(player.get_by_role("link", name="Open its sheet")).to_be_visible()
    for page, link in ((gm, "Dashboard"), (player, "My sheet")):
        page.get_by_role("link", name=link).click()
        wait_until_live(page)


def begin(gm, players, name, plan):
    button(gm, "New job").click()
    button(gm, plan).click()
    field(gm, "The job's name").fill(name)
    look(gm)
    button(gm, "Next: load").click()
    expect(region(players[0], "Pick a load")).to_contain_text(name)
    look(gm, players[0])
    for player in players:
        button(region(player, "Pick a load"), "Light").click()
    expect(button(gm, "Load")).to_have_accessible_name("Load , done")
    button(gm, "Next: engagement").click()
    button(gm, "Roll engagement").click()
    roll_real_dice(gm, "4")
    button(gm, "Next: action").click()


def sneak_in_together(gm, juno, oke, iri):
    button(juno, "Skulk").click()
    button(juno, "Lead a group action").click()
    button(oke, "Join in").click()
    roll(oke, 2)
    roll(juno, 3)
    button(iri, "Join in").click()
    roll(iri, 5)
    expect(button(juno, "Finish with 3 rolls")).to_be_visible()
    look(juno, gm)
    button(juno, "Finish with 3 rolls").click()
    expect(entry(gm, "Juno's group")).to_contain_text("Partial success")
    expect_filled(juno, "Stress", 2)
    button(gm, "Level 2 harm").click()
    field(gm, "The injury").fill("Burned hand")
    button(gm, "Give it").click()
    expect(button(iri, "Protect them")).to_be_visible()
    look(gm, iri)
    button(juno, "Take it").click()


def get_paid(gm, size):
    button(gm, "Finish the job").click()
    button(gm, size).click()


def activity(player, name):
    button(player, "Choose an activity").click()
    expect(button(dialog(player), name)).to_be_visible()
    look(player)
    button(dialog(player), name).click()
    expect(dialog(player).get_by_role("heading", level=2)).to_have_text([name])
    look(player)


def answer_often(page, opener):
    button(page, opener).click()
    expect(button(page, "Take the xp")).to_be_visible()
    for often in dialog(page).get_by_role("radio", name="Often").all():
        often.check()
    look(page)
    button(page, "Take the xp").click()


def first_job(gm, juno, oke, iri):
    begin(gm, (juno, oke, iri), "Cold Freight", "Infiltration")
    sneak_in_together(gm, juno, oke, iri)
    get_paid(gm, "6 standard")
    button(gm, "Cargo Eye").click()
    expect(button(gm, "Pay out 7 cred")).to_be_visible()
    look(gm)
    button(gm, "Pay out 7 cred").click()
    button(juno, "1 more for Juno's stash").click()
    expect(region(gm, "The job")).to_contain_text("6 cred to share")
    look(gm, juno)
    button(gm, "Share it evenly").click()
    expect_filled(juno, "Cred", 1)  # with the one in her stash, that is her 2 of the 7

    button(gm, "Next: upkeep").click()
    gm.get_by_label("A 6 damages").select_option("engines")
    field(gm, "Real dice").fill("6")
    look(gm)
    button(gm, "Skip it and roll").click()
    expect(entry(oke, "rolls upkeep")).to_contain_text("Engines damaged")

    button(gm, "Next: heat").click()
    button(gm, "Wild 6").click()
    button(gm, "Add 6 heat").click()
    button(gm, "Payoff").click()
    expect(region(gm, "The job")).to_contain_text("✓ Payoff. 7 cred")
    expect(button(gm, "Pay out")).to_have_count(0)
    button(gm, "Entanglement").click()
    field(gm, "Real dice").fill("6 6 2")
    button(gm, "Roll the entanglement").click()
    expect(button(gm, "Pay the fine · 2 cred")).to_be_visible()
    look(gm)
    button(gm, "Pay the fine · 2 cred").click()
    button(gm, "Next: downtime").click()

    # Iri's Doctor 2 and the Medical Bay: a 6 raised to a critical is 5 ticks, and a 1–3 the sixth.
    activity(juno, "Recover")
    activity(iri, "Indulge Vice")
    roll_real_dice(juno, "6 2 1")
    roll(iri, 4)
    raising = juno.get_by_role("group", name="Raise Recover")
    expect(raising).to_contain_text("Raise it to a critical")
    look(juno, gm)
    box(raising, "1 cred").click()
    expect_filled(juno, "Healing", 5)
    activity(juno, "Recover")
    roll_real_dice(juno, "3 2 1")
    expect(button(juno, "Level 1 harm: Burned hand")).to_be_visible()
    button(iri, "Overindulged").click()
    expect(button(dialog(iri), "Big Talk")).to_be_visible()
    look(iri)
    button(dialog(iri), "Rash Action, on credit").click()
    activity(oke, "Repair")
    button(dialog(oke), "Engines").click()
    activity(oke, "Train")
    button(dialog(oke), "Playbook").click()
    expect_filled(oke, "Playbook xp", 2)
    for player in (juno, oke):
        button(player, "Done").click()
    expect(gm.get_by_role("listitem", name="Oke's downtime")).to_contain_text("Done")
    expect(gm.get_by_role("listitem", name="Iri's downtime")).to_contain_text("1 free left")
    look(gm)
    button(gm, "End downtime").click()


def second_job(gm, juno, oke, iri):
    begin(gm, (juno, oke, iri), "The Glass Cargo", "Transport")
    get_paid(gm, "4 small")
    button(gm, "Pay out 4 cred").click()
    button(gm, "Share it evenly").click()
    button(gm, "Next: upkeep").click()
    button(gm, "Pay 1 cred").click()
    button(gm, "Next: heat").click()
    expect(region(gm, "The job")).to_contain_text("heat 6 → 8, and clears to 0 · wanted level 0 → 1")
    look(gm)
    button(gm, "Add 2 heat").click()
    expect(entry(oke, "draws 2 heat")).to_contain_text("wanted level 0 → 1")
    button(gm, "Next: entanglement").click()
    field(gm, "Real dice").fill("2")
    button(gm, "Roll the entanglement").click()
    button(gm, "Play it out").click()
    button(gm, "Next: downtime").click()
    activity(juno, "Recover")
    roll_real_dice(juno, "1 1 1")
    expect(button(juno, "Level 1 harm: Burned hand")).to_have_count(0)
    activity(oke, "Long-Term Project")
    field(oke, "What is the project?").fill("Forge the papers")
    roll(oke, 6)
    expect(entry(gm, "Long-Term Project")).to_contain_text("Forge the papers: 0 →")
    button(gm, "End downtime").click()


def test_a_crew_makes_its_ship_and_plays_two_jobs(device):
    gm, juno, oke, iri = device(), device(phone=True), device(), device(phone=True)
    invite = start_campaign(gm, "Ash")
    recruit(juno, invite, "Sam", "Juno", "Pilot", "Keen Eye")
    recruit(oke, invite, "Priya", "Oke", "Mechanic", "Hacker")
    recruit(iri, invite, "Noor", "Iri", "Stitch", "Patch")
    make_ship(gm, oke)
    first_job(gm, juno, oke, iri)
    second_job(gm, juno, oke, iri)

    button(gm, "End session").click()
    answer_often(oke, "Answer for xp")
    for left in range(6, 0, -1):
        expect(region(oke, "Place your xp")).to_contain_text(f"{left} left")
        button(region(oke, "Place your xp"), "Playbook").click()
    answer_often(juno, "Answer for xp")
    expect(region(juno, "Place your xp")).to_be_visible()
    look(juno, oke, gm)
    button(oke, "Take a new ability").click()
    dialog(oke).get_by_text("Veteran: from the Scoundrel").click()
    button(dialog(oke), "Tenacious").click()
    expect(oke.get_by_role("main")).to_contain_text("Your harm penalties count as one level lighter")
    expect_filled(oke, "Playbook xp", 0)

    answer_often(gm, "Answer for the crew")
    button(gm, "Advance the crew").click()
    expect(button(dialog(gm), "Comms 0 → 1")).to_be_visible()
    look(gm)
    button(dialog(gm), "Comms 0 → 1").click()
    expect(entry(oke, "The crew advances")).to_contain_text("Juno: stash 1 → 3")

    oke.get_by_role("link", name="Jobs", exact=True).click()
    logged = oke.get_by_role("article", name="Job 1: Cold Freight")
    for words in ("7 cred", "Skipped. Engines damaged", "+6 in Home system", "Impounded", "Recover ×2"):
        expect(logged).to_contain_text(words)
    oke.get_by_role("link", name="Ship").click()
    expect_filled(oke, "Debt", 2)
    expect_filled(oke, "Engines damage", 0)
    look(oke)
