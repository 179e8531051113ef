"""A real browser. `make test-all` installs Chromium on Debian."""

import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def chromium():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        pytest.skip("needs Chromium on PATH")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def window(chromium):
    """Opens a page that fails the test if it asks for anything beyond loopback. Such a request is not sent."""
    contexts, outside = [], []

    def refuse(route):
        outside.append(route.request.url)
        route.abort()

    def window(**options):
        contexts.append(context := chromium.new_context(**options))
        context.set_default_timeout(60_000)
        context.route(lambda address: urlsplit(address).hostname not in ("127.0.0.1", "localhost"), refuse)
        return context.new_page()

    yield window
    for context in contexts:
        context.close()
    assert outside == []
