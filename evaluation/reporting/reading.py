"""Read a long or wide table of ratings."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from evaluation.reporting.columns import COLUMNS, name_in_heading
from evaluation.reporting.dataset import ROUGE_METRICS, Dataset, RatedPaper, UnitKey
from evaluation.reporting.wording import count, listed
from evaluation.stats import Rating, Scale
from evaluation.stats.ratings import MAX_SCALE_POINTS
from papers.errors import InputError
from papers.tables import Row, Table, heading_key, read_table

DEFAULT_TITLE = "Agreement report"
_UNNAMED = {"system": "summaries", "dimension": "score"}
_MISSING = {"", "na", "n/a", "#n/a", "n.a.", "<na>", "nan", "null", "none", "-", "–", "—", "."}
_NO = _MISSING | {"0", "0.0", "false", "no"}
_BASELINE_NAMES = {"author", "authors", "authorhighlights", "gold", "reference", "human"}
_MOST = {"system": 100, "dimension": 50, "rater": 20_000}


def read_ratings(
    data: bytes, title: str = DEFAULT_TITLE, scale: Scale | None = None, baseline: str | None = None
) -> Dataset:
    """Raises `InputError`. What had to be assumed or skipped is in the dataset's notes."""
    table = read_table(data, COLUMNS)
    notes: list[str] = []
    scale = scale or _declared_scale(table)
    found = _without_repeats(_scores(table, scale, notes), notes)
    if not found:
        raise InputError("The table holds no scores.")
    ratings = [rating for _, rating in found]
    _check_names(ratings, notes)
    return Dataset(
        title=title,
        scale=scale or _assumed_scale(found, notes),
        ratings=ratings,
        baseline=_baseline(table, found, baseline),
        notes=notes,
        **_details(table, found),
    )


Found = list[tuple[Row, Rating]]


@lru_cache(maxsize=4096)
def _number(text: str) -> float | None:
    text = unicodedata.normalize("NFKC", text).replace("−", "-")
    is_number = re.fullmatch(r"[+-]?(\d{1,9}([.,]\d*)?|[.,]\d+)([eE][+-]?\d\d?)?", text)
    return float(text.replace(",", ".")) if is_number else None


def _score(row: Row, text: str, scale: Scale | None, column: str = "") -> int:
    number = _number(text)
    if number is not None and number.is_integer() and (scale is None or number in scale):
        return int(number)
    what = f"the score “{text[:40]}”" + (f" under “{column}”" if column else "")
    if number is None:
        raise row.error(f"{what} is not a number. Leave a missing score blank, or write NA.")
    if not number.is_integer():
        raise row.error(f"{what} is not a whole number, so it is off the scale.")
    raise row.error(f"{what} is off the scale, which runs from {scale}.")


def _declared_scale(table: Table) -> Scale | None:
    ends = {(row["scale_min"], row["scale_max"]): row for row in reversed(table.rows)}
    scales = {
        Scale(_score(row, low, None, "scale_min"), _score(row, high, None, "scale_max"))
        for (low, high), row in ends.items()
        if low and high
    }
    if len(scales) > 1:
        raise InputError("The rows declare different scales. Give each scale its own file.")
    return scales.pop() if scales else None


def _score_columns(table: Table, notes: list[str]) -> tuple[str | None, list[tuple[int, str]]]:
    """What a wide table's headings name, and the position and name of each column of scores."""
    has_score = table.positions["score"]
    if has_score is not None and table.has("rater"):
        return None, [(has_score, "")]
    if has_score is not None or (table.has("rater") and table.has("dimension")):
        raise _lacks(table, "score" if table.has("rater") else "rater")
    across = "dimension" if table.has("rater") else "rater"
    columns, skipped = [], []
    for at, heading in table.other_columns:
        name = name_in_heading(heading)
        if name and any(_number(row.cells[at].strip()) is not None for row in table.rows):
            columns.append((at, _clean(name)))
        else:
            skipped.append(heading)
    if not columns:
        raise _lacks(table, "score")
    note = f"Read as a wide table, with a column for each {across}"
    note += f": {listed([name for _, name in columns])}." if across == "dimension" else "."
    notes.append(note + (f" Not read as scores: {listed(skipped)}." if skipped else ""))
    return across, columns


def _lacks(table: Table, column: str) -> InputError:
    return InputError(
        f"The table has no column “{column}”. A long table needs item, rater and score; a wide "
        "one needs a column of numbers for each rater or each dimension. "
        f"Its header reads: {listed([heading for heading in table.headings if heading], 12)}."
    )


