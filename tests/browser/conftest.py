import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.browser.screens import DESKTOP, PHONE, wait_until_live

expect.set_options(timeout=20_000)


# Playwright runs an event loop, which Django's database layer refuses to work beside. So it is started for
# each module, and is gone before the tests that use the database in this process.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        # No page lives long enough to repay the compiling of its scripts.
        yield chromium.launch(playwright, "--js-flags=--jitless")


def _continue(context, link):
    """Send a personal link's one form without drawing its page, and give the address that it leads to."""
    context.request.get(link)
    token = next(each["value"] for each in context.cookies() if each["name"] == "tableside_csrf")
    return context.request.post(link, form={"csrfmiddlewaretoken": token}, max_redirects=0).headers[
        "location"
    ]


@pytest.fixture
def device(browser, server):
    """Opens a separate browser. A script error, a breach of the content policy or a 500 fails the test."""
    contexts, faults = [], []

    def note_console(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_device(link=None, *, phone=False, site=server, **options):
        options = {"viewport": PHONE if phone else DESKTOP, "reduced_motion": "reduce"} | options
        context = browser.new_context(base_url=site.url, has_touch=phone, **options)
        context.set_default_timeout(20_000)
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", note_console)
        page.on("response", lambda response: response.status == 500 and faults.append(response.url))
        page.on("dialog", lambda dialog: dialog.accept())
        if link:
            page.goto(_continue(context, link))
            wait_until_live(page)
        return page

    yield open_device
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def table(new_sample, game_id):
    """The personal links of a fresh sample table: "GM", "Sam", "Priya" and more."""
    sample = new_sample(game_id)
    return {"GM": sample["gm"]} | {player["name"]: player["link"] for player in sample["players"]}
