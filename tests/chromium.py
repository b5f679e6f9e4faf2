"""Finding a Chromium for the page tests. As a script it prints the path, or exits 1."""

import os
import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def find(playwright):
    installed = (os.environ.get("OPENMOBILE_BROWSER"), *map(shutil.which, NAMES), MAC_CHROME)
    return next(
        (path for path in (*installed, playwright.chromium.executable_path) if path and Path(path).exists()), None
    )


def launch(playwright, *flags):
    return playwright.chromium.launch(executable_path=find(playwright), args=[*QUIET, *flags])


if __name__ == "__main__":
    with sync_playwright() as started:
        browser = find(started)
    print(browser)
    sys.exit(browser is None)
