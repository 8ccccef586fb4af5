"""Training a ranker, one network after another. A killed run resumes at the unfinished one."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import cached_property

import numpy as np
from safetensors.numpy import load_file, save

from papers.document import Document
from papers.progress import Progress, no_progress
from summarizer.highlights.files import replacing
from summarizer.highlights.model_file import Arrays, Card, digest
from summarizer.learning.corpus import Corpus, Paper, card_papers, fingerprint
from summarizer.ranker.fitting import Recipe, Rows, fit
from summarizer.ranker.layout import Layout
from summarizer.ranker.lexicon import Lexicon, tally
from summarizer.ranker.model import LEXICONS, NETWORKS, flatten
from summarizer.ranker.perceptron import Perceptron
from summarizer.ranker.sentence_features import sentence_features
from summarizer.ranker.settings import RankerSettings
from summarizer.ranker.targets import LIKELY_SOURCE, Targets
from summarizer.ranker.term_features import pair_features, token_features, word_features
from summarizer.ranker.text import Terms, Text

_TERMS = Recipe(hidden=32, epochs=4, batch_size=1024, learning_rate=0.01, weight_decay=0.1)
_SENTENCES = Recipe(64, 5, 256, learning_rate=0.004, weight_decay=0.3, dropout=0.2)
_RECIPES = {
    "words": _TERMS,
    "pairs": _TERMS,
    "kept": replace(_TERMS, epochs=3, batch_size=512),
    "source": _SENTENCES,
    "closeness": replace(_SENTENCES, regression=True),
    "slot": replace(_SENTENCES, hidden=16, epochs=10, batch_size=128, weight_decay=1),
}
_GROUPS = 5
_ONE_WITHOUT_ABSTRACT_IN = 6
_ONE_RARE_TERM_IN = 8


def train_ranker(
    corpus: Corpus,
    papers: Sequence[Paper],
    settings: RankerSettings,
    progress: Progress = no_progress,
) -> tuple[Card, Arrays]:
    networks: dict[str, Perceptron] = {}
    lessons, copies = [], []
    for number, paper in enumerate(papers):
        progress("Comparing papers with their highlights", number / len(papers))
        document = corpus.document(paper)
        lessons.append(_Lesson(document, number, settings.seed, networks))
        # Readers do not always find an abstract, so some papers are learnt without theirs too.
        if number % _ONE_WITHOUT_ABSTRACT_IN == 0:
            copies.append(_Lesson(replace(document, abstract=()), number, settings.seed, networks))
    # A lexicon that had counted a paper would give its highlights away.
    for group in range(_GROUPS):
        lexicons = _lexicons([each for each in lessons if each.number % _GROUPS != group])
        for lesson in lessons + copies:
            if lesson.number % _GROUPS == group:
                lesson.lexicons = lexicons

    checkpoint = corpus.work / "checkpoints" / fingerprint(settings, papers)
    seeds = range(settings.seed * settings.ensemble, (settings.seed + 1) * settings.ensemble)
    fitted = load_file(checkpoint) if checkpoint.exists() else {}
    for done, name in enumerate(NETWORKS):
        if f"{name}.output_bias" not in fitted:
            progress(
                f"Fitting network {done + 1} of {len(NETWORKS)} ({name})", done / len(NETWORKS)
            )
            rows = (lesson.rows(name) for lesson in lessons + copies)
            fitted |= flatten({name: fit(rows, _RECIPES[name], seeds)})
            with replacing(checkpoint) as partial:
                partial.write_bytes(save(fitted))
        networks[name] = Perceptron(*(fitted[f"{name}.{field}"] for field in Perceptron._fields))
    arrays = fitted | flatten(dict(zip(LEXICONS, _lexicons(lessons), strict=True)))
    checkpoint.unlink(missing_ok=True)
    return Card("ranker", digest(arrays), asdict(settings), card_papers(papers)), arrays


class _Lesson:
    """One training paper. Later networks' inputs include the outputs of the earlier ones."""

    def __init__(
        self, document: Document, number: int, seed: int, networks: dict[str, Perceptron]
    ) -> None:
        self.number, self._seed, self._networks = number, seed, networks
        self.text = Text(document)
        self.targets = Targets(self.text, document.author_highlights)
        self.lexicons: Sequence[Lexicon] = ()
        self._layout = Layout(self.text)

    def rows(self, network: str) -> Rows:
        text, targets = self.text, self.targets
        everything = np.ones(len(text))
        match network:
            case "words":
                rows = self._word_inputs, targets.words, self._sample(text.words, targets.words)
            case "pairs":
                rows = self._pair_inputs(), targets.pairs, self._sample(text.pairs, targets.pairs)
            case "kept":
                weights = (targets.source * (targets.source > LIKELY_SOURCE))[
                    text.sentence_of_token
                ]
                rows = token_features(text, self._words, self._pairs), targets.kept, weights
            case "source":
                rows = self._sentence_inputs, targets.source.clip(max=1), everything
            case "closeness":
                tenths = 10 * (targets.closeness - targets.closeness.mean())
                rows = self._sentence_inputs, tenths, everything
            case _:
                rows = self._sentence_inputs, targets.slot, targets.source * (targets.source > 0.01)
        inputs, answers, weights = (each[rows[2] > 0] for each in rows)
        return Rows(inputs, answers, weights, targets.length)

    def _sample(self, terms: Terms, highlighted: np.ndarray) -> np.ndarray:
        """Weights that leave out most rare terms that the highlights lack, and make up for them."""
        common = terms.counts.T @ (1 + 4 * self.text.in_abstract) > 3
        weights = np.where(highlighted | common, 1, _ONE_RARE_TERM_IN)
        chances = np.random.default_rng((self._seed, self.number)).random(len(weights))
        return weights * (chances < 1 / weights)

    @cached_property
    def _word_inputs(self) -> np.ndarray:
        return word_features(self.text, self._layout, self.lexicons[0])

    @cached_property
    def _words(self) -> np.ndarray:
        return self._networks["words"](self._word_inputs)

    def _pair_inputs(self) -> np.ndarray:
        return pair_features(self.text, self._layout, self.lexicons[1], self._words)

    @cached_property
    def _pairs(self) -> np.ndarray:
        return self._networks["pairs"](self._pair_inputs())

    @cached_property
    def _sentence_inputs(self) -> np.ndarray:
        return sentence_features(self.text, self._layout, self.lexicons, self._words, self._pairs)


def _lexicons(lessons: Sequence[_Lesson]) -> list[Lexicon]:
    words = [tally(e.text, e.text.words, e.targets.words, e.targets.closeness) for e in lessons]
    pairs = [tally(e.text, e.text.pairs, e.targets.pairs, e.targets.closeness) for e in lessons]
    return [
        Lexicon.of([each.text.words.keys for each in lessons], words),
        Lexicon.of([each.text.pairs.keys for each in lessons], pairs),
    ]
