"""Training a tagger. Examples stay on disk, and a killed run resumes to the very same weights."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.numpy import load, save
from torch import Tensor
from torch.nn import functional

from papers.errors import InputError
from papers.nlp.vectors import WordVectors
from papers.progress import Progress, no_progress
from summarizer.highlights.candidates import list_candidates
from summarizer.highlights.files import replacing
from summarizer.highlights.model_file import Arrays, Card, digest, pack_words
from summarizer.learning.corpus import Corpus, Paper, card_papers, fingerprint, inner_split
from summarizer.learning.labels import greedy_labels
from summarizer.tagger.examples import UNKNOWN_ROWS, Example, Vocabulary, make_example, shuffled
from summarizer.tagger.network import Batch, Network
from summarizer.tagger.settings import TaggerSettings

CHECKPOINT_SECONDS = 15.0


def train_tagger(
    corpus: Corpus,
    papers: Sequence[Paper],
    settings: TaggerSettings,
    vectors: WordVectors,
    progress: Progress = no_progress,
    note: str = "",
) -> tuple[Card, Arrays]:
    """Fit on seven eighths of the papers, and keep the epoch with the least loss on the rest."""
    examples = Examples(corpus, settings, Vocabulary(vectors.words))
    for done, paper in enumerate(papers):
        progress("Labelling sentences", done / len(papers))
        examples.prepare(paper)
    name = fingerprint(settings, papers, digest({"vectors": vectors.matrix}))
    checkpoint = corpus.work / "checkpoints" / name
    trainer = Trainer(examples, settings, vectors)
    trainer.run(*inner_split(papers, settings.seed), checkpoint, progress)
    arrays = {name: value.numpy() for name, value in trainer.state.best_weights.items()}
    arrays["vocabulary"] = pack_words(vectors.words)
    losses = trainer.state.losses
    training = {"validation_losses": losses, "kept_epoch": 1 + losses.index(min(losses))}
    checkpoint.unlink(missing_ok=True)
    card = Card("tagger", digest(arrays), asdict(settings), card_papers(papers), training, note)
    return card, arrays


def weighted_loss(logits: Tensor, batch: Batch, positive_weight: str) -> Tensor:
    """Negative log-likelihood, with w(0) = 1 and w(1) from the label counts of each paper."""
    weights = []
    for labels in batch.labels.split(batch.sentence_counts.tolist()):
        ratio = (labels == 0).sum().clamp(min=1) / labels.sum().clamp(min=1)
        weights.append(
            torch.where(labels == 1, ratio if positive_weight == "n0/n1" else 1 / ratio, 1)
        )
    weight = torch.cat(weights)
    losses = functional.cross_entropy(logits, batch.labels, reduction="none")
    return (losses * weight).sum() / weight.sum()


class Examples:
    """Labelled examples, one file for each paper."""

    def __init__(self, corpus: Corpus, settings: TaggerSettings, vocabulary: Vocabulary) -> None:
        self._corpus, self._settings, self._vocabulary = corpus, settings, vocabulary
        name = fingerprint(settings.labels, settings.abstract_candidates, vocabulary.words)
        self._folder = corpus.work / "examples" / name

    def prepare(self, paper: Paper) -> None:
        if (self._folder / paper.key).exists():
            return
        document = self._corpus.document(paper)
        candidates = list_candidates(document, body_only=not self._settings.abstract_candidates)
        example = make_example(document, candidates, self._vocabulary)
        texts = [candidate.sentence.text for candidate in candidates]
        chosen = greedy_labels(texts, document.author_highlights, self._settings.labels)
        example["labels"][chosen] = 1
        with replacing(self._folder / paper.key) as partial:
            partial.write_bytes(save(example))

    def __getitem__(self, paper: Paper) -> Example:
        return load((self._folder / paper.key).read_bytes())


@dataclass
class State:
    step: int = 0
    """Within the epoch that follows those in `losses`."""
    losses: list[float] = field(default_factory=list)
    best_weights: dict[str, Tensor] = field(default_factory=dict)


class Trainer:
    def __init__(self, examples: Examples, settings: TaggerSettings, vectors: WordVectors) -> None:
        self.examples, self.settings, self.state = examples, settings, State()
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        torch.manual_seed(settings.seed)
        known = torch.tensor(vectors.matrix)
        unknown = torch.randn(UNKNOWN_ROWS, vectors.dimensions) * known.std(correction=0)
        self.network = Network(torch.cat([known, unknown]), settings).to(self.device)
        words, rate = self.network.words.weight, settings.learning_rate
        dense = [each for each in self.network.parameters() if each is not words]
        self.optimisers: list[torch.optim.Optimizer] = [torch.optim.Adam(dense, rate, fused=True)]
        if settings.trainable_vectors:
            # Only the rows that a batch uses are touched, whatever the vocabulary's size.
            self.optimisers.append(torch.optim.SparseAdam([words], rate))

    def run(
        self, fit: list[Paper], validation: list[Paper], checkpoint: Path, progress: Progress
    ) -> None:
        if checkpoint.exists():
            self._restore(checkpoint)
            progress(f"Resuming in epoch {len(self.state.losses) + 1}", None)
        saved = time.monotonic()
        while not self._finished():
            losses = self.state.losses
            so_far = f", least validation loss {min(losses):.4f}" if losses else ""
            for share in self.epoch(fit):
                if time.monotonic() - saved >= CHECKPOINT_SECONDS:
                    self._save(checkpoint)
                    saved = time.monotonic()
                progress(f"Epoch {len(losses) + 1}{so_far}", share)
            self._validate(validation)

    def epoch(self, papers: list[Paper]) -> Iterator[float]:
        """Take the epoch's remaining steps, yielding the share done after each."""
        seed, size = (self.settings.seed, len(self.state.losses)), self.settings.batch_size
        order = np.random.default_rng(seed).permutation(len(papers))
        steps = math.ceil(len(papers) / size)
        self.network.train()
        for step in range(self.state.step, steps):
            generator = np.random.default_rng((*seed, step + 1))
            torch.manual_seed(int(generator.integers(2**31)))
            examples = [self.examples[papers[each]] for each in order[step * size :][:size]]
            if self.settings.shuffle_sentences:
                examples = [shuffled(example, generator) for example in examples]
            self._step(examples)
            self.state.step = step + 1
            yield self.state.step / steps

    def _loss(self, examples: list[Example]) -> Tensor:
        batch = Batch.of(examples, self.device)
        return weighted_loss(self.network(batch), batch, self.settings.positive_weight)

    def _step(self, examples: list[Example]) -> None:
        self.network.zero_grad()
        self._loss(examples).backward()
        if (words := self.network.words.weight).grad is not None:
            words.grad = words.grad.coalesce()
        gradients = [each.grad for each in self.network.parameters() if each.grad is not None]
        values = [each.values() if each.is_sparse else each for each in gradients]
        scale = (self.settings.clip / torch.nn.utils.get_total_norm(values)).clamp(max=1)
        for each in values:
            each.mul_(scale)
        for optimiser in self.optimisers:
            optimiser.step()

    @torch.no_grad()
    def _validate(self, papers: list[Paper]) -> None:
        self.network.eval()
        loss = sum(float(self._loss([self.examples[paper]])) for paper in papers) / len(papers)
        if not math.isfinite(loss):
            raise InputError("Training diverged. Try a lower learning rate.")
        if loss < min(self.state.losses, default=math.inf):
            weights = self.network.state_dict()
            self.state.best_weights = {name: each.half().cpu() for name, each in weights.items()}
        self.state.losses.append(loss)
        self.state.step = 0

    def _finished(self) -> bool:
        losses = self.state.losses
        since_best = len(losses) - 1 - losses.index(min(losses)) if losses else 0
        return len(losses) >= self.settings.epochs or since_best >= self.settings.patience

    def _save(self, path: Path) -> None:
        parts: list[Any] = [self.network, *self.optimisers]
        with replacing(path) as partial:
            torch.save([vars(self.state), *(part.state_dict() for part in parts)], partial)

    def _restore(self, path: Path) -> None:
        state, *stored = torch.load(path, map_location="cpu", weights_only=True)
        self.state = State(**state)
        parts: list[Any] = [self.network, *self.optimisers]
        for part, values in zip(parts, stored, strict=True):
            part.load_state_dict(values)
