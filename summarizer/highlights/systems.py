"""Every highlights system by name, and any model file as a system. No Django is needed.

>>> load_system("ranker")(read_file(path), Options())  # doctest: +SKIP
"""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from papers.document import Document, Sentence
from papers.errors import InputError
from papers.extract import Extract, Options
from summarizer.highlights.catalogue import BUILT_IN, DEFAULT, NAMES, SHIPPED
from summarizer.highlights.model_file import Arrays, Card, damaged, read_arrays, read_card

__all__ = ["Summariser", "load_model", "load_system", "open_model"]

Summariser = Callable[[Document, Options], Extract]

_TRIAL_TEXTS = (
    "Street trees cool the pavement in summer.",
    "Dense crowns give more cooling than height.",
)
_TRIAL = Document(
    abstract=tuple(Sentence(number, text, text) for number, text in enumerate(_TRIAL_TEXTS))
)


def load_system(name: str = DEFAULT) -> Summariser:
    """The system with this name, or the model at this path."""
    if name in SHIPPED:
        return load_model(SHIPPED[name], name)
    if name in BUILT_IN:
        from summarizer.highlights import baselines  # The web process needs only the names.

        return getattr(baselines, name)
    if (path := Path(name)).is_file():
        # A file called "tagger" must not pass for the shipped system.
        return load_model(path, path.name if path.stem in NAMES else path.stem)
    raise InputError(
        f"There is no system {name!r}. Choose from {', '.join(NAMES)}, or give a model's path."
    )


def load_model(path: Path, name: str) -> Summariser:
    return _load_model(path, name, path.stat().st_mtime_ns)


@lru_cache(maxsize=4)
def _load_model(path: Path, name: str, changed: int) -> Summariser:
    return open_model(name, read_card(path), read_arrays(path))


def open_model(name: str, card: Card, arrays: Arrays) -> Summariser:
    """The model as a system, which has been tried on a tiny paper."""
    model: Summariser
    if card.kind == "ranker":
        from summarizer.ranker.model import Ranker

        model = Ranker(name, card, arrays)
    elif card.kind == "tagger":
        from summarizer.tagger.model import Tagger

        model = Tagger(name, card, arrays)
    else:
        raise damaged(f"its kind, {card.kind[:40]!r}, is unknown")
    try:
        model(_TRIAL, Options(sentences=1))
    except (IndexError, TypeError, ValueError, RuntimeError) as error:
        raise damaged("its weights do not fit together") from error
    return model
