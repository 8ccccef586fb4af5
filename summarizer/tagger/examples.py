"""A paper as the arrays that the network reads."""

import re
import zlib
from collections.abc import Sequence

import numpy as np

from papers.document import Document, SectionKind
from papers.nlp.terms import STOP_WORDS
from summarizer.highlights.candidates import Candidate
from summarizer.highlights.subjects import subject_codes

UNKNOWN_ROWS = 2048
SENTENCE_FEATURES = 5 + len(SectionKind)
SUBJECT_ROWS = 2700
_FIRST_SUBJECT = 1000
_MOST_TOKENS = 100
_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+|[^\w\s]")

Example = dict[str, np.ndarray]


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.lower())


class Vocabulary:
    """Numbers words. An unknown word is hashed to one of the random rows after the known ones."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = words
        self._rows = {word: row for row, word in enumerate(words)}

    def rows(self, words: Sequence[str]) -> np.ndarray:
        return np.array([self._row(word) for word in words], dtype=np.int64)

    def _row(self, word: str) -> int:
        row = self._rows.get(word)
        if row is not None:
            return row
        spelling = "0" if word[:1].isdigit() else word
        return len(self.words) + zlib.crc32(spelling.encode(errors="replace")) % UNKNOWN_ROWS


def make_example(
    document: Document, candidates: Sequence[Candidate], vocabulary: Vocabulary
) -> Example:
    """The fields of a `Batch` of one paper, with no sentence labelled yet."""
    sentences = [tokens(each.sentence.plain) or ["."] for each in candidates]
    title = tokens(document.title)
    abstract = tokens(" ".join(sentence.plain for sentence in document.abstract))
    keywords = tokens(" ".join(document.keywords))
    subjects = [int(code) - _FIRST_SUBJECT for code in subject_codes(document)]
    context = _content(title), _content(keywords), _content(abstract)
    features = [
        _features(words, candidate.kind, *context)
        for words, candidate in zip(sentences, candidates, strict=True)
    ]
    read = [words[:_MOST_TOKENS] for words in sentences]
    return {
        "words": vocabulary.rows([word for words in read for word in words]),
        "word_counts": np.array([len(words) for words in read]),
        "features": np.array(features, dtype=np.float32),
        "sentence_counts": np.array([len(sentences)]),
        "title": vocabulary.rows(title),
        "title_counts": np.array([len(title)]),
        "abstract": vocabulary.rows(abstract),
        "abstract_counts": np.array([len(abstract)]),
        "subjects": np.array(subjects, dtype=np.int64),
        "subject_counts": np.array([len(subjects)]),
        "labels": np.zeros(len(sentences), dtype=np.int64),
    }


def shuffled(example: Example, generator: np.random.Generator) -> Example:
    """The same sentences, each with its features and label, in a random order."""
    order = generator.permutation(len(example["labels"]))
    sentences = np.split(example["words"], example["word_counts"].cumsum()[:-1])
    return {
        **example,
        **{name: example[name][order] for name in ("word_counts", "features", "labels")},
        "words": np.concatenate([sentences[position] for position in order]),
    }


def _content(words: list[str]) -> set[str]:
    return {word for word in words if word[0].isalnum()} - STOP_WORDS


def _features(
    words: list[str], kind: SectionKind, title: set[str], keywords: set[str], abstract: set[str]
) -> list[float]:
    """The paper's six. Counts are scaled to about 1, which the dense layers learn faster from."""
    distinct = set(words)
    return [
        sum(word[0].isdigit() for word in words) / 4,
        len(words) / 20,
        *(float(kind == each) for each in SectionKind),
        4 * len(distinct & title) / max(len(title), 1),
        len(distinct & keywords) / 2,
        len(distinct & abstract) / 4,
    ]
