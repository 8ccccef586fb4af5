"""Score a run by the shared task's rules, quirks included."""

import csv
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

from citations.corpus import citances as columns
from citations.scoring.overlap import Overlap
from citations.scoring.rouge import WIDEST_PAIR, rouge
from citations.values import SUMMARY_WORDS, Style
from papers.errors import InputError

_SENTENCE_TAG = re.compile(r"</?S\b[^<>]*>")
_FILLED_SENTENCE = re.compile(r"<S\b[^<>]*>[^<]")
_NEEDED = (columns.CITED, columns.CITING, columns.OFFSETS, columns.CITED_TEXT)
# Every byte is a Latin-1 character, and the measures look only at ASCII.
_ANY_BYTES = "latin-1"


@dataclass(frozen=True, slots=True)
class _Answer:
    ids: Sequence[str] = ()
    facets: Sequence[str] = ()


_Answers = dict[tuple[str, str], _Answer]


def score_run(gold: Path, run: Path, stop_words: Collection[str]) -> dict[str, Any]:
    """Tasks 1A, 1B and 2, with "warnings" for whatever the rules pass over in silence."""
    for folder in (gold, run):
        if not any((folder / task).is_dir() for task in ("Task1", "Task2")):
            raise InputError(f"{folder} has neither a Task1 nor a Task2 folder.")
    warnings: list[str] = []
    scores = _task_1(gold / "Task1", run / "Task1", warnings)
    scores |= _task_2(gold / "Task2", run / "Task2", stop_words, warnings)
    if not any(score["gold_files"] for score in scores.values()):
        raise InputError(f"{run} has no file for any paper in {gold}.")
    return scores | {"warnings": list(dict.fromkeys(warnings))}


def _task_1(gold: Path, run: Path, warnings: list[str]) -> dict[str, Any]:
    counts: dict[str, list[Overlap]] = defaultdict(list)
    for gold_file, run_file in _paired(sorted(gold.glob("*.csv")), run, warnings):
        for name, overlap in _compare(_read(gold_file, []), _read(run_file, warnings)).items():
            counts[name].append(overlap)
    return {
        name: {
            "gold_files": len(counts[name]),
            "micro": _micro(counts[name]),
            "macro": _macro(counts[name]),
        }
        for name in ("1A", "1B", "1B_unconditional")
    }


def _compare(gold: _Answers, run: _Answers) -> dict[str, Overlap]:
    sentences = facets_where_hit = facets = Overlap()
    for key in {*gold, *run}:
        wanted, given = gold.get(key, _Answer()), run.get(key, _Answer())
        these_sentences = _list_overlap(wanted.ids, given.ids)
        these_facets = _list_overlap(wanted.facets, given.facets)
        excused = key in gold and not these_sentences.shared
        sentences += these_sentences
        facets += these_facets
        facets_where_hit += Overlap(wanted=these_facets.wanted) if excused else these_facets
    return {"1A": sentences, "1B": facets_where_hit, "1B_unconditional": facets}


def _list_overlap(wanted: Sequence[str], given: Sequence[str]) -> Overlap:
    """A repeated item counts each time, on either side."""
    found = [item for item in wanted if item in given]
    extra = [item for item in given if item not in wanted]
    return Overlap(len(found), len(found) + len(extra), len(wanted))


def _read(path: Path, warnings: list[str]) -> _Answers:
    answers: _Answers = {}
    for number, row in _whole_rows(path, warnings):
        if row[columns.CITED_TEXT] == "NA":
            continue
        key = (row[columns.CITED].replace(".xml", ""), row[columns.CITING].replace(".xml", ""))
        if _FILLED_SENTENCE.search(row[columns.CITED_TEXT]):
            facets = row.get(columns.FACETS, "").lower()
            named = [name.replace(" ", "_") for name in _listed(facets)] if facets else []
            answers[key] = _Answer(_listed(row[columns.OFFSETS]), named)
        else:
            answers.setdefault(key, _Answer())
            warnings.append(f"{path.name}, row {number}: with no <S> element, it is no answer.")
    return answers


def _whole_rows(path: Path, warnings: list[str]) -> Iterator[tuple[int, dict[str, str]]]:
    # Not the tolerant table reader: a row that the official script cannot read must not count.
    with path.open(encoding=_ANY_BYTES, newline="") as file:
        try:
            header, *rows = [cells for cells in csv.reader(file) if cells] or [[]]
        except csv.Error as error:
            raise InputError(f"{path} is not a CSV file: {error}.") from error
    if missing := [name for name in _NEEDED if name not in header]:
        raise InputError(f"{path} has no column “{missing[0]}”.")
    for number, cells in enumerate(rows, 2):
        if len(cells) == len(header):
            yield number, dict(zip(header, cells, strict=True))
        else:
            warnings.append(f"{path.name}, row {number}: its cells do not match the header.")


def _listed(cell: str) -> list[str]:
    inner = re.sub(r"\A\[|\]\Z", "", cell)
    return [re.sub(r"\A['\"]|['\"]\Z", "", item.strip()) for item in inner.split(",")]


def _task_2(
    gold: Path, run: Path, stop_words: Collection[str], warnings: list[str]
) -> dict[str, Any]:
    texts: dict[str, list[tuple[str, str]]] = {style: [] for style in sorted(Style)}
    for style, pairs in texts.items():
        for gold_file, run_file in _paired(sorted(gold.glob(f"*.{style}*")), run, warnings):
            summary = run_file.read_bytes()
            if len(summary.split()) > SUMMARY_WORDS:
                warnings.append(f"{run_file.name} has more than {SUMMARY_WORDS} words.")
            pairs.append((gold_file.read_text(_ANY_BYTES), summary.decode(_ANY_BYTES)))
    texts["community_untagged"] = [
        (_SENTENCE_TAG.sub(" ", reference), summary)
        for reference, summary in texts[Style.COMMUNITY]
    ]
    return {
        f"2_{name}": {"gold_files": len(pairs)}
        | {
            measure: _micro([rouge(*pair, measure, stop_words) for pair in pairs])
            for measure in WIDEST_PAIR
        }
        for name, pairs in sorted(texts.items())
    }


def _paired(gold_files: list[Path], run: Path, warnings: list[str]) -> Iterator[tuple[Path, Path]]:
    """Each gold file, named for its paper and perhaps its annotator, with the run's file."""
    run_files = [path for path in sorted(run.glob("[!.]*")) if path.is_file()]
    for gold_file in gold_files:
        fitting = [p for p in run_files if re.match(rf"{re.escape(p.stem)}[_.]", gold_file.name)]
        if fitting:
            yield gold_file, max(fitting, key=lambda path: len(path.stem))
        elif not gold_file.name.startswith("."):
            warnings.append(f"{run.name} has nothing for {gold_file.name}, which was skipped.")


def _micro(counts: Sequence[Overlap]) -> dict[str, float]:
    total = sum(counts, Overlap())
    return {"p": total.precision, "r": total.recall, "f1": total.f1}


def _macro(counts: Sequence[Overlap]) -> dict[str, float]:
    """F1 of the mean precision and the mean recall."""
    precision = fmean([each.precision for each in counts] or [0])
    recall = fmean([each.recall for each in counts] or [0])
    f1 = 2 * precision * recall / (precision + recall) if precision else 0.0
    return {"p": precision, "r": recall, "f1": f1}
