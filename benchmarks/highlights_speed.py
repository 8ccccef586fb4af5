"""The speed of summarising, labelling and training, and training's memory. About two minutes."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import pypdfium2
from rouge_score.rouge_scorer import RougeScorer

from papers.document import Document
from papers.extract import Options
from papers.nlp.rouge import stem
from papers.nlp.vectors import load_vectors
from papers.reading import read_file
from summarizer.highlights.catalogue import SHIPPED
from summarizer.highlights.systems import load_system
from summarizer.learning.corpus import Corpus
from summarizer.learning.labels import greedy_labels
from summarizer.learning.presets import PAPER
from summarizer.learning.training import STAND_IN_VECTORS
from summarizer.tagger.examples import Vocabulary
from summarizer.tagger.training import Examples, Trainer
from tests.shared_data import SHARED

DATA = SHARED / "data"


def labels_by_rouge_score(
    sentences: Sequence[str], highlights: Sequence[str], count: int
) -> list[int]:
    """Greedy labels made the plain way, to check ours against."""
    scorer, chosen = RougeScorer(["rougeL"], use_stemmer=True), list[int]()

    def score(added: int) -> float:
        summary = " ".join(sentences[position] for position in sorted([*chosen, added]))
        return scorer.score(" ".join(highlights), summary)["rougeL"].fmeasure

    for _ in range(min(count, len(sentences))):
        chosen.append(max((n for n in range(len(sentences)) if n not in chosen), key=score))
    return chosen


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """Seconds by the clock, and of processor time."""
    wall, processor = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - wall, time.process_time() - processor


def latency(name: str, what: str, paths: list[Path], target: float) -> bool:
    system = load_system(name)

    def summarise(path: Path) -> None:
        stem.cache_clear()  # A warm worker has its code loaded, but has not met this paper.
        system(read_file(path), Options())

    summarise(paths[0])
    seconds = np.array([timed(partial(summarise, path)) for path in paths])
    (wall, processor), slowest = np.median(seconds, axis=0), seconds[:, 0].max()
    print(
        f"{name}, {len(paths)} {what}: median {wall:.2f} s (processor {processor:.2f} s), "
        f"slowest {slowest:.2f} s (target {target} s for the median)"
    )
    return bool(wall <= target)


def labelling(documents: list[Document]) -> bool:
    tasks = [([s.text for s in each.body], each.author_highlights, 10) for each in documents]
    ours: list[list[int]] = []
    theirs: list[list[int]] = []
    stem.cache_clear()
    _, fast = timed(lambda: ours.extend(greedy_labels(*task) for task in tasks))
    _, slow = timed(lambda: theirs.extend(labels_by_rouge_score(*task) for task in tasks))
    print(
        f"labels of {len(tasks)} papers: {'identical to' if ours == theirs else 'NOT'} "
        f"rouge-score's, {slow / fast:.0f} times faster (target 30)"
    )
    return ours == theirs and slow / fast >= 30


def training(corpus: Corpus) -> bool:
    vectors = load_vectors(STAND_IN_VECTORS)
    examples = Examples(corpus, PAPER, Vocabulary(vectors.words))
    for paper in corpus.papers:
        examples.prepare(paper)
    trainer = Trainer(examples, PAPER, vectors)
    wall, processor = len(corpus.papers) / np.array(
        timed(lambda: list(trainer.epoch(corpus.papers)))
    )
    print(
        f"CNN training: {wall:.0f} papers a second, {processor:.0f} by processor time (target 20)"
    )
    return bool(wall >= 20)


def peak_megabytes(documents: list[Document], copies: int, folder: Path) -> float:
    """Of a whole `scisumm train`, on copies of the documents under different titles."""
    folder.mkdir()
    for number, document in enumerate(documents * copies):
        bullets = "\n".join(f"• {each}" for each in document.author_highlights)
        parts = [f"Copy {number} of {document.title}", "Highlights", bullets, "Results"]
        parts += [each.text for each in document.body]
        (folder / f"{number}.txt").write_text("\n\n".join(parts), encoding="utf-8")
    command = [sys.executable, "-m", "scisumm_site", "train", str(folder), "--preset=paper"]
    with subprocess.Popen(
        [*command, "--epochs=1", f"--out={folder}.safetensors"],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    ) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("Training failed.")
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def memory(documents: list[Document], scratch: Path) -> bool:
    small, large = (peak_megabytes(documents, n, scratch / f"copies{n}") for n in (5, 50))
    print(
        f"peak memory: {small:.0f} MB for {5 * len(documents)} papers, {large:.0f} MB for ten "
        "times as many (target: no growth, taken as 10% at most)"
    )
    return large <= 1.1 * small


def main() -> int:
    articles = sorted((DATA / "highlights").glob("*.xml"))[::10]
    pdfs = sorted((DATA / "pdf-pairs").glob("*.pdf"))
    pdfs = [path for path in pdfs if 10 <= len(pypdfium2.PdfDocument(path)) <= 14]
    documents = list(map(read_file, articles[::2]))
    with tempfile.TemporaryDirectory() as scratch:
        # First, because a child's peak starts at the size of this process.
        met = [memory(documents, Path(scratch))]
        for name in SHIPPED:
            met.append(latency(name, "XML files", articles, 0.5))
            met.append(latency(name, "PDFs of 10 to 14 pages", pdfs, 1.5))
        met.append(labelling(documents[:3]))
        met.append(training(Corpus(DATA / "highlights", Path(scratch) / "work")))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
