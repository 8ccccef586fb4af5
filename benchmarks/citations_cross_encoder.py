"""Does a cross-encoder, as published or fine-tuned, improve the ranker's shortlist? No target.

It rescores the offline ranker's best eight sentences, and the top two are taken. Fine-tuning is
one pass with a listwise loss, in two folds by paper.
"""

import time
from collections.abc import Sequence
from functools import cache

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from scipy.special import logit
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from benchmarks.citations_common import offline_examples
from citations.scoring import Overlap
from citations.systems import ranker
from citations.systems.ranker_features import ranks
from citations.systems.sentence_features import standardised
from citations.training.examples import Example, folds
from citations.training.ranker import train_ranker
from citations.training.validation import FOLDS

MODEL = "cross-encoder/ms-marco-MiniLM-L6-v2"
LAYERS, HEADS, WIDTH = 6, 12, 384
SHORTLIST, PIECES_A_SIDE = 8, 48
SEPARATOR = 102
LEARNING_RATE, CITANCES_A_STEP = 3e-5, 4

ByPaper = dict[Example, np.ndarray]


@cache
def _tokenizer():
    return Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json")).compile()


def _pieces(text: str) -> list[int]:
    return [*_tokenizer().encode(text).ids[:-1][:PIECES_A_SIDE], SEPARATOR]


class CrossEncoder:
    """BERT's forward pass over the published weights. The embeddings stay frozen."""

    def __init__(self) -> None:
        stored = load_file(hf_hub_download(MODEL, "model.safetensors"))
        self.weights = {name.removeprefix("bert."): tensor for name, tensor in stored.items()}
        self.trainable = [w.requires_grad_() for n, w in self.weights.items() if "embed" not in n]

    @torch.autocast("cpu", dtype=torch.bfloat16)
    def __call__(self, example: Example, row: int, columns: np.ndarray) -> Tensor:
        query = _pieces(example.analysis.queries[row].focus)
        pairs = [torch.tensor(query + _pieces(example.analysis.texts[at])[1:]) for at in columns]
        ids = torch.nn.utils.rnn.pad_sequence(pairs, batch_first=True)
        places = torch.arange(ids.shape[1])
        indices = {"word": ids, "position": places, "token_type": (places >= len(query)).long()}
        state = sum(
            self.weights[f"embeddings.{n}_embeddings.weight"][i] for n, i in indices.items()
        )
        state = self._norm("embeddings", state)
        for layer in range(LAYERS):
            state = self._layer(f"encoder.layer.{layer}", state, (ids != 0)[:, None, None])
        pooled = self._linear("pooler.dense", state[:, 0]).tanh()
        return self._linear("classifier", pooled)[:, 0].float()

    def _layer(self, name: str, state: Tensor, mask: Tensor) -> Tensor:
        projections = (
            self._linear(f"{name}.attention.self.{part}", state)
            .unflatten(-1, (HEADS, -1))
            .transpose(1, 2)
            for part in ("query", "key", "value")
        )
        mixed = functional.scaled_dot_product_attention(*projections, mask)
        mixed = self._linear(f"{name}.attention.output.dense", mixed.transpose(1, 2).flatten(2))
        state = self._norm(f"{name}.attention.output", state + mixed)
        wide = functional.gelu(self._linear(f"{name}.intermediate.dense", state))
        return self._norm(f"{name}.output", state + self._linear(f"{name}.output.dense", wide))

    def _linear(self, name: str, state: Tensor) -> Tensor:
        return functional.linear(
            state, self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        )

    def _norm(self, name: str, state: Tensor) -> Tensor:
        scale, shift = (self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(state, (WIDTH,), scale, shift, eps=1e-12)


def fine_tuned(examples: Sequence[Example], shortlists: ByPaper) -> CrossEncoder:
    model = CrossEncoder()
    optimiser = torch.optim.AdamW(model.trainable, LEARNING_RATE)
    # A cited sentence from outside the shortlist would teach it that unlike sentences are cited.
    cases = [
        (example, row, wanted)
        for example in examples
        for row, cited in zip(example.rows, example.cited, strict=True)
        if (wanted := cited[shortlists[example][row]]).any()
    ]
    for step, at in enumerate(np.random.default_rng(0).permutation(len(cases)), 1):
        example, row, wanted = cases[at]
        scores = model(example, row, shortlists[example][row])
        (-scores.log_softmax(0)[torch.from_numpy(wanted)].mean()).backward()
        if step % CITANCES_A_STEP == 0:
            optimiser.step()
            optimiser.zero_grad()
    return model


@torch.no_grad()
def rescored(model: CrossEncoder, examples: Sequence[Example], shortlists: ByPaper) -> ByPaper:
    return {
        e: np.array([model(e, row, columns).numpy() for row, columns in enumerate(shortlists[e])])
        for e in examples
    }


def top_two_f1(scores: ByPaper, shortlists: ByPaper) -> float:
    total = Overlap()
    for example, each in scores.items():
        chosen = np.zeros((len(each), len(example.analysis.texts)), bool)
        np.put_along_axis(chosen, shortlists[example], ranks(each) < 2, axis=1)
        total += example.overlap(chosen)
    return total.f1


def main() -> None:
    examples = offline_examples()
    shortlists, ours = {}, {}
    for training, testing in folds(examples, FOLDS):
        model = train_ranker(training)
        for example in testing:
            odds = logit(ranker.confidences(model, example.features))
            shortlists[example] = np.argsort(-odds, axis=1)[:, :SHORTLIST]
            ours[example] = np.take_along_axis(odds, shortlists[example], axis=1)
    print(f"Offline ranker: F1 {top_two_f1(ours, shortlists):.3f}", flush=True)

    def show(name: str, theirs: ByPaper) -> None:
        print(f"{name}, alone: F1 {top_two_f1(theirs, shortlists):.3f}", flush=True)
        for weight in (0.1, 0.2, 0.4):
            blend = {e: ours[e] + weight * standardised(theirs[e]) for e in examples}
            print(f"  added to the ranker at {weight}: {top_two_f1(blend, shortlists):.3f}")

    started = time.process_time()
    show("As published", rescored(CrossEncoder(), examples, shortlists))
    print(f"Scoring took {time.process_time() - started:.0f} s of CPU", flush=True)
    tuned: ByPaper = {}
    for training, testing in folds(examples, 2):
        tuned |= rescored(fine_tuned(training, shortlists), testing, shortlists)
    show("Fine-tuned", tuned)


if __name__ == "__main__":
    main()
