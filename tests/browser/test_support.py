"""What the oldest supported browsers need, and what older ones are told."""

import io
import random
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.pages import table_pages
from tests.browser.screens import button, dialog, field, say, wait_until_live
from tests.server import ROOT

TOO_NEW = {
    r"light-dark\(": "iOS 17.5",
    r"color-mix\(": "iOS 16.2",
    r"(?<!`):has\(": "Firefox 121",
    r"@media[^{]*[<>]": "iOS 16.4",
    r"(?m)^\s*&[ .:]": "nesting: iOS 16.5",
    r"text-decoration: \w+ \w": "iOS 26.2",
    r"""[^"];\s+content: "[^"]*" /|\{\s+content: "[^"]*" /""": "with no plain one before it: iOS 17.4",
    r"checkVisibility": "iOS 17.4",
    r"\.aria[A-Z]": "Firefox 119",
    r"\(\?<[=!]": "lookbehind: iOS 16.4",
    r"[pP]opover|\.groupBy|withResolvers": "iOS 17",
}


@pytest.mark.parametrize("pattern", TOO_NEW)
def test_no_style_or_script_uses_what_came_later(pattern):
    ours = [*ROOT.glob("static/css/*.css"), *ROOT.glob("static/js/*.js")]
    assert ours
    assert [each.name for each in ours if re.search(pattern, each.read_text())] == [], TOO_NEW[pattern]


def test_an_older_browser_is_told_so_and_shown_nothing_else(device, table):
    sam = device(table["Sam"])
    expect(sam.get_by_text("too old")).to_be_hidden()
    sam.add_init_script("delete Array.prototype.toSorted")
    sam.reload()
    expect(sam.get_by_text("It needs iOS 16")).to_be_visible()
    expect(sam.get_by_role("main")).to_be_hidden()


def test_a_value_that_the_browser_put_back_by_itself_is_never_saved(device, table):
    sam = device(table["Sam"])
    before = field(sam, "Notes").input_value()
    field(sam, "Notes").evaluate("notes => { notes.value = 'From last week'; }")
    say(sam, "Any tap sends what is unsaved")
    sam.reload()
    expect(field(sam, "Notes")).to_have_value(before)


@pytest.mark.parametrize("game_id", ["scum", "genesys"])
def test_no_field_is_small_enough_to_make_an_iphone_zoom(device, table, game_id):
    pages = table_pages(device(table["GM"]), game_id)
    gm = device(table["GM"], phone=True, viewport={"width": 932, "height": 430}, is_mobile=True)
    sizes = """[...document.querySelectorAll("input, select, textarea")]
        .map((each) => [parseFloat(getComputedStyle(each).fontSize), each.outerHTML])"""
    fields = []
    for address in pages:
        gm.goto(address)
        fields += [(size, address, html) for size, html in gm.evaluate(sizes)]
    assert len(fields) > len(pages)
    assert [each for each in fields if each[0] < 16] == []


def test_nothing_runs_under_a_notch(device, table):
    sam = device(table["Sam"], phone=True, viewport={"width": 844, "height": 390})
    insets = {"left": 47, "right": 47, "bottom": 21}
    sam.context.new_cdp_session(sam).send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    button(sam, "Helm").click()
    expect(dialog(sam)).to_be_visible()
    edges = sam.locator("button:visible, a:visible:not(.skip)").evaluate_all(
        "all => all.flatMap(each => [each.getBoundingClientRect().left, each.getBoundingClientRect().right])"
    )
    assert 47 <= min(edges) < max(edges) <= 844 - 47


def test_a_photo_over_10_mb_is_made_smaller_and_taken(device, table):
    photo = io.BytesIO()
    Image.frombytes("L", (4200, 3000), random.Random(1).randbytes(4200 * 3000)).save(
        photo, "JPEG", quality=100
    )
    assert photo.tell() > 11 * 2**20
    sam = device(table["Sam"], phone=True)
    wait_until_live(sam)
    file = {"name": "IMG_0001.jpg", "mimeType": "image/jpeg", "buffer": photo.getvalue()}
    sam.get_by_label("Portrait", exact=True).set_input_files(file)
    expect(sam.get_by_role("img", name="Portrait of Juno Vale")).to_be_visible()


def test_what_is_typed_before_the_scripts_have_loaded_is_saved(device, table):
    sam, held = device(table["Sam"]), []
    sam.route("**/js/fields.*", lambda route: held.append(route), times=1)
    sam.reload(wait_until="commit")
    field(sam, "Notes").fill("Typed early")
    while not held:
        sam.wait_for_timeout(20)
    held[0].continue_()
    wait_until_live(sam)
    say(sam, "Any tap sends what is unsaved")
    expect(field(device(table["Sam"]), "Notes")).to_have_value("Typed early")
