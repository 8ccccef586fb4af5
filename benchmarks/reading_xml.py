"""Reads the 400 articles with author highlights: bullets, leaks, speed and scaling."""

import copy
import csv
import statistics
import sys
import time
import tracemalloc
from collections.abc import Callable
from itertools import pairwise

from lxml import etree

from papers.document import Document
from papers.errors import InputError
from papers.reading import read_bytes, read_guarded
from papers.reading.encoding import decode
from papers.reading.xml_tree import parse_xml
from tests.shared_data import SHARED

FOLDER = SHARED / "data/highlights"
CHARACTERS_A_PAGE = 4000


def leaks(paper: Document) -> bool:
    """Prose may repeat a highlight, but only a leaked list gives all of them back to back."""
    text = _letters(" ".join(sentence.text for sentence in paper.sentences))
    pairs = [_letters(a + b) for a, b in pairwise(paper.author_highlights)]
    return bool(pairs) and all(pair in text for pair in pairs)


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.lower()))


def lengthened_xml(data: bytes, times: int) -> bytes:
    root = parse_xml(decode(data))
    for part in (root.find(".//body"), root.find(".//ref-list")):
        assert part is not None
        part.extend([copy.deepcopy(child) for _ in range(times - 1) for child in part])
    return etree.tostring(root)


def lengthened_text(data: bytes, times: int) -> bytes:
    sections = read_bytes(data).sections * times
    paragraphs = (f"{s.heading}\n{' '.join(x.text for x in s.sentences)}" for s in sections)
    return "\n".join(paragraphs).encode()


def cost(data: bytes) -> tuple[float, int]:
    """The least processor time of five readings, and the peak of Python's memory."""
    seconds = min(timed(lambda: read_bytes(data), time.process_time) for _ in range(5))
    tracemalloc.start()
    read_bytes(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak


def timed(work: Callable[[], object], clock: Callable[[], float]) -> float:
    start = clock()
    work()
    return clock() - start


def main() -> int:
    with (FOLDER / "manifest.tsv").open(encoding="utf-8") as manifest:
        rows = list(csv.DictReader(manifest, delimiter="\t", quoting=csv.QUOTE_NONE))
    papers, agreed = [], 0
    start = time.process_time()
    for row in rows:
        try:
            papers.append(read_bytes((FOLDER / row["file"]).read_bytes()))
        except InputError as error:
            print(f"  {row['file']}: {error}")
            continue
        found = len(papers[-1].author_highlights)
        agreed += found == int(row["n_highlights"])
        if found != int(row["n_highlights"]):
            print(f"  {row['file']}: {found} bullets, the manifest has {row['n_highlights']}")
    seconds = time.process_time() - start
    pages = sum(len(s.text) for paper in papers for s in paper.sentences) / CHARACTERS_A_PAGE
    markers = [marker for paper in papers for s in paper.sentences for marker in s.citations]
    linked = sum(bool(marker.reference_ids) for marker in markers) / len(markers)

    files = [(FOLDER / row["file"]).read_bytes() for row in rows[::20]]
    read_guarded(files[0])
    guarded = [timed(lambda data=data: read_guarded(data), time.perf_counter) for data in files]
    print(f"{1000 * seconds / len(rows):.0f} ms of CPU a file; {linked:.1%} of markers linked")
    print(f"{1000 * statistics.median(guarded):.0f} ms of wall time through a warm guard (median)")

    at_least = {
        "files read": (len(papers), len(rows)),
        "share with the manifest's bullets": (agreed / len(rows), 0.97),
        f"pages of {CHARACTERS_A_PAGE} characters a CPU second": (pages / seconds, 25),
    }
    at_most: dict[str, tuple[float, float]] = {"leaked lists": (sum(map(leaks, papers)), 0)}
    for name, lengthened in (("XML", lengthened_xml), ("text", lengthened_text)):
        usual, long = (cost(lengthened(files[0], times)) for times in (1, 10))
        at_most[f"{name} ten times as long, times the CPU"] = (long[0] / usual[0], 13)
        at_most[f"{name} ten times as long, times the memory"] = (long[1] / usual[1], 13)
    for figures, bound in ((at_least, "least"), (at_most, "most")):
        for name, (value, target) in figures.items():
            print(f"{name}: {value:.4g} (target: at {bound} {target})")
    met = [value >= target for value, target in at_least.values()]
    return 0 if all(met + [value <= target for value, target in at_most.values()]) else 1


if __name__ == "__main__":
    sys.exit(main())
