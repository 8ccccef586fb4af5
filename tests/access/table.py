"""How each app lists its routes for test_every_route.py, in tests/access/routes_<app>.py."""

from dataclasses import dataclass, field

from django.urls import reverse

ADMIN = frozenset({"admin"})
OWNER = ADMIN | {"owner"}
READERS = OWNER | {"colleague"}
RESEARCHERS = READERS | {"outsider"}
SIGNED_IN = RESEARCHERS | {"annotator"}
EVERYONE = SIGNED_IN | {"stranger"}


@dataclass
class Route:
    """A URL name, who may use it with each method (all others must be refused), and its arguments.

    An allowed request may be answered with 400: the table is about access, not validity.
    """

    name: str
    methods: dict
    args: list = field(default_factory=list)
    data: dict = field(default_factory=dict)

    @property
    def path(self):
        return reverse(self.name, args=self.args)
