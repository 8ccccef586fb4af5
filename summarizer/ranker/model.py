"""A trained ranker as a summarising system. It needs neither torch nor a download."""

from collections.abc import Mapping

import numpy as np

from papers.document import Document
from papers.extract import Extract, Options
from summarizer.highlights.candidates import list_candidates, make_extract
from summarizer.highlights.model_file import Arrays, Card, damaged
from summarizer.ranker.layout import Layout
from summarizer.ranker.lexicon import Lexicon
from summarizer.ranker.perceptron import Perceptron
from summarizer.ranker.selection import Forecast, choose
from summarizer.ranker.sentence_features import sentence_features
from summarizer.ranker.term_features import pair_features, sigmoid, token_features, word_features
from summarizer.ranker.text import Text

NETWORKS = ("words", "pairs", "kept", "source", "closeness", "slot")
LEXICONS = ("word_lexicon", "pair_lexicon")


def flatten(parts: Mapping[str, Perceptron | Lexicon]) -> Arrays:
    return {
        f"{name}.{field}": array
        for name, part in parts.items()
        for field, array in part._asdict().items()
    }


class Ranker:
    def __init__(self, name: str, card: Card, arrays: Arrays) -> None:
        self.name, self.card = name, card
        try:
            self._networks = {
                name: Perceptron(*(arrays[f"{name}.{field}"] for field in Perceptron._fields))
                for name in NETWORKS
            }
            self._lexicons = [
                Lexicon(*(arrays[f"{name}.{field}"] for field in Lexicon._fields))
                for name in LEXICONS
            ]
        except KeyError as error:
            raise damaged("its weights do not fit a ranker") from error

    def __call__(self, document: Document, options: Options) -> Extract:
        candidates = list_candidates(document, body_only=options.body_only)
        text = Text(document)
        forecast = self.forecast(text)
        chosen = choose(text, forecast, options.sentences, body_only=options.body_only)
        skipped = len(text) - len(candidates)
        scores, positions = sigmoid(forecast.source[skipped:]), np.array(chosen) - skipped
        return make_extract(
            self.name, self.card.version, candidates, scores, positions, self.card.note
        )

    def forecast(self, text: Text) -> Forecast:
        layout, networks, lexicons = Layout(text), self._networks, self._lexicons
        words = networks["words"](word_features(text, layout, lexicons[0]))
        pairs = networks["pairs"](pair_features(text, layout, lexicons[1], words))
        sentences = sentence_features(text, layout, lexicons, words, pairs)
        return Forecast(
            words=sigmoid(words),
            source=networks["source"](sentences),
            closeness=networks["closeness"](sentences),
            slot=sigmoid(networks["slot"](sentences)),
            kept=sigmoid(networks["kept"](token_features(text, words, pairs))),
        )
