"""MobileGym's steps, resets and memory, through its page API and with no sleep after a gesture."""

import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.timing import summary, timed
from tests import chromium

APPS = ("settings", "notes")
ROUNDS = 8
PAGES = 4


def _load(page: Page, url: str) -> None:
    page.goto(url, wait_until="domcontentloaded")
    page.wait_for_function("() => window.__SIM__?.getState && window.__SIM_FS__ && window.__OS__?.openApp")
    page.evaluate("(apps) => __SIM__.waitForData(apps)", APPS)


def _reset(page: Page, url: str) -> None:
    page.evaluate("() => __SIM__.resetState()")
    _load(page, url)


def _step(page: Page, gesture: str) -> None:
    page.evaluate(f"() => {{ {gesture} }}")
    page.screenshot(type="jpeg", quality=80)


def _phone(browser: Browser, url: str) -> Page:
    size = {"width": 360, "height": 800}
    page = browser.new_page(viewport=size, device_scale_factor=3, is_mobile=True, has_touch=True)
    _load(page, url)
    _step(page, "")
    return page


def _megabytes(browser: Browser) -> float:
    """Proportional set size, over all of the browser's processes."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    reports = (Path(f"/proc/{each['id']}/smaps_rollup").read_text() for each in processes)
    return sum(int(report.split("Pss:")[1].split()[0]) for report in reports) * 1024 / 1e6


def figures(url: str) -> Iterator[tuple[str, str]]:
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright, "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
        page, steps, resets = _phone(browser, url), [], []
        for number in range(ROUNDS):
            resets.append(timed(lambda: _reset(page, url)))
            page.evaluate("(app) => __OS__.openApp(app)", APPS[number % len(APPS)])
            time.sleep(0.5)
            for gesture in (f"__SIM_INPUT__.tap(180, {y})" if y else "__SIM_INPUT__.back()" for y in (300, 0, 450, 0)):
                steps.append(timed(lambda gesture=gesture: _step(page, gesture)))
        yield "Steps a second", f"{1000 * len(steps) / sum(steps):.1f}"
        yield "Reset", summary(resets)
        before = _megabytes(browser)
        for _ in range(PAGES):
            _phone(browser, url)
        yield "Memory for each further phone", f"{(_megabytes(browser) - before) / PAGES:.0f} MB"
