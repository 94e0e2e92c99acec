import os

import pytest
from playwright.sync_api import expect

from support.phones import CHROMIUM, chromium

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def system_browser():
    if CHROMIUM is None:
        stop = pytest.fail if os.environ.get("FIREFIGHT_NEEDS_BROWSER") else pytest.skip
        stop("The players' page is tested in Chromium, and none is on the PATH. Install it, or name one in $CHROMIUM.")
    with chromium() as browser:
        yield browser


@pytest.fixture
def browser(system_browser, home):
    yield system_browser
    errors = [error for device in system_browser.contexts for page in device.pages for error in page.errors]
    for device in system_browser.contexts:
        device.close()
    assert errors == []
    assert not (home / "bugs.log").exists(), (home / "bugs.log").read_text()
