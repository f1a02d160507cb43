"""Finds a Chromium for the browser tests. Run as a module, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

# The headless shell draws the same pages with far less work than the whole browser.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_MAC = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def find(playwright):
    candidates = (
        os.environ.get("CHROMIUM"),
        *map(shutil.which, _NAMES),
        _MAC,
        playwright.chromium.executable_path,
    )
    return next((path for path in candidates if path and Path(path).is_file()), None)


def launch(playwright, *flags):
    return playwright.chromium.launch(executable_path=find(playwright), args=[*_QUIET, *flags])


def install():
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-q"])
        if subprocess.run(["apt-get", "install", "-y", "-q", "chromium-headless-shell"]).returncode == 0:
            return
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"])


if __name__ == "__main__":
    with sync_playwright() as started:
        if not find(started):
            install()
        if not find(started):
            sys.exit(
                "The browser tests need Chromium, and installing it failed. Install it with your package "
                "manager (sudo apt-get install chromium), or set CHROMIUM to the path of Chrome or Chromium."
            )
