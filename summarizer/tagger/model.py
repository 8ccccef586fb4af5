"""A trained tagger as a summarising system."""

import numpy as np
import torch

from papers.document import Document
from papers.extract import Extract, Options
from summarizer.highlights.candidates import best, list_candidates, make_extract
from summarizer.highlights.model_file import Arrays, Card, damaged, unpack_words
from summarizer.highlights.readability import stands_alone
from summarizer.tagger.examples import UNKNOWN_ROWS, Vocabulary, make_example
from summarizer.tagger.network import Batch, Network
from summarizer.tagger.settings import TaggerSettings


class Tagger:
    def __init__(self, name: str, card: Card, arrays: Arrays) -> None:
        self.name, self.card = name, card
        self._settings = TaggerSettings().changed(card.settings)
        try:
            self._vocabulary = Vocabulary(unpack_words(arrays["vocabulary"]))
            weights = {
                key: torch.tensor(array, dtype=torch.float32)
                for key, array in arrays.items()
                if key != "vocabulary"
            }
            self._network = Network(weights["words.weight"], self._settings).eval()
            self._network.load_state_dict(weights)
        except (KeyError, IndexError, RuntimeError, AssertionError) as error:
            raise damaged("its weights do not fit its settings") from error
        if len(weights["words.weight"]) != len(self._vocabulary.words) + UNKNOWN_ROWS:
            raise damaged("its vectors do not fit its vocabulary")

    def __call__(self, document: Document, options: Options) -> Extract:
        tags_abstract = self._settings.abstract_candidates or not document.body
        candidates = list_candidates(document, body_only=options.body_only or not tags_abstract)
        with torch.inference_mode():
            batch = Batch.of([make_example(document, candidates, self._vocabulary)])
            scores = self._network(batch).softmax(dim=1)[:, 1].numpy()
        preferred = None
        if self._settings.readable_only:
            preferred = np.array([stands_alone(each.sentence) for each in candidates])
        chosen = best(candidates, scores, options.sentences, preferred)
        return make_extract(
            self.name, self.card.version, candidates, scores, chosen, self.card.note
        )
