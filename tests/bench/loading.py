"""First loads in Chromium, with an empty cache."""

import re
import time
from statistics import median

from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.browser.screens import PHONE, button, wait_until_live
from tests.browser.weight import first_load

SLOW = {"offline": False, "latency": 150, "downloadThroughput": 1.6e6 / 8, "uploadThroughput": 750e3 / 8}
RUNS = 5


def seated(browser, site, link):
    page = browser.new_context(base_url=site.server.url, viewport=PHONE).new_page()
    page.goto(link)
    button(page, "Continue").click()
    wait_until_live(page)
    return page


def weights(page):
    """Of this page, and of each that its header leads to."""
    links = page.locator("header a").evaluate_all("links => links.map(each => each.pathname)")
    for path in dict.fromkeys((page.url, *links)):
        yield sum(first_load(page, path).values()) / 1000, re.sub(r"\d+", "N", page.url.split("/", 3)[3])


def seconds_until_usable(browser, page):
    """Until the sheet is drawn, its scripts have run and it says Live, over new connections."""
    context = browser.new_context(storage_state=page.context.storage_state(), viewport=PHONE)
    fresh = context.new_page()
    session = context.new_cdp_session(fresh)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", SLOW)
    fresh.set_extra_http_headers({"Accept-Encoding": "gzip"})
    start = time.perf_counter()
    fresh.goto(page.url, wait_until="commit")
    fresh.wait_for_function("() => document.getElementById('connection')?.textContent === 'Live'")
    seconds = time.perf_counter() - start
    context.close()
    return seconds


def first_loads(site, game):
    """The heaviest page's KB and its address, and the seconds that a sheet takes on a slow link."""
    gm_link, player_link, *_ = site.make(game)["links"]
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        gm, player = (seated(browser, site, link) for link in (gm_link, player_link))
        seconds = median(seconds_until_usable(browser, player) for _ in range(RUNS))
        return *max(*weights(gm), *weights(player)), seconds
