"""Playing with no pointer."""

import re

from playwright.sync_api import expect

from tests.browser.journeys import at_step, start_campaign
from tests.browser.screens import box, button, dialog, expect_filled, feed, field, go, wait_until_live

FOCUS_SHOWS = "element => getComputedStyle(element).outlineStyle !== 'none'"


def tab_to(page, control):
    """Only Tab moves the focus, and it has to show when it gets there."""
    element = control.element_handle()
    for _ in range(150):
        if element.evaluate("element => element === document.activeElement"):
            assert element.evaluate(FOCUS_SHOWS)
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reached {control}")


def press(page, name, within=None):
    tab_to(page, button(within or page, name).first)
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.keyboard.press("Enter")


def test_a_player_joins_makes_a_character_and_rolls_by_keyboard_alone(device):
    sam = device()
    sam.goto(start_campaign(device(), "Keyboard"))
    expect(field(sam, "Your name")).to_be_focused()
    sam.keyboard.type("Sam\n")
    wait_until_live(sam)
    steps = {
        "Special ability": ["Pilot"],
        "Heritage": ["Keen Eye"],
        "Background": ["Spacer"],
        "Action dots": ["Military"],
        "Friend and rival": ["Scramble", "Skulk", "Study", "Sway"],
    }
    for title, choices in steps.items():
        for choice in choices:
            press(sam, choice)
        at_step(sam, title)
    press(sam, "Ansa", sam.get_by_role("group", name="Friend"))
    press(sam, "Corvo", sam.get_by_role("group", name="Rival"))
    at_step(sam, "Vice")
    press(sam, "Gambling")
    at_step(sam, "Review")
    tab_to(sam, field(sam, "Name"))
    sam.keyboard.type("Juno Vale")
    press(sam, "Create character")
    sam.wait_for_url(re.compile(r"/characters/\d+/"))
    wait_until_live(sam)

    press(sam, "Helm")
    expect(dialog(sam)).to_be_focused()
    press(sam, "Roll", dialog(sam))
    expect(feed(sam)).to_contain_text("Juno Vale rolls Helm")


def test_escape_hands_the_focus_back_and_a_clock_works_by_keyboard(device, table):
    priya = device(table["Priya"])
    press(priya, "Rig")
    expect(dialog(priya)).to_be_focused()
    priya.keyboard.press("Escape")
    expect(dialog(priya)).to_have_count(0)
    expect(button(priya, "Rig")).to_be_focused()
    box(priya, "Healing 2").press("Space")
    expect_filled(priya, "Healing", 2)


def test_a_spell_is_built_and_cast_by_keyboard_alone(device):
    gm = device()
    invite = start_campaign(gm, "Keys", "Genesys")
    go(gm, "Settings")
    press(gm, "Magic skills and careers")
    sam = device()
    sam.goto(invite)
    sam.keyboard.type("Sam\n")
    wait_until_live(sam)
    press(sam, "Play a ready-made Wizard")
    sam.wait_for_url(re.compile(r"/characters/\d+/"))
    wait_until_live(sam)
    press(sam, "Cast a spell")
    for choice in ("Attack", "Fire", "Roll"):
        press(sam, choice, dialog(sam))
    expect(dialog(sam)).to_have_count(0)
    expect(feed(sam).get_by_role("article").first).to_contain_text("Fire")
