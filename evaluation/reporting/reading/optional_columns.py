"""What a table of ratings may say about its papers, summaries and raters."""

from collections import defaultdict
from typing import Any

from evaluation.reporting.dataset import ROUGE_METRICS, RatedPaper, UnitKey
from evaluation.reporting.reading.cells import as_flag, as_number
from evaluation.stats import Rating
from papers.tables import Row, Table

Found = list[tuple[Row, Rating]]
"""Each rating, with the row that it came from."""


def details(table: Table, found: Found) -> dict[str, Any]:
    """The dataset's fields that the optional columns fill."""

    def collect(column: str, *owner: str, one_value: bool = False) -> dict[Any, str]:
        values: dict[Any, str] = {}
        for row, rating in found if table.has(column) else ():
            if text := row[column]:
                key = tuple(getattr(rating, field) for field in owner)
                if values.setdefault(key, text) != text and one_value:
                    raise row.error(
                        f"“{column}” is “{text}” here and “{values[key]}” in an earlier row of "
                        f"the same {' and '.join(owner)}."
                    )
        return values

    titles, references = collect("title", "item"), collect("reference", "item")
    disciplines = collect("discipline", "item", one_value=True)
    trained_on = defaultdict(list)
    for (item, system), text in collect("trained_on", "item", "system").items():
        if as_flag(text):
            trained_on[system].append(item)
    rouge: dict[UnitKey, dict[str, float]] = defaultdict(dict)
    for metric in ROUGE_METRICS:
        for key, text in collect(metric, "item", "system").items():
            if (value := as_number(text)) is not None:
                rouge[key][metric] = value
    flags = {
        column: {
            rater: text
            for (rater,), text in collect(column, "rater", one_value=True).items()
            if as_flag(text)
        }
        for column in ("excluded", "unblinded")
    }
    _refuse_partial_exclusion(found, flags["excluded"])
    return flags | {
        "papers": {
            key[0]: RatedPaper(*(v.get(key, "") for v in (titles, disciplines, references)))
            for key in titles | disciplines | references
        },
        "summaries": collect("summary", "item", "system"),
        "rouge": dict(rouge),
        "trained_on": dict(trained_on),
    }


def _refuse_partial_exclusion(found: Found, excluded: dict[str, str]) -> None:
    for row, rating in found if excluded else ():
        if rating.rater in excluded and not row["excluded"]:
            raise row.error(
                f"rater “{rating.rater}” is excluded in other rows. Mark all of a rater’s rows, "
                "or delete the rows to leave out."
            )
