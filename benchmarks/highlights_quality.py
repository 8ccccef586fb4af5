"""ROUGE-L F1 at four sentences, by five-fold cross-validation on the papers of kind "highlights".

Takes about ten minutes on one core. With --work, finished folds are kept for the next run.
"""

import argparse
import json
import random
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np

from papers.document import Document
from papers.errors import InputError
from papers.extract import Extract, Options
from summarizer.highlights.candidates import list_candidates, make_extract
from summarizer.highlights.catalogue import DEFAULT
from summarizer.highlights.readability import stands_alone
from summarizer.highlights.scoring import randomisation_test, rouge_of
from summarizer.highlights.systems import Summariser, load_system, open_model
from summarizer.learning.corpus import FOLDS, Corpus, fingerprint
from summarizer.learning.labels import greedy_labels
from summarizer.learning.presets import PRESETS
from summarizer.learning.training import train
from tests.shared_data import SHARED

TARGETS = (24.5, 26.5)
TRAINED = ("quick", "tagger", "ranker")
NAMES = ("random", "lead", "textrank", "abstract", *TRAINED, "oracle")


def choosing(choose: Callable[[list[str], Document], list[int]]) -> Summariser:
    def system(document: Document, options: Options) -> Extract:
        candidates = list_candidates(document, body_only=options.body_only)
        chosen = choose([each.sentence.text for each in candidates], document)
        return make_extract("", "", candidates, np.zeros(len(candidates)), chosen)

    return system


def system_for(name: str, corpus: Corpus, fold: int) -> Summariser:
    if name in TRAINED:
        return open_model(name, *train(corpus, corpus.outside(fold), PRESETS[name]))
    if name == "oracle":
        return choosing(lambda texts, paper: greedy_labels(texts, paper.author_highlights, 4))
    if name == "random":
        draw = random.Random(fold)
        return choosing(lambda texts, _: draw.sample(range(len(texts)), min(4, len(texts))))
    return load_system(name)


def measure(system: Summariser, document: Document, *, body_only: bool) -> tuple[float, float]:
    """ROUGE, and the percentage of picks that fail the readability rules."""
    try:
        extract = system(document, Options(body_only=body_only))
    except InputError:
        return 0, 0
    chosen = {pick.sentence_id for pick in extract.picks}
    flawed = [not stands_alone(each) for each in document.sentences if each.id in chosen]
    return rouge_of(extract, document), 100 * float(np.mean(flawed))


def fold_results(name: str, corpus: Corpus, fold: int) -> np.ndarray:
    """Papers by (body only, abstract allowed) by the two measures."""
    path = corpus.work / f"{name}-{fingerprint(PRESETS.get(name), fold, corpus.papers)}.json"
    if not path.exists():
        system = system_for(name, corpus, fold)
        results = [
            [measure(system, document, body_only=body_only) for body_only in (True, False)]
            for document in map(corpus.document, corpus.scored(fold))
        ]
        path.write_text(json.dumps(results))
    return np.array(json.loads(path.read_text()))


def report(corpus: Corpus, names: list[str]) -> bool:
    scores = {}
    print(f"{'':10}{'body only':>14}{'with abstract':>16}{'flawed picks':>14}   by fold")
    for name in names:
        folds = [fold_results(name, corpus, fold) for fold in range(FOLDS)]
        scores[name], flawed = np.concatenate(folds).transpose(2, 1, 0)
        cells = [
            f"{each.mean():.2f} ± {1.96 * each.std(ddof=1) / len(each) ** 0.5:.1f}"
            if each.any()
            else "-"
            for each in scores[name]
        ]
        by_fold = " ".join("{:.1f}/{:.1f}".format(*fold[:, :, 0].mean(axis=0)) for fold in folds)
        print(
            f"{name:10}{cells[0]:>14}{cells[1]:>16}{flawed[1].mean():13.0f}%   {by_fold}",
            flush=True,
        )
    ours = scores[DEFAULT]
    print(
        f"{'target':10}{TARGETS[0]:14}{TARGETS[1]:16}\n{ours.shape[1]} papers; ± is a 95% interval."
    )
    for name, mode in (("quick", 0), ("tagger", 0), ("abstract", 1)):
        if name in scores:
            print(f"against {name}: p = {randomisation_test(ours[mode], scores[name][mode])}")
    return bool((ours.mean(axis=1) >= TARGETS).all())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, help="empty it after changing any code")
    parser.add_argument("--default-only", action="store_true", help="skip the other systems")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        corpus = Corpus(SHARED / "data" / "highlights", options.work or Path(scratch))
        return 0 if report(corpus, [DEFAULT] if options.default_only else list(NAMES)) else 1


if __name__ == "__main__":
    sys.exit(main())
