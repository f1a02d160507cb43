"""The rail's cues for what it has scrolled out of view."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import box, button, entry, feed, say
from tests.browser.test_pages import violations

both_sizes = pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])


@both_sizes
def test_a_roll_that_another_hides_is_named_and_one_tap_away(device, table, phone):
    gm, sam, priya = device(table["GM"], phone=phone), device(table["Sam"]), device(table["Priya"])
    junos, okes = (gm.get_by_role("region", name=f"{name}'s roll") for name in ("Juno Vale", "Oke Tamura"))
    cue = button(gm, "Also waiting")
    button(sam, "Helm").click()
    junos.get_by_text("Change or finish it for them").click()
    button(priya, "Rig").click()
    expect(cue).to_have_text("Also waiting: Oke Tamura's roll")
    expect(okes).not_to_be_in_viewport()
    assert violations(gm, "#more-pinned") == []
    cue.click()
    expect(box(okes, "Desperate")).to_be_in_viewport(ratio=1)
    button(priya, "Cancel").click()
    button(sam, "Cancel").click()
    expect(cue).to_be_hidden()


@both_sizes
def test_entries_that_arrive_out_of_view_are_counted_until_they_are_seen(device, table, phone):
    gm, sam = device(table["GM"], phone=phone), device(table["Sam"])
    cue = gm.locator("#newer")
    if phone:
        button(gm, "Table").click()
    say(sam, "Ready?")
    expect(entry(gm, "Ready?")).to_be_visible()
    expect(cue).to_be_hidden()

    feed(gm).get_by_role("article").last.scroll_into_view_if_needed()
    say(sam, "Anyone?")
    expect(cue).to_have_text("1 new entry")
    say(sam, "Hello?")
    expect(box(gm, "2 new entries")).to_be_in_viewport()
    cue.click()
    expect(entry(gm, "Hello?")).to_be_in_viewport()
    expect(cue).to_be_hidden()

    feed(gm).get_by_role("article").last.scroll_into_view_if_needed()
    say(sam, "Going in")
    expect(box(gm, "1 new entry")).to_be_visible()
    entry(gm, "Going in").scroll_into_view_if_needed()
    expect(cue).to_be_hidden()
