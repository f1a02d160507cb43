"""From an invite to a first roll, and what a roll and the feed are like."""

import secrets

import pytest
from playwright.sync_api import expect

from campaign.people.models import GAMES
from tests.browser.journeys import at_step, create_character, join, start_campaign
from tests.browser.screens import (
    box,
    button,
    dialog,
    entry,
    feed,
    field,
    fits_sideways,
    roll_real_dice,
    roll_showing,
    undo,
    wait_until_live,
)

COUNT_TAPS = (
    "addEventListener('pointerdown', () => sessionStorage.taps = +(sessionStorage.taps ?? 0) + 1, true)"
)


def invited(device, game_id):
    invite = start_campaign(device(), f"Morgan-{secrets.token_hex(3)}", GAMES[game_id].name)
    page = device(phone=True)
    page.add_init_script(COUNT_TAPS)
    join(page, invite, "Sam")
    assert fits_sideways(page)
    return page


def taps_to_first_roll(page):
    expect(page.locator("#tip")).to_contain_text("to roll it")
    assert fits_sideways(page)
    button(page, "At hand: ").last.click()
    expect(dialog(page)).to_be_visible()
    assert fits_sideways(page)
    button(dialog(page), "Roll").click()
    expect(entry(page, "rolls").locator(".die").first).to_be_in_viewport()
    expect(page.locator("#tip")).to_have_count(0)
    assert fits_sideways(page)
    return int(page.evaluate("sessionStorage.taps"))


@pytest.mark.parametrize(("game_id", "calling"), [("scum", "Pilot"), ("genesys", "Scoundrel")])
def test_a_ready_made_character_rolls_in_four_taps(device, game_id, calling):
    page = invited(device, game_id)
    button(page, f"Play a ready-made {calling}").click()
    page.wait_for_url("**/characters/*/")
    wait_until_live(page)
    assert taps_to_first_roll(page) == 4


WIZARDS = {
    "scum": {
        "Playbook": ["Pilot"],
        "Special ability": ["Keen Eye"],
        "Heritage": ["Spacer"],
        "Background": ["Military"],
        "Action dots": ["Rig", "Sway", "Skulk", "Study"],
        "Friend and rival": [],
        "Vice": ["Gambling"],
    },
    "genesys": {
        "Archetype": ["Laborer"],
        "Career": ["Soldier"],
        "Free ranks": ["Coercion", "Perception", "Survival", "Vigilance"],
        "Spend XP": ["Buy Brawn", "Buy Agility", "Buy Cunning", "Next"],
        "Shopping": ["Buy Knife", "Next"],
    },
}


@pytest.mark.parametrize("game_id", GAMES)
def test_the_wizard_takes_at_most_eighteen_taps_to_a_roll(device, game_id):
    page = invited(device, game_id)
    for step, choices in WIZARDS[game_id].items():
        at_step(page, step)
        for choice in choices:
            button(page, choice).click()
        if step == "Friend and rival":
            page.get_by_role("group", name="Friend").get_by_role("button").first.click()
            page.get_by_role("group", name="Rival").get_by_role("button").last.click()
    at_step(page, "Review")
    field(page, "Name").fill("Juno")
    create_character(page)
    assert taps_to_first_roll(page) <= 18


def test_a_critical_comes_up_over_the_sheet_and_is_marked_on_the_table_screen(device, table):
    gm, sam = device(table["GM"]), device(table["Sam"], phone=True)
    gm.get_by_role("banner").locator("summary").click()
    button(gm, "Table screen").click()
    wall = device()
    wall.goto(field(gm, "Table screen link").input_value())
    button(sam, "Helm").click()
    roll_real_dice(sam, "6 6")
    for page in (sam, wall):
        expect(page.get_by_text("★ Two sixes ★", exact=True)).to_be_in_viewport()
        assert fits_sideways(page)
    button(sam, "Back to the sheet").click()
    expect(feed(sam)).to_be_hidden()


@pytest.mark.parametrize("game_id", ["genesys"])
def test_a_pinned_skill_is_at_hand_and_its_triumph_is_marked(device, table):
    sam = device(table["Sam"], phone=True)
    button(sam, "Find or pin").click()
    dialog(sam).get_by_role("searchbox").fill("poison")
    expect(button(dialog(sam), "At hand")).to_have_count(1)
    assert fits_sideways(sam)
    button(dialog(sam), "Pin Resilience").click()
    expect(button(dialog(sam), "Pin Resilience")).to_have_attribute("aria-pressed", "true")
    button(dialog(sam), "Close").click()
    button(sam, "At hand: Resilience").click()
    button(dialog(sam), "Story point").click()
    expect(button(dialog(sam), "Story point")).to_have_attribute("aria-pressed", "true")
    roll_showing(sam, proficiency=["1 Triumph"])
    expect(feed(sam).locator(".rare").first).to_have_text("Triumph")
    expect(feed(sam).locator(".spend").first).to_be_in_viewport()
    assert fits_sideways(sam)


def test_bookkeeping_folds_and_only_the_newest_undo_is_on_show(device, table):
    sam = device(table["Sam"])
    for number in range(1, 5):
        box(sam, f"Resolve xp {number}").click()
        expect(entry(sam, f"Resolve xp {number - 1} → {number}")).to_be_visible()
    expect(button(feed(sam), "Undo")).to_have_count(1)
    expect(feed(sam).locator(".fold").first).to_contain_text("→ 3")
    expect(feed(sam).get_by_role("article").filter(has_text="Resolve xp 1 → 2")).to_have_count(0)
    assert fits_sideways(sam)
    undo(sam, "Resolve xp 1 → 2")
    expect(feed(sam).get_by_role("article").first).to_contain_text("undid")


def test_a_roll_that_is_left_open_gives_way_to_what_the_gm_asks_next(device, table):
    gm, sam = device(table["GM"]), device(table["Sam"], phone=True, viewport={"width": 320, "height": 640})
    button(sam, "Helm").click()
    roll_real_dice(sam, "6 1")
    expect(feed(sam)).to_be_visible()
    button(gm, "Call for a roll").click()
    dialog(gm).locator("form .primary").click()
    expect(feed(sam)).to_be_hidden()
    expect(sam.locator(".call")).to_be_in_viewport()
