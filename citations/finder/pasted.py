"""Split text that a person pasted into citances."""

import re

from citations.corpus.markup import one_line
from citations.finder.cited import Cited
from citations.finder.mentions import author_year_mentions
from citations.values import Citance

_LONGEST_JOINED = 10_000
_BULLET = re.compile(r"^(?:[-–•*▪►]|\d{1,3}[.)]) ")
_FULL_STOP = re.compile(r"(?<!\bal)(?<!\be\.g)(?<!\bi\.e)[.!?。][\"”’)\]]*$")


def split_pasted(text: str, cited: Cited) -> list[Citance]:
    """One citance a line, or "citing paper<TAB>text". Lines wrapped by a PDF are joined."""
    pairs = [pair for block in re.split(r"\n\s*\n", text) for pair in _unwrapped(block)]
    return [Citance(text, citing, _marker(text, cited)) for citing, text in pairs]


def _unwrapped(block: str) -> list[tuple[str, str]]:
    lines = [line for line in block.splitlines() if one_line(line)]
    is_punctuated = any(_FULL_STOP.search(line.rstrip()[-20:]) for line in lines)
    pairs: list[tuple[str, str]] = []
    for line in lines:
        *labels, text = sorted(map(one_line, line.strip().split("\t")), key=len)
        starts_item = labels or _BULLET.match(text)
        if pairs and is_punctuated and not starts_item and _runs_on(pairs[-1][1], text):
            citing, start = pairs.pop()
            pairs.append((citing, f"{start}{'' if start.endswith('-') else ' '}{text}"))
        else:
            citing = ", ".join(name for name in labels if name and not _BULLET.match(f"{name} "))
            pairs.append((citing, _BULLET.sub("", text)))
    return pairs


def _runs_on(line: str, following: str) -> bool:
    ends_in_citation = line.endswith((")", "]")) and following[:1].isupper()
    return len(line) < _LONGEST_JOINED and not (_FULL_STOP.search(line[-20:]) or ends_in_citation)


def _marker(text: str, cited: Cited) -> str:
    spans = author_year_mentions(text, cited) if cited.short_form else ()
    return next((text[start:end] for start, end in spans), "")
