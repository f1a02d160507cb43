"""Typing and taps survive refusals, clashes, lost connections and lost sign-ins."""

import re
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.screens import box, button, entry, expect_filled, feed, field, say, wait_until_live


def at_junos_sheet(device, table):
    gm = device(table["GM"])
    gm.get_by_role("link", name="Juno Vale").click()
    wait_until_live(gm)
    return gm


def test_two_editors_of_one_note_see_both_and_lose_neither(device, table):
    sam, gm = device(table["Sam"]), at_junos_sheet(device, table)
    sam.route("**/notes/", lambda route: route.abort())
    field(sam, "Notes").fill("Mine")
    expect(sam.get_by_role("alert")).to_contain_text("Not saved")
    with gm.expect_response("**/notes/"):
        field(gm, "Notes").fill("Theirs")

    sam.unroute("**/notes/")
    button(sam, "Retry").click()
    expect(sam.get_by_role("alert")).to_contain_text("Theirs")
    expect(field(sam, "Notes")).to_have_value("Mine")
    button(sam, "Keep both").click()
    expect(field(gm, "Notes")).to_have_value("Theirs\n\nMine")


def test_notes_that_never_reached_the_server_come_back_after_a_reload(device, table):
    sam, gm = device(table["Sam"]), at_junos_sheet(device, table)
    sam.route("**/notes/", lambda route: route.abort())
    field(sam, "Notes").fill("\nThe vault code is <b>1138</b>")
    expect(sam.get_by_role("alert")).to_contain_text("Not saved")
    address = sam.url
    sam.goto("/about/")
    sam.unroute("**/notes/")
    sam.goto(address)
    expect(field(gm, "Notes")).to_have_value("\nThe vault code is <b>1138</b>")


def test_a_write_whose_answer_was_lost_applies_once_when_retried(device, table):
    sam = device(table["Sam"])

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    sam.route("**/chat/", lose_the_answer, times=1)
    field(sam, "Message").fill("Only once")
    button(sam, "Send").click()
    button(sam, "Retry").click()
    expect(field(sam, "Message")).to_have_value("")
    say(sam, "And then")
    expect(feed(sam)).to_contain_text("And then")
    expect(feed(sam).get_by_text("Only once")).to_have_count(1)


def test_refused_text_stays_in_its_field_through_live_updates(device, table):
    sam, gm = device(table["Sam"]), device(table["GM"])
    field(sam, "Character name").fill("J" * 121)
    expect(sam.get_by_role("alert")).to_contain_text("the limit is 120 characters")
    button(gm, "New job").click()
    button(gm, "Start it anyway").click()
    expect(sam.get_by_text("Next roll: desperate")).to_have_count(0)
    expect(field(sam, "Character name")).to_have_value("J" * 121)


def test_a_space_typed_at_the_end_of_a_name_outlives_the_save(device, table):
    sam, gm = device(table["Sam"]), device(table["GM"])
    field(sam, "Character name").fill("Juniper ")
    expect(gm.get_by_role("link", name="Juniper")).to_be_visible()
    sam.keyboard.type("Vale")
    expect(gm.get_by_role("link", name="Juniper Vale")).to_be_visible()


def test_a_refused_tap_says_why_and_the_box_goes_back(device, table):
    priya = device(table["Priya"])
    priya.get_by_role("link", name="Crew").click()
    priya.get_by_role("link", name="Juno Vale").click()
    box(priya, "Stress 8").click()
    expect(priya.get_by_role("alert")).to_contain_text("Juno Vale belongs to another player")
    expect_filled(priya, "Stress", 5)


def test_a_tapped_box_shows_before_the_server_answers_and_goes_back_if_it_refuses(device, table):
    sam, held = device(table["Sam"]), []
    sam.route(lambda url: "/scum/sheets/" in url, lambda route: held.append(route))
    name = sam.get_by_role("checkbox", checked=False).first.text_content()
    item = sam.get_by_role("checkbox").filter(has_text=name)

    def refuse():
        while not held:
            sam.wait_for_timeout(20)
        held.pop().fulfill(status=422, content_type="text/plain", body="Not now.")
        expect(sam.get_by_role("alert")).to_have_text("Not now.")

    box(sam, "Stress 8").click()
    expect_filled(sam, "Stress", 8)
    refuse()
    expect_filled(sam, "Stress", 5)
    item.click()
    expect(item).to_be_checked()
    refuse()
    expect(item).not_to_be_checked()


