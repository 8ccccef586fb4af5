"""ASJC codes for journals, as article files carry none.

journals.tsv is model-labelled: it is not Scopus's list, and covers only about 160 journals.
"""

import csv
import re
from functools import cache
from pathlib import Path


def codes_for_journal(name: str) -> tuple[str, ...]:
    """The journal's codes, its main subject first; none for a journal that is not listed."""
    return _table().get(_key(name), ())


def _key(name: str) -> str:
    """The name without a catalogue's additions: "The Memo (Vienna) : M" is "memo"."""
    return re.sub(r"^the |\(.*?\)| : .*|\band\b|[^a-z]", "", name.lower())


@cache
def _table() -> dict[str, tuple[str, ...]]:
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t")
        return {_key(row["journal"]): tuple(row["model_labelled_asjc"].split()) for row in rows}
