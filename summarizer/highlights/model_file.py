"""A trained model is one safetensors file, with its card as JSON in the header.

Opening one runs no code. Released format versions must stay readable.
"""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, fields
from functools import cached_property
from pathlib import Path
from typing import Any, get_origin

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import load_file, save

from papers.errors import InputError
from papers.version import VERSION
from summarizer.highlights.files import replacing

FORMAT_VERSION = 1
SUFFIX = ".safetensors"
_SHORTEST_TELLING_TITLE = 20

Arrays = dict[str, np.ndarray]


def identities(doi: str, title: str) -> set[str]:
    """Two papers that share one of these are the same paper."""
    letters = re.sub(r"\W", "", title.casefold())
    long_enough = len(letters) >= _SHORTEST_TELLING_TITLE
    return {doi.strip().casefold(), letters if long_enough else ""} - {""}


@dataclass(frozen=True)
class Card:
    kind: str
    version: str
    """A digest of the weights."""
    settings: dict[str, Any]
    papers: list[dict[str, str]]
    """The DOI and title of every paper used for training or validation."""
    training: dict[str, Any] = field(default_factory=dict)
    """What happened in training, for people to read."""
    note: str = ""
    """Shown with every summary: a stand-in that the model rests on."""
    scisumm: str = VERSION

    def trained_on(self, doi: str, title: str) -> bool:
        return not self._identities.isdisjoint(identities(doi, title))

    @cached_property
    def _identities(self) -> set[str]:
        return {each for paper in self.papers for each in identities(paper["doi"], paper["title"])}


def digest(arrays: Mapping[str, np.ndarray]) -> str:
    hashed = hashlib.sha256()
    for name in sorted(arrays):
        hashed.update(np.ascontiguousarray(arrays[name]).data)
    return hashed.hexdigest()[:10]


def write_model(path: Path, card: Card, arrays: Arrays) -> None:
    """Write the model, and beside it a copy of its card for people to read."""
    stored = {"format_version": FORMAT_VERSION, **asdict(card)}
    contiguous = {name: np.ascontiguousarray(array) for name, array in arrays.items()}
    with replacing(path) as partial:
        partial.write_bytes(save(contiguous, {"card": json.dumps(stored)}))
    path.with_suffix(".card.json").write_text(json.dumps(stored, indent=1) + "\n")


def read_card(path: Path) -> Card:
    try:
        with safe_open(path, "numpy") as file:
            stored = json.loads((file.metadata() or {})["card"])
        if stored["format_version"] > FORMAT_VERSION:
            raise InputError("This model was trained by a newer SciSumm. Upgrade to use it.")
        card = Card(**{each.name: stored[each.name] for each in fields(Card)})
        _check_types(card)
    except (SafetensorError, KeyError, TypeError, ValueError, RecursionError) as error:
        raise InputError(
            f"This is not a model. Use the {SUFFIX} file that the train command writes."
        ) from error
    return card


def read_arrays(path: Path) -> Arrays:
    try:
        arrays = load_file(path)
    except (SafetensorError, TypeError, AttributeError) as error:  # Types that NumPy lacks.
        raise damaged("its weights cannot be read") from error
    if not all(np.isfinite(array).all() for array in arrays.values()):
        raise damaged("some weights are not numbers")
    return arrays


def damaged(cause: str) -> InputError:
    return InputError(f"This model is damaged: {cause}.")


def pack_words(words: Iterable[str]) -> np.ndarray:
    return np.frombuffer("\n".join(words).encode(), dtype=np.uint8)


def unpack_words(array: np.ndarray) -> list[str]:
    return array.tobytes().decode(errors="replace").split("\n") if array.size else []


def _check_types(card: Card) -> None:
    for each in fields(card):
        expected: Any = get_origin(each.type) or each.type
        if not isinstance(getattr(card, each.name), expected):
            raise TypeError(each.name)
    if not all(isinstance(paper[key], str) for paper in card.papers for key in ("doi", "title")):
        raise TypeError("papers")
    if not re.fullmatch(r"[0-9a-f]{1,40}", card.version) or not card.note.isprintable():
        raise ValueError("version or note")
