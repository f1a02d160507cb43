"""Finding things on a page as a person would: by role and name."""

import re

from playwright.sync_api import Error, expect

PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1440, "height": 850}


def button(within, start):
    return within.get_by_role("button", name=re.compile(f"^{re.escape(start)}"))


def box(within, name):
    return within.get_by_role("button", name=name, exact=True)


def field(within, name):
    return within.get_by_role("textbox", name=name, exact=True)


def dialog(page):
    return page.get_by_role("dialog")


def feed(page):
    return page.get_by_role("log")


def entry(page, text):
    """The newest feed entry that says `text`, leaving out the entries of undos."""
    return feed(page).get_by_role("article").filter(has_text=text).filter(has_not_text="undid").first


def expect_filled(within, track, count):
    boxes = within.get_by_role(
        "button", name=re.compile(rf"^{track} \d+$"), pressed=True, include_hidden=True
    )
    expect(boxes).to_have_count(count)


def expect_connection(page, state):
    expect(page.get_by_role("banner").get_by_role("status")).to_have_text(state)


def wait_until_live(page):
    expect_connection(page, "Live")


def go(page, link):
    """By the header, or its menu."""
    links = page.get_by_role("banner").get_by_role("link", name=link, exact=True)
    if not links.count():
        page.get_by_role("banner").locator("summary").click()
    links.click()
    wait_until_live(page)


def undo(page, text):
    """The newest entry that says `text`, wherever the feed has put it and its button."""
    card = feed(page).locator("article").filter(has_text=text).filter(has_not_text="undid").first
    expect(card).to_be_attached()
    while not card.is_visible():
        feed(page).get_by_role("button", name=re.compile(r"^\d+ changes")).first.click()
    if button(card, "Show its Undo").count():
        button(card, "Show its Undo").click()
    button(card, "Undo").click()


def say(page, text):
    field(page, "Message").fill(text)
    field(page, "Message").press("Enter")
    expect(field(page, "Message")).to_have_value("")


def roll_real_dice(page, faces):
    field(dialog(page), "Real dice").fill(faces)
    button(dialog(page), "Roll").click()
    expect(dialog(page)).to_have_count(0)


def fits_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


class Wiretap:
    """Collects every byte of text that the server sends to one page: answers, and stream events."""

    def __init__(self, page):
        self.texts = []
        self._session = page.context.new_cdp_session(page)
        self._session.send("Network.enable")
        self._session.on("Network.eventSourceMessageReceived", lambda event: self.texts.append(event["data"]))
        page.route(lambda url: "/stream/" not in url and "/static/" not in url, self._pass_on)

    def _pass_on(self, route):
        try:
            response = route.fetch(max_redirects=0)
        except Error:  # the server is down
            route.abort()
            return
        self.texts.append(response.body().decode(errors="replace"))
        route.fulfill(response=response)

    def heard(self, words):
        return any(words in text for text in self.texts)


def expect_pool(page, dice):
    expect(dialog(page).get_by_role("img", name=dice, exact=True)).to_be_visible()


def roll_real_faces(page, **faces):
    """Tap the face of each narrative die, given by kind of die, and roll."""
    builder = dialog(page)
    builder.get_by_text("Real dice?").click()
    for die, shown in faces.items():
        for place, face in enumerate(shown, 1):
            row = builder.get_by_role("radiogroup", name=f"{die.capitalize()} die {place}")
            row.get_by_role("radio", name=face, exact=True).check()
    button(builder, "Roll").click()
    expect(builder).to_have_count(0)


def roll_showing(page, **faces):
    """Real dice: the first of each kind show these faces, and all the rest are blank."""
    builder = dialog(page)
    builder.get_by_text("Real dice?").click()
    for blank in builder.get_by_role("radio", name="blank").all():
        blank.check()
    builder.get_by_text("Real dice?").click()
    roll_real_faces(page, **faces)
