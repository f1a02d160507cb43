"""Firefox and WebKit as the system has them, driven by Selenium."""

import os
import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service as WebKitService

_HOW = "docs/browsers.md says how to install it."


def _program(what, *candidates):
    found = next((str(each) for each in candidates if each and Path(each).is_file()), None)
    return found or pytest.fail(f"{what} is missing. {_HOW}", pytrace=False)


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = _program(
        "Firefox", os.environ.get("FIREFOX"), *map(shutil.which, ("firefox-esr", "firefox"))
    )
    options.add_argument("-headless")
    options.set_preference("ui.prefersReducedMotion", 1)
    service = webdriver.FirefoxService(_program("geckodriver", shutil.which("geckodriver")))
    return webdriver.Firefox(options, service)


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = _program("MiniBrowser", *Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))
    options.add_argument("--automation")
    service = WebKitService(_program("WebKitWebDriver", shutil.which("WebKitWebDriver")))
    return webdriver.WebKitGTK(options, service)


ENGINES = {"firefox": firefox, "webkit": webkit}
