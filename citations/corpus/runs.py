"""Write runs, and the gold that they are scored against, as the shared task lays them out."""

import csv
import shutil
from collections.abc import Sequence
from pathlib import Path

from citations.corpus import citances as columns
from citations.corpus.gold import answer_fields
from citations.corpus.topics import summary_files
from citations.values import Answer, Topic
from papers.tables.formulas import guard


def write_answers(topic: Topic, answers: Sequence[Answer], run: Path) -> None:
    _write_table(topic, answers, _inside(run / "Task1") / f"{topic.id}.csv")


def write_summary(topic_id: str, lines: Sequence[str], run: Path) -> None:
    text = "".join(f"{line}\n" for line in lines)
    (_inside(run / "Task2") / f"{topic_id}.txt").write_text(text, encoding="utf-8")


def write_gold(topic: Topic, folder: Path, gold: Path) -> None:
    """Lay out a topic as the scorer's gold. Summaries come from its folder, with their tags."""
    answers = [record.answer for record in topic.records]
    if any(answers):
        _write_table(topic, answers, _inside(gold / "Task1") / f"{topic.id}_gold.csv")
    for style, path in summary_files(folder).items():
        shutil.copyfile(path, _inside(gold / "Task2") / f"{topic.id}_gold.{style}.txt")


def _inside(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _write_table(topic: Topic, answers: Sequence[Answer | None], path: Path) -> None:
    texts = {sentence.id: sentence.text for sentence in topic.document.sentences}
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, columns.RUN_COLUMNS, extrasaction="ignore")
        writer.writeheader()
        for count, (record, answer) in enumerate(zip(topic.records, answers, strict=True), 1):
            citance = record.citance
            row = {
                columns.NUMBER: str(count),
                columns.CITED: topic.id,
                columns.CITING: citance.citing or f"unnamed-{count}",
                columns.MARKER: citance.marker,
                columns.TEXT: citance.text,
                columns.CLEAN_TEXT: citance.text,
                **record.fields,
            }
            guarded = {name: guard(value) for name, value in row.items()}
            writer.writerow(guarded | answer_fields(answer, texts))