def test_the_page_works_while_its_stream_is_down(device, table):
    sam = device(table["Sam"])
    sam.route("**/stream/**", lambda route: route.abort())
    sam.reload()
    box(sam, "Stress 7").click()
    button(entry(sam, "stress 5 → 7"), "Undo").click()
    expect(sam.get_by_role("main")).to_contain_text("5 of 9")
    expect(feed(sam)).to_contain_text("Sam undid")


def test_typing_is_saved_once_a_lost_sign_in_is_mended(device, table):
    sam, gm = device(table["Sam"]), at_junos_sheet(device, table)
    sam.context.clear_cookies(name="tableside_session")
    field(sam, "Notes").fill("Written while signed out")
    expect(sam.get_by_role("alert")).to_contain_text("no seat at that table")
    other_tab = sam.context.new_page()
    other_tab.goto(table["Sam"])
    button(other_tab, "Continue").click()
    wait_until_live(other_tab)
    other_tab.close()
    button(sam, "Retry").click()
    expect(field(gm, "Notes")).to_have_value("Written while signed out")


def test_older_history_loads_in_order_under_the_feed(device, table):
    sam = device(table["Sam"])
    for number in range(32):
        say(sam, f"line {number}.")
    sam.reload()
    expect(feed(sam)).not_to_contain_text("line 1.")
    button(sam, "Show older").click()
    expect(feed(sam).locator(".said").filter(has_text="line")).to_have_text(
        [f"Sam line {number}." for number in reversed(range(32))]
    )


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [
        pytest.param("disk_full", "disk has room", marks=pytest.mark.sqlite),
        ("database_locked", "Another program"),
    ],
)
def test_a_write_that_the_database_fails_says_so_and_keeps_what_was_typed(
    device, table, server, trouble, cause
):
    if trouble == "disk_full" and sys.platform != "linux":
        pytest.skip("needs Linux's limits on another process")
    sam, gm = device(table["Sam"]), at_junos_sheet(device, table)
    with getattr(server, trouble)():
        field(sam, "Notes").fill("Worth keeping")
        expect(sam.get_by_role("alert")).to_contain_text(re.compile(f"Not saved.*{cause}"))
        expect(field(sam, "Notes")).to_have_value("Worth keeping")
    button(sam, "Retry").click()
    expect(field(gm, "Notes")).to_have_value("Worth keeping")


def test_a_write_that_came_too_fast_is_sent_again_once_and_then_offers_a_retry(device, table):
    sam = device(table["Sam"])

    def too_fast(route):
        route.fulfill(status=429, content_type="text/plain", headers={"X-May-Retry": "1"}, body="Too many")

    sam.route("**/chat/", too_fast, times=1)
    say(sam, "By itself")
    expect(feed(sam)).to_contain_text("By itself")
    sam.route("**/chat/", too_fast, times=2)
    field(sam, "Message").fill("With a tap")
    button(sam, "Send").click()
    expect(sam.get_by_role("alert")).to_contain_text("Too many")
    expect(field(sam, "Message")).to_have_value("With a tap")
    button(sam, "Retry").click()
    expect(feed(sam)).to_contain_text("With a tap")


@pytest.mark.parametrize("game_id", ["genesys"])
def test_a_career_is_taken_when_its_field_is_left_and_not_while_a_longer_name_is_typed(device, table):
    sam = device(table["Sam"])
    sam.goto(sam.url + "edit/")
    wait_until_live(sam)
    career = field(sam, "Career")
    career.fill("Healer")
    sam.wait_for_timeout(800)  # longer than a text waits before it saves
    career.press_sequentially("'s bodyguard")
    career.blur()
    expect(feed(sam)).not_to_contain_text("career is now")
    career.fill("Scoundrel")
    career.blur()
    expect(feed(sam)).to_contain_text("career is now Scoundrel")
    expect(feed(sam)).not_to_contain_text("career is now Healer")
