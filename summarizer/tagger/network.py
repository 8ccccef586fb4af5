"""Sentence encoders and the extractor. Sequences lie end to end, so little is spent on padding."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from summarizer.tagger.examples import SENTENCE_FEATURES, SUBJECT_ROWS, Example
from summarizer.tagger.settings import TaggerSettings

_MAX = 2  # The number that torch.embedding_bag knows max-pooling by.


@dataclass(frozen=True)
class Batch:
    """The examples of several papers, joined. Each `*_counts` says how the field above divides."""

    words: Tensor
    word_counts: Tensor
    features: Tensor
    sentence_counts: Tensor
    title: Tensor
    title_counts: Tensor
    abstract: Tensor
    abstract_counts: Tensor
    subjects: Tensor
    subject_counts: Tensor
    labels: Tensor

    @classmethod
    def of(cls, examples: Sequence[Example], device: torch.device | None = None) -> "Batch":
        joined = {name: np.concatenate([each[name] for each in examples]) for name in examples[0]}
        return cls(**{name: torch.from_numpy(array).to(device) for name, array in joined.items()})


def _starts(counts: Tensor) -> Tensor:
    return counts.cumsum(0) - counts


def _pool(table: Tensor, rows: Tensor, counts: Tensor, mode: str) -> Tensor:
    return functional.embedding_bag(rows, table, _starts(counts), mode=mode)


class BiLSTM(nn.Module):
    """Two one-way LSTMs, which a CPU runs several times faster than one on packed sequences."""

    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        self.ways = nn.ModuleList(nn.LSTM(inputs, hidden) for _ in range(2))

    def forward(self, inputs: Tensor, counts: Tensor, initial: Tensor | None = None) -> Tensor:
        """The forward and the backward state at each input, side by side.

        `initial` holds hidden states, shaped (2 ways, sequences, hidden).
        """
        steps = torch.arange(int(counts.max()), device=counts.device)[:, None]
        real, starts = steps < counts, _starts(counts)
        results = []
        for way, lstm in enumerate(self.ways):
            places = (starts + (counts - 1 - steps if way else steps)) * real
            state = None
            if initial is not None:
                state = (initial[way][None], torch.zeros_like(initial[way][None]))
            output, _ = lstm(functional.embedding(places, inputs), state)
            in_order = real.flatten().nonzero()[places[real].argsort(), 0]
            results.append(output.flatten(0, 1).index_select(0, in_order))
        return torch.cat(results, dim=1)


class MeanEncoder(nn.Module):
    def __init__(self, dimensions: int, settings: TaggerSettings) -> None:
        super().__init__()
        self.size = dimensions

    def forward(self, table: Tensor, rows: Tensor, counts: Tensor) -> Tensor:
        return _pool(table, rows, counts, "mean")


class CnnEncoder(nn.Module):
    """Convolutions of each width over a zero-padded sentence, max-pooled, then ReLU.

    Each distinct word is multiplied by the filters once, and a window sums its words' products.
    """

    def __init__(self, dimensions: int, settings: TaggerSettings) -> None:
        super().__init__()
        self.widest = settings.widest_filter
        self.size = settings.filters * self.widest
        self.convolutions = nn.ModuleList(
            nn.Conv1d(dimensions, settings.filters, width + 1) for width in range(self.widest)
        )

    def forward(self, table: Tensor, rows: Tensor, counts: Tensor) -> Tensor:
        weights, biases = zip(*(each.parameters() for each in self.convolutions), strict=True)
        filters = torch.cat([functional.pad(w, (0, self.widest - w.shape[2])) for w in weights])
        padded = functional.pad(table, (0, 0, 0, 1))
        products = (padded @ filters.permute(1, 2, 0).flatten(1)).view(-1, self.size)
        offsets = torch.arange(self.widest, device=rows.device)
        positions = torch.arange(len(rows), device=rows.device)
        places = positions[:, None] + offsets
        inside = places < counts.cumsum(0).repeat_interleave(counts)[:, None]
        windows = torch.where(inside, rows[places * inside], len(table)) * self.widest + offsets
        # Only the window that wins a filter's pooling has a gradient, so find those first.
        with torch.no_grad():
            responses = functional.embedding_bag(windows, products.detach(), mode="sum")
            *_, winners = torch.embedding_bag(responses, positions, _starts(counts), mode=_MAX)
        terms = windows.index_select(0, winners.flatten()).view(*winners.shape, -1).permute(2, 0, 1)
        pooled = products.gather(0, terms.flatten(0, 1)).view(terms.shape).sum(dim=0)
        return torch.relu(pooled + torch.cat(biases))


class RnnEncoder(nn.Module):
    """The final states of a BiLSTM over the words.

    The steps are written out so that each distinct word is multiplied by the input weights once,
    and no step is spent on padding.
    """

    def __init__(self, dimensions: int, settings: TaggerSettings) -> None:
        super().__init__()
        self.size = 2 * settings.encoder_hidden
        self.ways = nn.ModuleList(
            nn.LSTMCell(dimensions, settings.encoder_hidden) for _ in range(2)
        )

    def forward(self, table: Tensor, rows: Tensor, counts: Tensor) -> Tensor:
        lengths, order = counts.sort(descending=True, stable=True)
        steps = torch.arange(int(lengths[0]), device=rows.device)[:, None]
        running, starts = steps < lengths, _starts(counts)[order]
        sizes = running.sum(dim=1).tolist()
        finals = []
        for way, places in zip(self.ways, (steps, lengths - 1 - steps), strict=True):
            from_word, from_state, *biases = way.parameters()
            products = functional.linear(table, from_word, biases[0] + biases[1])
            inputs = products.index_select(0, rows[(starts + places)[running]]).split(sizes)
            finals.append(_final_states(inputs, from_state))
        return torch.cat(finals, dim=1)[order.argsort()]


def _final_states(inputs: Sequence[Tensor], weights: Tensor) -> Tensor:
    """Run an LSTM. Each step's inputs have a row for each sequence that is still running."""
    hidden = memory = weights.new_zeros(len(inputs[0]), weights.shape[1])
    ended, transposed = [], weights.T
    for step in inputs:
        if len(step) < len(hidden):
            hidden, last = hidden.tensor_split([len(step)])
            memory = memory[: len(step)]
            ended.append(last)
        gates = torch.addmm(step, hidden, transposed).chunk(4, dim=1)
        write, keep, new, read = (gate.contiguous() for gate in gates)
        memory = torch.addcmul(keep.sigmoid() * memory, write.sigmoid(), new.tanh())
        hidden = read.sigmoid() * memory.tanh()
    return torch.cat([hidden, *reversed(ended)])


