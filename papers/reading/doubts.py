"""Warnings about a reading that a person should look at."""

import re
from collections.abc import Iterator
from dataclasses import replace

from papers.document import Document

_ENGLISH = frozenset(
    [
        "the",
        "of",
        "and",
        "to",
        "is",
        "that",
        "for",
        "with",
        "was",
        "were",
        "are",
        "by",
        "this",
        "we",
    ]
)
_WORD = re.compile(r"[^\W\d_]+")
_GARBLED = re.compile("[\ufffd\ue000-\uf8ff]")
_SAMPLE_SENTENCES = 400
_MIN_LETTERS_TO_JUDGE = 150
_MIN_ENGLISH_SHARE = 0.06
_MIN_BODY_SENTENCES = 10
_RUN_ON_CHARACTERS = 1000


def doubts(document: Document) -> Iterator[str]:
    sentences = document.sentences
    sample = sentences[:: 1 + len(sentences) // _SAMPLE_SENTENCES]
    text = " ".join(sentence.plain for sentence in sample)
    words = _WORD.findall(text.lower())
    if sum(map(len, words)) >= _MIN_LETTERS_TO_JUDGE:
        scattered = sum(len(word) == 1 for word in words) > len(words) / 2
        if scattered or len(_GARBLED.findall(text)) > len(text) / 100:
            yield "Much of the text looks garbled. Compare it with the original file."
        elif sum(word in _ENGLISH for word in words) < _MIN_ENGLISH_SHARE * len(words):
            yield "This paper does not seem to be in English, the only language the models know."
    if sum(len(sentence.plain) > _RUN_ON_CHARACTERS for sentence in sample) > len(sample) / 10:
        yield "Many sentences are very long, so the text may not have been split correctly."
    if not document.title:
        yield "No title was found."
    if not document.abstract:
        yield "No abstract was found."
    if not document.body:
        yield "No body text was found: the file seems to hold only the abstract."
    elif len(document.body) < _MIN_BODY_SENTENCES:
        yield "Very little body text was found, so the paper may be incomplete."


def doubted_afresh(before: Document, after: Document) -> Document:
    """A corrected document, with the reader's own warnings and only the doubts that still hold."""
    earlier = set(doubts(before))
    from_reader = [warning for warning in before.warnings if warning not in earlier]
    return replace(after, warnings=(*from_reader, *doubts(after)))
