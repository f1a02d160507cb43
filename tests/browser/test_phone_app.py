"""Tableside on a home screen: installing, waking, and opening while the server is away."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.screens import box, expect_filled, wait_until_live

HIDE = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
# A stream that has died unnoticed, as one does when a device sleeps.
DEAFEN = """const Real = EventSource;
window.EventSource = function (address) { return (window.stream = new Real(address)); };"""
STANDALONE = """const real = matchMedia;
window.matchMedia = (query) => real(query.includes("standalone") ? "all" : query);"""


def test_chromium_finds_nothing_against_installing(device, table):
    sam = device(table["Sam"], phone=True)
    session = sam.context.new_cdp_session(sam)
    manifest = session.send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["display"]) == ([], "kStandalone")
    objections = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert [each["errorId"] for each in objections if each["errorId"] != "in-incognito"] == []


@pytest.mark.parametrize("sign", ["shown again", "the clock jumps"])
def test_a_phone_catches_up_on_waking_without_waiting_for_a_heartbeat(device, table, sign):
    sam, laptop = device(table["Sam"], phone=True), device(table["Sam"])
    sam.add_init_script(DEAFEN)
    sam.clock.install()
    sam.reload()
    wait_until_live(sam)
    sam.clock.pause_at(time.time() + 5)  # from here no timer runs unless the test moves the clock
    sam.evaluate(HIDE, True) if sign == "shown again" else sam.evaluate("stream.close()")
    box(laptop, "Stress 8").click()
    expect(laptop.get_by_role("log")).to_contain_text("stress 5 → 8")
    expect_filled(sam, "Stress", 5)
    sam.evaluate(HIDE, False) if sign == "shown again" else sam.clock.fast_forward(12_000)
    expect_filled(sam, "Stress", 8)


def test_the_installed_app_waits_for_a_server_that_is_away(device, table):
    sam = device(table["Sam"], phone=True)
    sam.add_init_script(STANDALONE)
    sam.reload()
    sam.evaluate("navigator.serviceWorker.ready.then(() => true)")
    sam.context.set_offline(True)
    sam.reload()
    expect(sam.get_by_role("heading")).to_have_text("Tableside cannot be reached")
    sam.context.set_offline(False)
    expect(sam.get_by_role("heading", level=1)).to_contain_text("Juno Vale")
