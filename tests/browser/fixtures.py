"""Chromium, driven by Playwright."""

import os
from unittest import mock

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.requirements import require_program

PATIENCE_MS = 30_000


@pytest.fixture(scope="module")
def browser():
    chromium = require_program("chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=PATIENCE_MS)
    # Playwright runs an event loop in this thread, which Django mistakes for async code.
    with mock.patch.dict(os.environ, DJANGO_ALLOW_ASYNC_UNSAFE="1"), sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=["--disable-quic"])
        yield browser
        browser.close()


@pytest.fixture
def open_page(browser):
    """Opens a page in a fresh profile. A script error or a blocked resource fails the test."""
    contexts, faults = [], []

    def note_policy_violation(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_(base_url, **options):
        context = browser.new_context(base_url=base_url, **options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", note_policy_violation)
        contexts.append(context)
        return context.new_page()

    yield open_
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page_of(live_server, open_page, client_of):
    """Opens a page on the test's own database, signed in as `user` if one is given."""

    def open_as(user=None, **options):
        page = open_page(live_server.url, **options)
        if user:
            session = client_of(user).cookies["sessionid"].value
            page.context.add_cookies(
                [{"name": "sessionid", "value": session, "url": live_server.url}]
            )
        return page

    return open_as
