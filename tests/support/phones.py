"""The real program sharing a fight in a pseudo-terminal, and the system's Chromium as the players' phones."""

import os
import shutil
import sys
import threading
import time
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from firefight.saves.campaigns import seating
from support.terminal import Terminal

PHONE = {"viewport": {"width": 360, "height": 640}, "device_scale_factor": 2, "is_mobile": True, "has_touch": True}
SMALL_PHONE = {**PHONE, "viewport": {"width": 375, "height": 553}}
TV = {"viewport": {"width": 1920, "height": 1080}}
_NAMES = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, _NAMES)), None)
_OFFLINE = ("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic")


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)
        try:
            yield browser
        finally:
            browser.close()


class Gm(Terminal):
    """It is read all the while, as a real terminal is, so the program never waits on a full pipe."""

    def __init__(self, path, *flags, size=(80, 24)):
        super().__init__([sys.executable, "-m", "firefight.app", path, "--share", *flags], size)
        self.path, self.pressed = path, 0
        self._drawing = threading.Lock()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        self.wait_for("Sharing at")

    def _read(self):
        for _, data in self.chunks(None):
            with self._drawing:
                self.feed(data)

    def __exit__(self, *_):
        self.kill()
        super().__exit__()

    def kill(self):
        self.child.kill(9)
        self._reader.join()

    @property
    def text(self):
        with self._drawing:
            return super().text

    def settle(self, quiet=0.1):
        time.sleep(quiet)

    def press(self, keys):
        self.pressed += len(keys)
        self.send(keys)

    @property
    def links(self):
        return seating.links(self.path)


def opened(browser, url, device=PHONE):
    """On a device of its own. Whatever the page complains of, such as a breach of its policy, is in `errors`."""
    page = browser.new_context(**device).new_page()
    page.set_default_timeout(30_000)
    page.errors = []
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.on("console", lambda said: "Content Security" in said.text and page.errors.append(said.text))
    page.goto(url)
    return page


def joined(browser, gm, name, device=PHONE):
    page = opened(browser, gm.links["table"], device)
    page.get_by_role("button", name=name).tap()
    page.wait_for_selector(".sheet")
    return page


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


def asked(page, what):
    page.locator(".asked").get_by_role("heading", name=what).wait_for()


def roll(page, what, *faces):
    """Real dice, once they are asked for."""
    asked(page, what)
    ticket = page.locator(".asked").get_attribute("data-ticket")
    for face in faces:
        tap(page, str(face))
    tap(page, "Send")
    page.locator(f'[data-ticket="{ticket}"]').wait_for(state="detached")
