"""Compares sentence splitters on boundaries that the articles' own markup attests.

A paragraph that ends in a full stop ends a sentence. A full stop inside a cross-reference
("Fig. 2", "Lee et al. 2010") or an italic name ("E. coli") does not. Every splitter gets bare text.
"""

import re
import sys
import time
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from itertools import pairwise

from papers.reading import make_sentences
from papers.reading.encoding import decode
from papers.reading.runs import tidy
from papers.reading.xml_tree import Element, all_text, parse_xml
from tests.shared_data import SHARED

TARGET = 0.99
Splitter = Callable[[str], list[str]]
Case = tuple[str, int, bool]
"""A text, a place in it, and whether a sentence starts there."""

_NOT_PROSE = {"math", "fig", "table-wrap", "list", "display", "disp-formula", "boxed-text"}
_UNBROKEN = ("xref", "cross-ref", "cross-refs", "italic")


def splitters() -> Iterator[tuple[str, Splitter]]:
    yield "SciSumm", lambda text: [sentence.text for sentence in make_sentences(text)]
    if find_spec("sentencex"):
        import sentencex

        yield "sentencex", lambda text: list(sentencex.segment("en", text))
    if find_spec("syntok"):
        from syntok import segmenter

        yield (
            "syntok",
            lambda text: [
                text[sentence[0].offset : sentence[-1].offset + len(sentence[-1].value)]
                for paragraph in segmenter.analyze(text)
                for sentence in paragraph
            ],
        )


def cases(root: Element) -> Iterator[Case]:
    for section in root.iterfind(".//body//*"):
        paragraphs = [
            child
            for child in section
            if section.tag in ("sec", "section")
            and child.tag in ("p", "para")
            and not any(element.tag in _NOT_PROSE for element in child.iter())
        ]
        for before, after in pairwise(map(_text, paragraphs)):
            if before.endswith("."):
                yield f"{before} {after}", len(before) + 1, True
        for paragraph in paragraphs:
            yield from _inner_stops(paragraph)


def _inner_stops(paragraph: Element) -> Iterator[Case]:
    text = _text(paragraph)
    for span in dict.fromkeys(map(_text, paragraph.iter(*_UNBROKEN))):
        if len(span) < 40 and (stop := re.search(r"\. (?=\S)", span)) and span in text:
            yield text, text.index(span) + stop.end(), False


def _text(element: Element) -> str:
    return tidy(all_text(element))


def starts(text: str, split: Splitter) -> Iterator[int]:
    end = 0
    for sentence in map(str.strip, split(text)):
        start = text.index(sentence, end)
        end = start + len(sentence)
        yield start


def main() -> int:
    files = sorted((SHARED / "data/highlights").glob("*.xml"))[1::2]
    trials = [case for file in files for case in cases(parse_xml(decode(file.read_bytes())))]
    ends = sum(is_end for _, _, is_end in trials)
    print(f"{len(files)} articles: {ends} sentence ends, {len(trials) - ends} inner full stops")
    passed = True
    for name, split in splitters():
        right = {True: 0, False: 0}
        start = time.process_time()
        for text, place, is_end in trials:
            right[is_end] += (place in starts(text, split)) == is_end
        found, survived = right[True] / ends, right[False] / (len(trials) - ends)
        print(
            f"{name:10} ends found {found:.4f}, inner stops survived {survived:.4f} "
            f"(target {TARGET} each), {time.process_time() - start:.1f} s of CPU"
        )
        passed = passed and (name != "SciSumm" or min(found, survived) >= TARGET)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
