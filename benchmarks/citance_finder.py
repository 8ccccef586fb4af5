"""How well citing sentences are found. docs/results/citance-finder.md gives the method.

python -m benchmarks.citance_finder [--part tuning|unseen|both] [--errors]
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from rapidfuzz import fuzz

from citations.corpus import read_topic, topic_folders
from citations.finder import Cited, find_citances
from citations.finder.cited import letters
from citations.values import Topic
from papers.document import Document, Reference
from papers.errors import InputError
from papers.reading import read_file

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
PARTS = {"tuning": slice(0, None, 2), "unseen": slice(1, None, 2)}
RECALL_TARGET = 0.85
SAME_TEXT = 85
MIN_LETTERS = 20


@dataclass
class Tally:
    wanted: int = 0
    given: int = 0
    missed: list[str] = field(default_factory=list)
    extra: list[str] = field(default_factory=list)

    def add(self, name: str, gold: Sequence[str], found: Sequence[str]) -> None:
        self.wanted += len(gold)
        self.given += len(found)
        self.missed += [f"{name}: {text}" for text in gold if not _among(text, found)]
        self.extra += [f"{name}: {text}" for text in found if not _among(text, gold)]

    @property
    def recall(self) -> float:
        return 1 - len(self.missed) / self.wanted

    @property
    def precision(self) -> float:
        return 1 - len(self.extra) / max(self.given, 1)


def _among(text: str, others: Sequence[str]) -> bool:
    """By text, since sentence ids differ between files: one must nearly hold the other."""
    pairs = ((letters(text), letters(other)) for other in others)
    return any(
        min(map(len, pair)) >= MIN_LETTERS and fuzz.partial_ratio(*pair) >= SAME_TEXT
        for pair in pairs
    )


def _usual_name(topic: Topic) -> Cited:
    """These files name no authors, so the commonest full marker stands for what a user types."""
    for marker, _ in Counter(citance.marker for citance in topic.citances).most_common():
        with suppress(InputError):
            if (cited := Cited.of(topic.document, marker)).short_form:
                return cited
    return Cited.of(topic.document)


def annotated_citances(part: slice) -> Iterator[tuple[str, Tally]]:
    tally = Tally()
    for folder in topic_folders(DATA / "cl-scisumm" / "train")[part]:
        topic = read_topic(folder)
        cited = _usual_name(topic)
        for path in sorted((folder / "Citance_XML").glob("*.xml")):
            gold = {c.text for c in topic.citances if c.citing == path.stem}
            if gold:
                name = f"{topic.id} ({cited.short_form}) in {path.name}"
                tally.add(name, sorted(gold), _found(_read(path), cited))
    yield "CL-SciSumm citing papers", tally


def publishers_links(part: slice) -> Iterator[tuple[str, Tally]]:
    """An article's PDF is searched for each reference of its JATS, and of another article's."""
    tallies = {"numbered": Tally(), "author-year": Tally()}
    unrelated: list[Reference] = []
    for path in sorted((DATA / "pdf-pairs").glob("*.xml"))[part]:
        article, pdf = read_file(path), _read(path.with_suffix(".pdf"))
        markers = [s.text[m.start : m.end] for s in article.sentences for m in s.citations]
        is_numbered = 2 * sum(any(map(str.isalpha, marker)) for marker in markers) < len(markers)
        own = [r for r in article.references if r.title and r.surnames and r.year]
        for reference in own + unrelated:
            gold = [
                sentence.text
                for sentence in article.sentences
                if reference in own
                and any(reference.id in m.reference_ids for m in sentence.citations)
            ]
            cited = Cited(reference.title, reference.surnames, reference.year, reference.doi)
            tally = tallies["numbered" if is_numbered else "author-year"]
            tally.add(f"{path.stem}, {cited.short_form}", gold, _found(pdf, cited))
        unrelated = own
    yield from ((f"PDFs, {style}", tally) for style, tally in tallies.items() if tally.wanted)


def _read(path: Path) -> Document:
    try:
        return read_file(path)
    except InputError as error:
        print(f"{path.name} counts as missed: {error}", file=sys.stderr)
        return Document()


def _found(citing: Document, cited: Cited) -> list[str]:
    return [passage.text for passage in find_citances(citing, cited).passages]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", choices=[*PARTS, "both"], default="both")
    parser.add_argument("--errors", action="store_true", help="list each miss and each extra")
    options = parser.parse_args()
    recalls = []
    for part in PARTS if options.part == "both" else [options.part]:
        for name, tally in (*annotated_citances(PARTS[part]), *publishers_links(PARTS[part])):
            recalls.append(tally.recall)
            print(
                f"{part:7}{name:26} recall {tally.recall:.3f} of {tally.wanted:4} "
                f"(target {RECALL_TARGET})   precision {tally.precision:.3f} of {tally.given:4}"
            )
            if options.errors:
                print(*(f"  missed {line}" for line in tally.missed), sep="\n")
                print(*(f"  extra {line}" for line in tally.extra), sep="\n")
    return int(min(recalls) < RECALL_TARGET)


if __name__ == "__main__":
    sys.exit(main())
