"""What holds for pages in general: their weight, their width, and who can use them."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.journeys import join, start_campaign
from tests.browser.pages import AWAY, SIGNED_IN, table_pages
from tests.browser.screens import (
    DESKTOP,
    box,
    button,
    dialog,
    feed,
    field,
    fits_sideways,
    go,
    wait_until_live,
)
from tests.browser.weight import first_load

RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
WCAG = {"runOnly": RULES, "resultTypes": ["violations"]}

both_games = pytest.mark.parametrize("game_id", ["scum", "genesys"])
SAMS = {"scum": ("Juno Vale", "Helm"), "genesys": ("Tamsin Ash", "Athletics")}


def violations(page, within=None):
    found = Axe().run(page, context=within, options=WCAG).response["violations"]
    return [(each["id"], node["target"], node["failureSummary"]) for each in found for node in each["nodes"]]


@both_games
def test_a_sheets_first_load_is_under_100_kb_and_all_from_this_host(device, table, server):
    sam = device(table["Sam"], phone=True)
    sizes = first_load(sam, sam.url)
    assert any("woff2" in url for url in sizes)
    assert all(url.startswith(server.url) for url in sizes)
    assert 30_000 < sum(sizes.values()) <= 100_000


@both_games
def test_a_sheet_fits_one_desktop_screen(device, table):
    sam = device(table["Sam"], viewport={"width": 1440, "height": 900})
    assert sam.get_by_role("main").evaluate("main => main.scrollHeight <= main.clientHeight")


def faults_in_both_themes(page, address):
    """The first theme is seen on a small phone, tab by tab, and the second on a desktop."""
    page.emulate_media(color_scheme="light")
    page.set_viewport_size({"width": 320, "height": 640})
    assert page.goto(address).status == (404 if "nowhere" in address else 200), address
    found = violations(page)
    for tab in [None, *page.get_by_role("navigation", name="Sections").get_by_role("button").all()]:
        tab and tab.click()
        found += [] if fits_sideways(page) else ["scrolls sideways"]
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size(DESKTOP)
    return [(address, each) for each in found + violations(page)]


@both_games
def test_every_page_at_a_table_passes_axe_and_fits_a_small_phone(device, table, game_id):
    gm = device(table["GM"])
    assert [each for address in table_pages(gm, game_id) for each in faults_in_both_themes(gm, address)] == []


def test_every_other_page_passes_axe_and_fits_a_small_phone(device):
    visitor, gm = device(), device()
    invite = start_campaign(gm, "Leaver")
    faults = [each for address in (*AWAY, invite) for each in faults_in_both_themes(visitor, address)]
    join(visitor, invite, "Sam")
    faults += [each for address in SIGNED_IN for each in faults_in_both_themes(gm, address)]
    assert faults == []


@both_games
@pytest.mark.parametrize(("theme", "phone"), [("dark", False), ("light", True)])
def test_a_roll_being_built_passes_axe(device, table, game_id, theme, phone):
    sam, gm = (device(table[name], phone=phone, color_scheme=theme) for name in ("Sam", "GM"))
    button(sam, SAMS[game_id][1]).click()
    expect(gm.get_by_text("is about to roll")).to_be_visible()
    assert violations(sam) == []
    assert violations(gm) == []


@both_games
@pytest.mark.parametrize("theme", ["dark", "light"])
def test_a_roll_that_has_come_up_over_a_phones_sheet_passes_axe(device, table, game_id, theme):
    sam = device(table["Sam"], phone=True, color_scheme=theme)
    button(sam, SAMS[game_id][1]).click()
    button(dialog(sam), "Roll").click()
    expect(feed(sam)).to_be_visible()
    assert violations(sam, ".rail") == []


def test_the_search_box_a_pause_and_the_table_screen_pass_axe(device, table):
    gm = device(table["GM"])
    gm.keyboard.press("/")
    gm.get_by_role("searchbox").fill("the")
    expect(dialog(gm).get_by_role("region", name="Notes")).to_be_visible()
    assert violations(gm) == []
    button(dialog(gm), "Close").click()
    button(gm, "Pause").click()
    expect(button(gm, "All right")).to_be_visible()
    assert violations(gm) == []
    button(gm, "All right").click()
    button(gm, "Resume").click()
    go(gm, "Settings")
    button(gm, "Table screen").click()
    assert faults_in_both_themes(gm, field(gm, "Table screen link").input_value()) == []


def test_each_step_of_a_job_passes_axe(device, table):
    gm = device(table["GM"])
    for step in ("Plan", "Load", "Payoff", "Upkeep", "Heat", "Entanglement", "Downtime"):
        button(gm.get_by_role("group", name="The job's steps"), step).click()
        expect(button(gm, step).first).to_have_attribute("aria-pressed", "true")
        assert violations(gm, "#job") == [], step


def test_a_phone_shows_the_newest_roll_as_a_toast_that_opens_the_table(device, table):
    sam, priya = device(table["Sam"], phone=True), device(table["Priya"])
    button(priya, "Rig").click()
    button(priya, "Roll").click()
    expect(button(sam, "Table")).to_have_text("Table(1)")
    button(sam, "Oke Tamura rolls Rig").click()
    expect(feed(sam)).to_be_visible()


@both_games
def test_the_front_page_gives_a_sample_table_to_see_through_anyones_eyes(device, game_id):
    name, secret = {"scum": ("Scum", "The cargo wakes up"), "genesys": ("Genesys", "real plan")}[game_id]
    visitor = device()
    visitor.goto("/")
    button(visitor, f"Try a sample {name}").click()
    wait_until_live(visitor)
    expect(visitor.get_by_role("main")).to_contain_text(secret)
    box(visitor, "Sam").click()
    expect(button(visitor, SAMS[game_id][1])).to_be_visible()
    assert secret not in visitor.content()


def test_the_theme_switch_overrides_the_system_and_is_remembered(device):
    visitor = device(color_scheme="dark")
    visitor.goto("/")
    button(visitor, "Theme").click()
    visitor.goto("/about/")
    expect(visitor.locator("body")).to_have_css("background-color", "rgb(243, 241, 236)")


def test_a_roll_made_while_the_feed_is_scrolled_down_still_shows(device, table):
    gm, priya = device(table["GM"]), device(table["Priya"])
    feed(gm).get_by_role("article").last.scroll_into_view_if_needed()
    button(priya, "Rig").click()
    button(priya, "Roll").click()
    button(gm, "Oke Tamura rolls Rig").click()
    expect(feed(gm).get_by_role("article").first).to_be_in_viewport()


def test_a_removed_player_is_told_so_at_once(device, table):
    gm, priya = device(table["GM"]), device(table["Priya"])
    go(gm, "People")
    button(gm.get_by_role("group", name="Manage Priya"), "Remove").click()
    expect(priya.get_by_role("alert")).to_contain_text("a GM removed you")
