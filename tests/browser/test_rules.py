"""The rules page, and explanations that open in place."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import (
    box,
    button,
    entry,
    field,
    fits_sideways,
    roll_real_dice,
    say,
    wait_until_live,
)
from tests.browser.test_pages import violations
from tests.browser.weight import first_load

genesys = pytest.mark.parametrize("game_id", ["genesys"])


def rules_of(page, query=""):
    return f"{page.url.split('/t/')[0]}/t/{page.url.split('/t/')[1].split('/')[0]}/rules/{query}"


def named_dialog(page, name):
    return page.get_by_role("dialog", name=name, exact=True)


@pytest.mark.parametrize(
    ("game_id", "theme", "sections", "query", "title"),
    [
        ("scum", "dark", ("rolls", "entanglements"), "devils", "Devil's bargain"),
        ("genesys", "light", ("checks", "injuries"), "autofire", "Auto-Fire"),
    ],
)
def test_the_rules_are_light_fit_a_phone_and_pass_axe(device, table, theme, sections, query, title):
    sam = device(table["Sam"], phone=True, color_scheme=theme, viewport={"width": 360, "height": 740})
    for address in (rules_of(sam), *(rules_of(sam, f"?section={each}") for each in sections)):
        assert sum(first_load(sam, address).values()) <= 100_000
        assert (violations(sam, "main"), fits_sideways(sam)) == ([], True), address
    sam.get_by_role("searchbox", name="Search the rules").fill(query)
    found = sam.get_by_role("main").get_by_role("article").first
    expect(found.get_by_role("heading")).to_have_text(title)
    assert violations(sam, "main") == []
    button(found, "About").first.click()
    expect(sam.get_by_role("dialog")).to_be_visible()
    assert violations(sam, "#explanation") == []


def test_what_a_search_found_follows_a_change_of_reading(device, table):
    sam, gm = device(table["Sam"]), device(table["GM"])
    sam.goto(rules_of(sam))
    wait_until_live(sam)
    sam.get_by_role("searchbox", name="Search the rules").fill("action roll")
    expect(sam.get_by_role("main")).to_contain_text("Your rating plus the crew's quality")
    gm.goto(rules_of(gm).replace("/rules/", "/settings/"))
    gm.get_by_text("Your rating alone").click()
    expect(sam.get_by_role("main")).to_contain_text("Your rating alone")


def test_an_explanation_opens_by_keyboard_over_a_builder_and_leaves_it_as_it_was(device, table):
    sam, priya = device(table["Sam"]), device(table["Priya"])
    button(sam, "Helm").click()
    builder = named_dialog(sam, "Helm")
    box(builder, "Desperate").click()
    field(builder, "Real dice").fill("6 6")
    box(builder, "About Desperate").press("Enter")
    expect(named_dialog(sam, "Desperate")).to_contain_text("level 3 harm")
    say(priya, "Hold on tight")
    expect(entry(sam, "Hold on tight")).to_be_attached()
    box(named_dialog(sam, "Desperate"), "About Resistance").click()
    expect(named_dialog(sam, "Resistance")).to_be_visible()
    sam.keyboard.press("Escape")
    expect(box(builder, "About Desperate")).to_be_focused()
    box(builder, "Great").click()
    expect(box(builder, "About Great")).to_be_visible()
    expect(field(builder, "Real dice")).to_have_value("6 6")


def test_an_explanation_closed_while_the_next_is_on_its_way_stays_closed(device, table):
    sam = device(table["Sam"])
    box(sam, "About stress").click()
    explanation, held = sam.locator("#explanation"), []
    expect(explanation).to_be_visible()
    sam.route("**/rules/about/**", lambda route: held.append(route))
    with sam.expect_request("**/rules/about/**"):
        button(explanation, "About").first.click()
    sam.keyboard.press("Escape")
    expect(explanation).to_be_hidden()
    mark_answer = "(it) => it.addEventListener('htmx:after:settle', () => it.classList.add('answered'))"
    explanation.evaluate(mark_answer)
    held[0].continue_()
    expect(explanation).to_have_class("answered")
    expect(explanation).to_be_hidden()
    expect(box(sam, "About stress")).to_be_focused()


@genesys
def test_an_explanation_opens_over_a_dialog_and_keeps_its_typing(device, table):
    gm = device(table["GM"], phone=True)
    gm.get_by_role("link", name="Tamsin Ash").first.click()
    button(gm.get_by_role("navigation", name="Sections"), "Gear").click()
    gm.locator(".belonging:has(.term) .plain").first.click()
    item = gm.locator("#dialog")
    field(item, "How many").fill("7")
    button(item, "About").first.tap()
    box(gm.locator("#explanation"), "Close").tap()
    expect(gm.locator("#explanation")).to_be_hidden()
    expect(field(item, "How many")).to_have_value("7")


def test_a_toast_holds_no_control(device, table):
    sam, priya = device(table["Sam"], phone=True), device(table["Priya"])
    button(priya, "Rig").click()
    roll_real_dice(priya, "4 2 1")  # a critical would raise the effect
    toast = button(sam, "Oke Tamura rolls Rig")
    expect(toast).to_contain_text("Standard")
    assert toast.locator("button").count() == 0