ENCODERS = {"mean": MeanEncoder, "cnn": CnnEncoder, "rnn": RnnEncoder}


class Network(nn.Module):
    """Gives each sentence two logits: out of the summary, and in it."""

    def __init__(self, vectors: Tensor, settings: TaggerSettings) -> None:
        super().__init__()
        self.settings = settings
        dimensions = vectors.shape[1]
        self.words = nn.Embedding.from_pretrained(
            vectors, freeze=not settings.trainable_vectors, sparse=True
        )
        self.dropout = nn.Dropout(settings.dropout)
        self.encoder = ENCODERS[settings.encoder](dimensions, settings)
        size = cast(int, self.encoder.size)
        if settings.sentence_features:
            hidden = settings.feature_hidden
            self.features = nn.Sequential(
                nn.Linear(SENTENCE_FEATURES, hidden),
                nn.ReLU(),
                nn.Linear(hidden, hidden),
                nn.ReLU(),
            )
            size += hidden
        if settings.extractor == "bilstm":
            self.extractor = BiLSTM(size, settings.extractor_hidden)
            size = 2 * settings.extractor_hidden
        if settings.document_features:
            self.subjects = nn.Embedding(SUBJECT_ROWS, settings.subject_size)
            self.initial = nn.Linear(settings.subject_size + 2 * dimensions, size)
        self.classifier = nn.Sequential(
            nn.Linear(size, settings.mlp_hidden),
            nn.ReLU(),
            nn.Dropout(settings.dropout),
            nn.Linear(settings.mlp_hidden, 2),
        )

    def forward(self, batch: Batch) -> Tensor:
        parts = [batch.words, batch.title, batch.abstract]
        distinct, rows = torch.cat(parts).unique(return_inverse=True)
        words, title, abstract = rows.split([len(part) for part in parts])
        table = self.dropout(self.words(distinct))
        states = self.dropout(self.encoder(table, words, batch.word_counts))
        if self.settings.sentence_features:
            states = torch.cat([states, self.features(batch.features)], dim=1)
        if self.settings.extractor == "bilstm":
            initial = None
            if self.settings.document_features:
                subjects = _pool(self.subjects.weight, batch.subjects, batch.subject_counts, "sum")
                about = [
                    functional.normalize(subjects),
                    _pool(table, title, batch.title_counts, "mean"),
                    _pool(table, abstract, batch.abstract_counts, "mean"),
                ]
                initial = torch.stack(self.initial(torch.cat(about, dim=1)).tanh().chunk(2, dim=1))
            states = self.dropout(self.extractor(states, batch.sentence_counts, initial))
        return self.classifier(states)
