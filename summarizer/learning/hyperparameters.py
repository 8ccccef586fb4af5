"""Settings as checked dataclasses, so that flags, model cards and code share one definition."""

from collections.abc import Mapping
from dataclasses import Field, dataclass, field, fields, replace
from typing import Any, Self

from papers.errors import InputError


def setting(
    default: Any, about: str, *, choices: tuple[str, ...] = (), low: float = 1, high: float = 4096
) -> Any:
    """A field with its help text, and the choices of a string or the range of a number."""
    limits = {"about": about, "choices": choices, "low": low, "high": high}
    return field(default=default, metadata=limits)


@dataclass(frozen=True)
class Settings:
    seed: int = setting(0, "seed of every random choice", low=0, high=2**31)

    def __post_init__(self) -> None:
        for each in fields(self):
            _check(each, getattr(self, each.name))

    def changed(self, changes: Mapping[str, Any]) -> Self:
        if unknown := sorted(changes.keys() - {each.name for each in fields(self)}):
            raise InputError(f"This kind of model has no setting {', '.join(unknown)}.")
        return replace(self, **changes)


def _check(definition: Field[Any], value: Any) -> None:
    limits = definition.metadata
    kind: type = type(definition.default)
    if kind is bool:
        valid, expected = isinstance(value, bool), "true or false"
    elif kind is str:
        valid, expected = value in limits["choices"], f"one of {', '.join(limits['choices'])}"
    else:
        valid = type(value) in (int, kind) and limits["low"] <= value <= limits["high"]
        expected = f"a {'whole ' * (kind is int)}number from {limits['low']} to {limits['high']}"
    if not valid:
        raise InputError(f"The setting {definition.name} must be {expected}, not {value!r}.")
