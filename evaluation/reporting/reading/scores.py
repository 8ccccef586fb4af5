"""Read a long or wide table of ratings."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator

from evaluation.reporting.dataset import Dataset
from evaluation.reporting.reading.cells import MISSING, as_flag, as_name, as_number
from evaluation.reporting.reading.columns import COLUMNS, name_in_heading
from evaluation.reporting.reading.optional_columns import Found, details
from evaluation.reporting.wording import count, listed
from evaluation.stats import Rating, Scale
from evaluation.stats.ratings import MAX_SCALE_POINTS
from papers.errors import InputError
from papers.tables import Row, Table, heading_key, read_table

DEFAULT_TITLE = "Agreement report"
_UNNAMED = {"system": "summaries", "dimension": "score"}
_BASELINE_NAMES = {"author", "authors", "authorhighlights", "gold", "reference", "human"}
_NAMES = ("item", "system", "rater", "dimension")
_RAW_ANSWERS = {"turn", "kind", "standing", "skip_reason"}
_MOST_SCORES = 1_000_000


def read_ratings(
    data: bytes, title: str = DEFAULT_TITLE, scale: Scale | None = None, baseline: str | None = None
) -> Dataset:
    """Raises `InputError`. What had to be assumed or skipped is in the dataset's notes."""
    table = read_table(data, COLUMNS)
    if _RAW_ANSWERS.issubset(table.headings):
        raise InputError(
            "These are a study's raw answers, with practice, checks and ratings that do not count. "
            "Use its report's ratings.csv."
        )
    notes: list[str] = []
    scale = scale or _declared_scale(table)
    found = _without_repeats(_scores(table, scale, notes), notes)
    if not found:
        raise InputError("The table holds no scores.")
    ratings = [rating for _, rating in found]
    _check_names(ratings, notes)
    dataset = Dataset(
        title=title,
        scale=scale or _assumed_scale(found, notes),
        ratings=ratings,
        baseline=_baseline(table, found, baseline),
        notes=notes,
        **details(table, found),
    )
    _check_size(dataset)
    return dataset


def _score(row: Row, text: str, scale: Scale | None, column: str = "") -> int:
    number = as_number(text)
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
        if name and any(as_number(row.cells[at].strip()) is not None for row in table.rows):
            columns.append((at, as_name(name)))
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
    absent = {f: name for f, name in _UNNAMED.items() if not any(row[f] for row in table.rows)}
    for row in table.rows:
        names = {field: absent.get(field) or as_name(row[field]) for field in _NAMES}
        for at, heading in columns:
            if (text := row.cells[at].strip()).casefold() in MISSING:
                continue
            if across:
                names[across] = heading
            for field in _NAMES:
                if not names[field]:
                    raise row.error(f"it has a score and no {field}.")
            score = _score(row, text, scale, heading)
            yield row, Rating(**names, score=score, comment=row["comment"])


def _without_repeats(found: Iterable[tuple[Row, Rating]], notes: list[str]) -> Found:
    kept: dict[tuple[str, ...], tuple[Row, Rating]] = {}
    repeats = 0
    for entry in found:
        row, rating = entry
        first_row, first = earlier = kept.setdefault(rating[:4], entry)
        repeats += earlier is not entry
        if len(kept) > _MOST_SCORES:
            raise InputError(f"The table has more than {_MOST_SCORES:,} scores.")
        if first.score != rating.score:
            hint = "" if row["system"] else " If they are different summaries, add a system column."
            hint = hint if row["rater"] else " If they are by different people, add a rater column."
            raise row.error(
                f"rater “{rating.rater}” gives item “{rating.item}” a {rating.score} on "
                f"“{rating.dimension}”, but a {first.score} in row {first_row.number}.{hint}"
            )
    if repeats:
        notes.append(f"Left out {count(repeats, 'exact repeat')} of an earlier rating.")
    return list(kept.values())


def _check_size(dataset: Dataset) -> None:
    systems, dimensions = {r.system for r in dataset.ratings}, dataset.ordered_dimensions()
    for noun, number, most in (
        ("dimension", len(dimensions), 50),
        ("system", len(systems), 100),
        ("comparison", len(dimensions) * math.comb(len(systems), 2), 25_000),
        ("discipline", len({paper.discipline for paper in dataset.papers.values()}), 200),
    ):
        if number > most:
            raise InputError(f"The table makes {count(number, noun)}; a report takes {most:,}.")


def _check_names(ratings: list[Rating], notes: list[str]) -> None:
    for field in _NAMES:
        spellings = defaultdict(list)
        for name in sorted({getattr(rating, field) for rating in ratings}):
            plain = re.sub(r"\.0*$", "", unicodedata.normalize("NFKC", name).casefold())
            spellings[plain].append(f"“{name}”")
        if alike := next((names for names in spellings.values() if len(names) > 1), None):
            example = "" if field == "rater" else f", such as {listed(alike)}"
            notes.append(f"Some {field}s’ names look alike{example}. They count as different.")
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
        if as_name(chosen) not in systems:
            raise InputError(f"No system is named “{chosen}”. The table has {listed(systems)}.")
        return as_name(chosen)
    if table.has("baseline"):
        marked = {rating.system for row, rating in found if as_flag(row["baseline"])}
    else:
        marked = {system for system in systems if heading_key(system) in _BASELINE_NAMES}
    return marked.pop() if len(marked) == 1 else None
