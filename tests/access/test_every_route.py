from importlib import import_module
from pathlib import Path

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve, reverse

from tests.access.table import EVERYONE

TABLES = sorted(path.stem for path in Path(__file__).parent.glob("routes_*.py"))


def routes_in(table, cast):
    return import_module(f"tests.access.{table}").routes(cast)


def route_names(resolver, prefix=""):
    for entry in resolver.url_patterns:
        if not isinstance(entry, URLResolver):
            yield f"{prefix}{entry.name}"
        elif entry.namespace != "admin":  # Django's admin guards all of its own routes at one door.
            yield from route_names(
                entry, f"{prefix}{entry.namespace}:" if entry.namespace else prefix
            )


def api_methods(route):
    view = resolve(route.path).func
    if actions := getattr(view, "actions", None):
        return set(actions) - {"head"}
    return {method.lower() for method in view.cls().allowed_methods} - {"head", "options"}


def test_the_tables_list_every_route_and_api_method(cast):
    routes = [route for table in TABLES for route in routes_in(table, cast)]

    assert set(route_names(get_resolver())) - {route.name for route in routes} == set()
    tried = {(route.name, method) for route in routes for method in route.methods}
    api_routes = [route for route in routes if route.name.startswith("api:")]
    assert {(r.name, method) for r in api_routes for method in api_methods(r)} - tried == set()


def is_refusal(response):
    sent_to_sign_in = response.get("Location", "").startswith(reverse("accounts:sign_in") + "?next")
    return sent_to_sign_in or response.status_code in (401, 403, 404)


def send(client, method, route):
    if method != "get" and route.name.startswith("api:"):
        view = resolve(route.path).func
        parsers = view.initkwargs.get("parser_classes", view.cls.parser_classes)
        if any(parser.media_type == "application/json" for parser in parsers):
            return getattr(client, method)(route.path, route.data, "application/json")
    return getattr(client, method)(route.path, route.data)


@pytest.mark.parametrize("table", TABLES)
def test_each_route_admits_only_who_it_should(table, cast, client_of):
    wrong = []
    for route in routes_in(table, cast):
        for method, allowed in route.methods.items():
            for person in sorted(EVERYONE):
                with transaction.atomic():
                    client = Client() if person == "stranger" else client_of(getattr(cast, person))
                    response = send(client, method, route)
                    transaction.set_rollback(True)
                broken = response.status_code == 405 or response.status_code >= 500
                if broken or is_refusal(response) == (person in allowed):
                    wrong.append(f"{person} {method} {route.name}: {response.status_code}")
    assert wrong == []
