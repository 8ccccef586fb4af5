"""WordNet's synsets, cut down to the words that have vectors: the stand-in for BabelNet."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import simplemma

from citations.systems.storage import Stored
from papers.errors import InputError
from papers.nlp.rouge import words
from papers.nlp.terms import STOP_WORDS
from papers.nlp.vectors import WordVectors

PARTS_OF_SPEECH = ("noun", "verb", "adj", "adv")
SENSES_PER_PART = 3


class WordNet:
    """Reads the `data.*` and `index.*` files of WordNet 3."""

    def __init__(self, folder: Path) -> None:
        if not (folder / "data.noun").is_file():
            raise InputError(
                f"{folder} does not hold WordNet. Install Debian's wordnet-base, or give "
                "--wordnet the folder that has data.noun in it."
            )
        self.lemmas: dict[str, list[str]] = {}
        self.senses: dict[str, list[str]] = defaultdict(list)
        self._gloss_words: Counter[str] = Counter()
        for part in PARTS_OF_SPEECH:
            for line in _lines(folder / f"data.{part}"):
                entry, _, gloss = line.partition("|")
                offset, _, _, count, *rest = entry.split()
                names = rest[: 2 * int(count, 16) : 2]
                self.lemmas[part + offset] = [re.sub(r"\(\w+\)$", "", name) for name in names]
                self._gloss_words.update(words(gloss))
            for line in _lines(folder / f"index.{part}"):
                lemma, _, count, *rest = line.split()
                commonest = rest[-int(count) :][:SENSES_PER_PART]
                self.senses[lemma] += [part + offset for offset in commonest]

    def common_words(self) -> list[str]:
        """General and scientific English, by frequency in the glosses."""
        return [word for word, _ in self._gloss_words.most_common() if word.isalpha()]

    def synset_table(self, vectors: WordVectors) -> Stored:
        """Each word's senses, and the words by which each sense is lexicalised."""
        numbers: dict[str, int] = {}
        members: list[list[str]] = []
        senses: dict[str, list[int]] = defaultdict(list)
        for word in vectors.words:
            if word in STOP_WORDS or len(word) < 3:
                continue
            lemma = simplemma.lemmatize(word, lang="en").lower()
            for synset in self.senses.get(lemma) or self.senses.get(word, []):
                known = [w for w in words(" ".join(self.lemmas[synset])) if w in vectors.index]
                if not known:
                    continue
                if synset not in numbers:
                    numbers[synset] = len(members)
                    members.append(list(dict.fromkeys(known)))
                senses[word].append(numbers[synset])
        return Stored(facts={"senses": senses, "members": members})


def _lines(path: Path) -> Iterator[str]:
    """The entries, without the licence above them."""
    return (line for line in path.read_text("latin-1").splitlines() if not line.startswith(" "))
