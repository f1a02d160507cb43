"""The pages for paper, as Chromium prints them."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import button, fits_sideways


def pages(page):
    """How many it takes on A4 and on Letter."""
    return {len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) for paper in ("A4", "Letter")}


@pytest.mark.parametrize("game_id", ["scum", "genesys"])
def test_a_sheet_takes_one_or_two_pages_filled_in_or_blank(device, table, game_id):
    sam = device(table["Sam"], phone=True, color_scheme="dark")
    sheets = [sam.url]
    if game_id == "scum":
        sheets.append(re.sub(r"characters/\d+/$", "ship/", sam.url))
    for sheet in sheets:
        sam.goto(f"{sheet}print/")
        assert fits_sideways(sam)
        assert pages(sam) <= {1, 2}
        sam.get_by_role("link", name="Blank").click()
        expect(sam.get_by_role("link", name="Blank")).to_have_attribute("aria-current", "page")
        sam.wait_for_load_state()
        assert pages(sam) <= {1, 2}

    sam.evaluate("() => { window.print = () => { document.title = 'Printing' } }")
    button(sam, "Print").click()
    expect(sam).to_have_title("Printing")
    sam.emulate_media(media="print")
    expect(sam.get_by_role("navigation")).to_be_hidden()