def _scores(table: Table, scale: Scale | None, notes: list[str]) -> Iterator[tuple[Row, Rating]]:
    across, columns = _score_columns(table, notes)
    fields = ("item", "system", "rater", "dimension")
    absent = {f: name for f, name in _UNNAMED.items() if not any(row[f] for row in table.rows)}
    for row in table.rows:
        names = {field: absent.get(field) or _clean(row[field]) for field in fields}
        for at, heading in columns:
            if (text := row.cells[at].strip()).casefold() in _MISSING:
                continue
            if across:
                names[across] = heading
            for field in fields:
                if not names[field]:
                    raise row.error(f"it has a score and no {field}.")
            score = _score(row, text, scale, heading)
            yield row, Rating(**names, score=score, comment=row["comment"])


@lru_cache(maxsize=65_536)
def _clean(name: str) -> str:
    """Without the differences that no one can see."""
    name = " ".join(re.sub("[\u200b\u2060\ufeff]", "", name).split())
    return unicodedata.normalize("NFC", name)


def _without_repeats(found: Iterable[tuple[Row, Rating]], notes: list[str]) -> Found:
    kept: dict[tuple[str, ...], tuple[Row, Rating]] = {}
    repeats = 0
    for entry in found:
        row, rating = entry
        first_row, first = earlier = kept.setdefault(rating[:4], entry)
        repeats += earlier is not entry
        if first.score != rating.score:
            hint = "" if row["system"] else " If they are different summaries, add a system column."
            raise row.error(
                f"rater “{rating.rater}” gives item “{rating.item}” a {rating.score} on "
                f"“{rating.dimension}”, but a {first.score} in row {first_row.number}.{hint}"
            )
    if repeats:
        notes.append(f"Left out {count(repeats, 'exact repeat')} of an earlier rating.")
    return list(kept.values())


def _check_names(ratings: list[Rating], notes: list[str]) -> None:
    for field, most in _MOST.items():
        names = {getattr(rating, field) for rating in ratings}
        if len(names) > most:
            raise InputError(f"The table has {len(names):,} {field}s; a report takes {most:,}.")
        if len({name.casefold() for name in names}) < len(names):
            notes.append(f"Some {field}s’ names differ only in case. They count as different.")
    if all(re.fullmatch(r"slot\d+", rating.rater) for rating in ratings):
        notes.append(
            "The raters are named as slots, so they may be positions in a list and not people. "
            "If so, ignore the two-way ICCs and the figures for single raters and for pairs."
        )


def _assumed_scale(found: Found, notes: list[str]) -> Scale:
    rows = {rating.score: row for row, rating in reversed(found)}
    low, high = min(rows), max(rows)
    if high - low >= MAX_SCALE_POINTS:
        raise InputError(
            f"The scores run from {low} (row {rows[low].number}) to {high} (row "
            f"{rows[high].number}), and a scale has at most {MAX_SCALE_POINTS} points."
        )
    note = (
        f"No scale was given, so it is taken to be {low} to {high}, the lowest and highest scores "
        "seen. Gwet’s AC1 and AC2 change if the real scale is wider."
    )
    if len(rows) <= high - low:
        note += f" Only {len(rows)} of its {high - low + 1} points occur: check for a typing slip."
    notes.append(note)
    return Scale(low, high)


def _baseline(table: Table, found: Found, chosen: str | None) -> str | None:
    systems = sorted({rating.system for _, rating in found})
    if chosen:
        if _clean(chosen) not in systems:
            raise InputError(f"No system is named “{chosen}”. The table has {listed(systems)}.")
        return _clean(chosen)
    if table.has("baseline"):
        marked = {rating.system for row, rating in found if _flag(row["baseline"])}
    else:
        marked = {system for system in systems if heading_key(system) in _BASELINE_NAMES}
    return marked.pop() if len(marked) == 1 else None


def _flag(text: str) -> str:
    return "" if text.casefold() in _NO else text


def _details(table: Table, found: Found) -> dict[str, Any]:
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
        if _flag(text):
            trained_on[system].append(item)
    rouge: dict[UnitKey, dict[str, float]] = defaultdict(dict)
    for metric in ROUGE_METRICS:
        for key, text in collect(metric, "item", "system").items():
            if (value := _number(text)) is not None:
                rouge[key][metric] = value
    flags = {
        column: {
            rater: text
            for (rater,), text in collect(column, "rater", one_value=True).items()
            if _flag(text)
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
