"""One person's browser, used as they would: by what things are called."""

import os
import time
from pathlib import Path

from selenium.common import WebDriverException

PATIENCE = 30

_FIND = """
const [selector, name] = arguments;
const called = (each) => each.getAttribute("aria-label") ?? each.labels?.[0]?.textContent ?? each.textContent;
const within = document.querySelector("dialog[open]") ?? document;
return [...within.querySelectorAll(selector)].find((each) =>
  each.getClientRects().length && !each.hasAttribute("aria-disabled")
  && called(each).replace(/\\s+/g, " ").trim().startsWith(name));
"""
# They are kept across pages. One that comes while a page loads is missed here, but leaves it not Live.
_KEEP_ERRORS = """
const keep = (error) => (sessionStorage.errors = `${sessionStorage.errors ?? ""}${error}\\n`);
window.onerror = (message) => void keep(message);
window.onunhandledrejection = ({ reason }) => keep(reason);
"""


def soon(condition, what="it"):
    """The condition's first true value. A page that is changing may refuse a command."""
    deadline, error = time.monotonic() + PATIENCE, None
    while time.monotonic() < deadline:
        try:
            if value := condition():
                return value
        except WebDriverException as refusal:
            error = refusal
        time.sleep(0.05)
    raise AssertionError(f"{what} never came") from error


class Device:
    def __init__(self, driver, site, label):
        self.driver, self.site, self.label = driver, site, label

    def js(self, script, *args):
        return self.driver.execute_script(script, *args)

    def visits(self, address):
        self.driver.get(address if "://" in address else self.site + address)

    def is_live(self):
        soon(lambda: self.text("#connection") == "Live", "Live")
        self.js(_KEEP_ERRORS)

    def errors(self):
        return self.js("return sessionStorage.errors")

    def text(self, selector="body"):
        return self.js("return document.querySelector(arguments[0])?.textContent ?? ''", selector)

    def reads(self, words, selector="body"):
        soon(lambda: words in " ".join(self.text(selector).split()), f"“{words}”")

    def find(self, selector, name=""):
        return soon(lambda: self.js(_FIND, selector, name), f"{selector} called “{name}”")

    def field(self, name):
        return self.find("input, textarea", name)

    def value(self, name):
        return self.field(name).get_property("value")

    def taps(self, name, selector="button, a, summary, label"):
        def tap():
            control = self.js(_FIND, selector, name)
            if control:
                self.js("arguments[0].scrollIntoView({block: 'center'})", control)
                control.click()
            return control

        soon(tap, f"“{name}”")

    def style(self, selector, name, part=None):
        return self.js(
            "return getComputedStyle(arguments[0], arguments[2])[arguments[1]]",
            self.find(selector),
            name,
            part,
        )

    def pictured(self, moment):
        """Set SCREENSHOTS to a folder to keep these."""
        assert self.js("return document.documentElement.scrollWidth <= innerWidth")
        if folder := os.environ.get("SCREENSHOTS"):
            time.sleep(0.5)
            self.driver.save_screenshot(Path(folder, f"{self.label}-{moment}.png"))
