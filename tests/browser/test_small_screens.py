"""The narrowest phones."""

import pytest

from tests.browser.screens import button, fits_sideways

# The words that a line break has split.
SPLIT_WORDS = r"""(bricks) => bricks.flatMap(({ firstChild: text }) =>
  [...text.data.matchAll(/\w+/g)].filter((word) => {
  const range = new Range();
  range.setStart(text, word.index);
  range.setEnd(text, word.index + word[0].length);
  return range.getClientRects().length > 1;
}).map(String))"""


@pytest.mark.parametrize("game_id", ["scum", "genesys"])
def test_a_sheets_menu_is_on_the_screen_at_320_px(device, table):
    sam = device(table["Sam"], phone=True, viewport={"width": 320, "height": 640})
    menu = sam.get_by_label("More", exact=True).bounding_box()
    assert menu["x"] + menu["width"] <= 320
    assert fits_sideways(sam)


@pytest.mark.parametrize("game_id", ["genesys"])
def test_the_talent_pyramid_breaks_no_word(device, table):
    sam = device(table["Sam"], phone=True)
    sam.goto(sam.url.replace("characters", "genesys/sheets") + "advance/")
    button(sam, "Toughened").click()
    button(sam, "Refund Toughened").wait_for()
    assert sam.locator(".brick.held").evaluate_all(SPLIT_WORDS) == []
    assert fits_sideways(sam)
