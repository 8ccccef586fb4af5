"""axe on every page that the access tables list: wide and light, then narrow and dark."""

import pytest

from tests.access.test_every_route import TABLES, routes_in
from tests.browser.accessibility import assert_accessible

PREFERRED_VISITORS = ("owner", "admin", "annotator", "colleague")


def is_page(response):
    is_html = response.get("Content-Type", "").startswith("text/html")
    is_shown = response.status_code == 200 and "Content-Disposition" not in response
    return is_html and is_shown and b"<html" in response.content


@pytest.mark.parametrize("table", TABLES)
def test_pages_are_accessible(table, cast, client_of, page_of):
    tabs = {}
    for route in routes_in(table, cast):
        allowed = route.methods.get("get", ())
        visitor = next((name for name in PREFERRED_VISITORS if name in allowed), None)
        if not visitor or not is_page(client_of(getattr(cast, visitor)).get(route.path)):
            continue
        page = tabs[visitor] = tabs.get(visitor) or page_of(getattr(cast, visitor))
        page.goto(route.path)
        for width, scheme in ((1280, "light"), (375, "dark")):
            page.set_viewport_size({"width": width, "height": 800})
            page.emulate_media(color_scheme=scheme)
            assert_accessible(page)
    assert tabs


def test_the_api_reference_is_accessible_once_it_has_loaded(cast, page_of):
    page = page_of(cast.owner)
    page.goto("/api/docs/")
    page.get_by_text("/api/v1/papers/", exact=True).first.wait_for()
    assert_accessible(page)
