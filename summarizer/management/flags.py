"""The flags that `train` and `experiment` share."""

from argparse import ArgumentParser, BooleanOptionalAction
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

from papers.progress import Progress
from summarizer.learning.corpus import Corpus
from summarizer.learning.hyperparameters import Settings

_PREFIX = "setting_"
_SKIPS_SHOWN = 10


def add_training_flags(
    parser: ArgumentParser, kinds: Iterable[type[Settings]], without: Container[str] = ()
) -> None:
    parser.add_argument("folder", type=Path, help="papers with author highlights, in any format")
    parser.add_argument(
        "--vectors",
        type=Path,
        metavar="FILE",
        help="a GloVe or word2vec file for the tagger (default: the shipped stand-in)",
    )
    group = parser.add_argument_group("settings", "Each overrides the preset's value.")
    offered = {
        each.name: each for kind in kinds for each in fields(kind) if each.name not in without
    }
    for name, each in offered.items():
        how: dict[str, Any] = {"type": type(each.default), "metavar": "N"}
        if isinstance(each.default, bool):
            how = {"action": BooleanOptionalAction}
        elif each.metadata["choices"]:
            how = {"choices": each.metadata["choices"]}
        flag = "--" + name.replace("_", "-")
        group.add_argument(flag, dest=_PREFIX + name, help=each.metadata["about"], **how)


def changed_settings(options: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name.removeprefix(_PREFIX): value
        for name, value in options.items()
        if name.startswith(_PREFIX) and value is not None
    }


def open_corpus(
    folder: Path, work: Path, progress: Progress, report: Callable[[str], None]
) -> Corpus:
    """Read the folder, and tell `report` about the files that are left out."""
    corpus = Corpus(folder, work, progress)
    for name, reason in list(corpus.skipped.items())[:_SKIPS_SHOWN]:
        report(f"Left out {name}: {reason}")
    if len(corpus.skipped) > _SKIPS_SHOWN:
        report(f"Left out {len(corpus.skipped) - _SKIPS_SHOWN} more.")
    return corpus
