"""Queries that are compiled once, for the few that run whenever a rating is saved.

Django builds a query's SQL afresh at each use, which takes many times longer than the database
takes to answer these, and PostgreSQL would plan each afresh too. They are still written as
querysets, with a `Hole` for each value.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from itertools import count
from typing import Any, Generic, TypeVar
from weakref import WeakSet

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BigIntegerField, Expression, Field, Model, QuerySet

M = TypeVar("M", bound=Model)

_statement_numbers = count(1)


class Hole(Expression):
    """Stands for a value that is given by name when the query is run. An integer by default."""

    def __init__(self, name: str, field: "Field[Any, Any] | None" = None) -> None:
        super().__init__(output_field=field or BigIntegerField())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class Rows:
    """A `values_list` query. Call it with a value for each of its holes."""

    def __init__(self, queryset: QuerySet[Any, Any], *, keep_plan: bool = True) -> None:
        self._queryset, self._keep_plan = queryset, keep_plan
        self._name = f"scisumm_{next(_statement_numbers)}"
        self._prepared_on: WeakSet[Any] = WeakSet()

    @cached_property
    def _compiled(self) -> tuple[str, Sequence[Any], Callable[[Any], Iterable[Any]]]:
        compiler = self._queryset.query.clone().get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        return sql, parameters, lambda rows: compiler.apply_converters(rows, converters)

    def __call__(self, **values: Any) -> list[Any]:
        sql, parameters, convert = self._compiled
        connection = connections[DEFAULT_DB_ALIAS]
        # The cursor first: opening it may replace a lost connection, and its prepared queries.
        with connection.cursor() as cursor:
            if self._keep_plan and connection.vendor == "postgresql":
                sql, parameters = self._prepared(connection)
            filled = [
                each.output_field.get_db_prep_value(values[each.name], connection)
                if isinstance(each, Hole)
                else each
                for each in parameters
            ]
            cursor.execute(sql, filled)
            return list(convert(cursor.fetchall()))

    def _prepared(self, connection: Any) -> tuple[str, list[Hole]]:
        """SQL that runs the query by name. Its constants stay in it, for partial indexes' sake."""
        sql, parameters, _ = self._compiled
        holes = [each for each in parameters if isinstance(each, Hole)]
        if connection.connection not in self._prepared_on:
            numbers = count(1)
            places = tuple(f"${next(numbers)}" if isinstance(p, Hole) else "%s" for p in parameters)
            constants = [each for each in parameters if not isinstance(each, Hole)]
            with connection.wrap_database_errors, connection.connection.cursor() as cursor:
                cursor.execute(f"PREPARE {self._name} AS {sql % places}", constants)
            self._prepared_on.add(connection.connection)
        return f"EXECUTE {self._name} ({', '.join(['%s'] * len(holes))})", holes


class Instance(Generic[M]):
    """A query for one object or None, loaded together with a chain of its foreign keys."""

    def __init__(self, queryset: QuerySet[M], *chain: str, defer: Collection[str] = ()) -> None:
        models: list[Any] = [queryset.model]
        for name in chain:
            models.append(models[-1]._meta.get_field(name).related_model)
        self._chain = chain
        self._parts = [
            (model, [f.attname for f in model._meta.concrete_fields if f.name not in defer])
            for model in models
        ]
        columns = [
            "__".join([*chain[:depth], name])
            for depth, (_, names) in enumerate(self._parts)
            for name in names
        ]
        self._rows = Rows(queryset.order_by().values_list(*columns))

    def __call__(self, **values: Any) -> M | None:
        rows = self._rows(**values)
        if not rows:
            return None
        cells = iter(rows[0])
        objects = [
            model.from_db(DEFAULT_DB_ALIAS, names, [next(cells) for _ in names])
            for model, names in self._parts
        ]
        for holder, name, related in zip(objects, self._chain, objects[1:], strict=False):
            setattr(holder, name, related)
        return objects[0]


def update(model: type[Model], pk: int, **changes: Any) -> None:
    """Set columns of one row to plain values."""
    connection, meta = connections[DEFAULT_DB_ALIAS], model._meta
    quote = connection.ops.quote_name
    fields: list[Any] = [meta.get_field(name) for name in changes]
    settings = ", ".join(f"{quote(field.column)} = %s" for field in fields)
    values = [
        f.get_db_prep_save(v, connection) for f, v in zip(fields, changes.values(), strict=True)
    ]
    with connection.cursor() as cursor:
        cursor.execute(f"UPDATE {quote(meta.db_table)} SET {settings} WHERE id = %s", [*values, pk])


def insert(objects: Sequence[Model]) -> None:
    """Add rows of one model. The objects are not given their ids."""
    connection, meta = connections[DEFAULT_DB_ALIAS], objects[0]._meta
    quote = connection.ops.quote_name
    fields: list[Any] = [field for field in meta.concrete_fields if not field.primary_key]
    columns = ", ".join(quote(field.column) for field in fields)
    rows = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * len(objects))
    values = [
        field.get_db_prep_save(field.pre_save(each, add=True), connection)
        for each in objects
        for field in fields
    ]
    with connection.cursor() as cursor:
        cursor.execute(f"INSERT INTO {quote(meta.db_table)} ({columns}) VALUES {rows}", values)
