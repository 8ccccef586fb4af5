"""Each subcommand, as a function from paths and names to a result that JSON can hold."""

import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from citations.corpus.runs import write_answers, write_gold, write_summary
from citations.corpus.topics import read_topic, topic_folders
from citations.scoring.official import score_run
from citations.systems import link_citances, summarize
from citations.systems.models import Models
from citations.values import Answer, Style, Topic
from papers.errors import InputError
from papers.progress import Progress
from papers.reading.encoding import decode

Result = dict[str, Any]
Warn = Callable[[str], None]

NO_STOP_WORDS = (
    "These ROUGE figures are not the official ones, which leave out the SMART stop words. "
    "Give that list with --stop-words FILE."
)


@dataclass(frozen=True, slots=True)
class Systems:
    matcher: str
    classifier: str
    summarizer: str
    style: Style
    models: Models


def run(corpus: Path, out: Path, systems: Systems, progress: Progress) -> Iterator[Result]:
    """A record for each topic; one that cannot be read has an "error", and the rest go on."""
    folders = topic_folders(corpus)
    out.mkdir(parents=True, exist_ok=True)
    for at, folder in enumerate(folders):

        def report(message: str, share: float | None, done: int = at) -> None:
            shown = message if message.startswith("Downloading") else "Linking and summarising"
            progress(shown, done / len(folders))

        try:
            yield {"file": str(folder), **_run_topic(read_topic(folder), out, systems, report)}
        except (InputError, OSError) as error:
            yield {"file": str(folder), "error": str(error)}


def _run_topic(topic: Topic, out: Path, systems: Systems, progress: Progress) -> Result:
    paper, citances, models = topic.document, topic.citances, systems.models
    linking = link_citances(
        paper,
        citances,
        systems.matcher,
        classifier=systems.classifier,
        models=models,
        progress=progress,
    )
    summary = summarize(
        paper, citances, systems.style, summarizer=systems.summarizer, models=models
    )
    write_answers(topic, [Answer(link.sentence_ids, link.facets) for link in linking.links], out)
    write_summary(topic.id, [pick.text for pick in summary.picks], out)
    return {
        "topic": topic.id,
        "citances": len(citances),
        "matcher": linking.matcher,
        "summarizer": summary.system,
        "version": linking.version,
        "words": sum(len(pick.text.split()) for pick in summary.picks),
        "notes": [note for note in (linking.note, summary.note) if note],
        "warnings": list(topic.problems),
    }


def score(gold: Path, run_folder: Path, stop_words: Path | None, warn: Warn) -> Result:
    """`gold` is laid out like a run, or is an annotated corpus."""
    words = read_stop_words(stop_words, warn)
    if (gold / "Task1").is_dir() or (gold / "Task2").is_dir():
        scores = score_run(gold, run_folder, words)
    else:
        with laid_out_as_gold(read_corpora([gold], warn)) as folder:
            scores = score_run(folder, run_folder, words)
    for warning in scores["warnings"]:
        warn(warning)
    return scores | {"official_rouge": bool(words)}


def train(
    corpora: Sequence[Path],
    out: Path,
    *,
    background: Path | None,
    wordnet: Path,
    warn: Warn,
    progress: Progress,
) -> Result:
    from citations.training import build

    topics = list(read_corpora(corpora, warn).values())
    build.check_answered(topics)
    out.mkdir(parents=True, exist_ok=True)
    if background:
        progress("Reading the background corpus", None)
        papers = read_corpora([background], warn, skip_unreadable=True)
        build.build_background(list(papers.values()), wordnet, out, progress)
    for note in build.build_supervised(topics, Models(out), out, progress):
        warn(note)
    return {
        "folder": str(out),
        "papers": len(topics),
        "citances": sum(bool(record.answer) for topic in topics for record in topic.records),
        "version": Models(out).version,
    }


def validate(
    corpora: Sequence[Path], stop_words: Path | None, models: Models, warn: Warn, progress: Progress
) -> Result:
    from citations.training import build, figures, validation

    words = read_stop_words(stop_words, warn)
    topics = read_corpora(corpora, warn)
    build.check_answered(list(topics.values()), validation.FEWEST_PAPERS)
    examples = build.measure(list(topics.values()), models, progress)
    results = validation.predict_held_out(examples, progress)
    progress("Scoring", None)
    with laid_out_as_gold(topics) as gold:
        return figures.report(results, gold, words) | {"official_rouge": bool(words)}


def compare(corpora: Sequence[Path], models: Models, warn: Warn, progress: Progress) -> Result:
    from citations.training.comparison import compare_classifiers
    from citations.training.examples import Example

    examples = [Example(topic, models, None) for topic in read_corpora(corpora, warn).values()]
    return {"classifiers": compare_classifiers(examples, progress)}


def read_corpora(
    corpora: Sequence[Path], warn: Warn, *, skip_unreadable: bool = False
) -> dict[Path, Topic]:
    topics = {}
    for folder in (folder for corpus in corpora for folder in topic_folders(corpus)):
        try:
            topics[folder] = read_topic(folder)
        except InputError as error:
            if not skip_unreadable:
                raise
            warn(f"{error} The topic was left out.")
            continue
        for problem in topics[folder].problems:
            warn(problem)
    for name, count in Counter(topic.id for topic in topics.values()).items():
        if count > 1:
            raise InputError(f"{count} topics are called {name}. Rename or remove one.")
    return topics


def read_stop_words(path: Path | None, warn: Warn) -> frozenset[str]:
    if not path:
        warn(NO_STOP_WORDS)
        return frozenset()
    if words := frozenset(decode(path.read_bytes()).lower().split()):
        return words
    raise InputError(f"{path} holds no stop words.")


@contextmanager
def laid_out_as_gold(topics: dict[Path, Topic]) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as name:
        for folder, topic in topics.items():
            write_gold(topic, folder, Path(name))
        if not any(Path(name).iterdir()):
            raise InputError("The corpus has no answers or summaries to score against.")
        yield Path(name)
