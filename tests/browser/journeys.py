"""Steps that every game's evening starts with."""

from playwright.sync_api import expect

from tests.browser.screens import button, dialog, field, fits_sideways, wait_until_live


def start_campaign(gm, name="Morgan", game="Scum and Villainy", setting=""):
    gm.goto("/")
    gm.get_by_role("link", name="Start a campaign").click()
    gm.get_by_label("Name").fill(name)
    gm.get_by_label("Password").fill("a long way round")
    button(gm, "Sign up").click()
    gm.get_by_label("Campaign name").fill("The Glass Cargo")
    gm.get_by_role("radio", name=game).check()
    if setting:
        gm.get_by_role("combobox", name="Setting").select_option(label=setting)
    expect(button(gm, "Quick reference")).to_have_attribute("aria-pressed", "true")
    button(gm, "Create campaign").click()
    wait_until_live(gm)
    button(gm, "Invite").click()
    expect(dialog(gm).locator("svg.qr")).to_be_visible()
    invite = field(gm, "Invite link").input_value()
    button(dialog(gm), "Close").click()
    return invite


def join(page, invite, name):
    page.goto(invite)
    page.get_by_label("Your name").fill(name)
    button(page, "Join").click()
    wait_until_live(page)


def next_step(page, title):
    button(page, "Next").click()
    at_step(page, title)


def to_step(page, title):
    page.get_by_role("navigation", name="Steps").get_by_role("button", name=title).click()
    at_step(page, title)


def at_step(page, title):
    expect(page.get_by_role("heading", level=1)).to_have_text(title)
    assert fits_sideways(page)


def create_character(page):
    button(page, "Create character").click()
    page.wait_for_url("**/characters/*/")
    wait_until_live(page)
