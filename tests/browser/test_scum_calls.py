from playwright.sync_api import expect

from tests.browser.screens import button, dialog, field, fits_sideways


def test_the_gm_calls_for_a_roll_and_a_player_answers_with_one_tap(device, server):
    table = server.sample("scum")
    gm, player = device(table["gm"]), device(table["players"][0]["link"], phone=True)
    button(gm, "Call for a roll").click()
    field(dialog(gm), "For what (optional)").fill("The deck tilts")
    button(dialog(gm), "Call for it").click()
    call = player.get_by_role("region", name="The deck tilts")
    call.get_by_role("button", name="Roll").first.click()
    expect(gm.get_by_role("region", name="The deck tilts")).to_contain_text("1 of 4 rolled")
    assert fits_sideways(player)
