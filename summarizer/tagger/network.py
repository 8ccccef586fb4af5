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

_SEQUENCES_AT_ONCE = 128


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

    def forward(
        self, table: Tensor, rows: Tensor, counts: Tensor, initial: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        """The forward and the backward states at each of `table[rows]`.

        `initial` holds hidden states, shaped (2 ways, sequences, hidden).
        """
        starts = _starts(counts)
        groups = counts.argsort(stable=True).split(_SEQUENCES_AT_ONCE)
        results = []
        for way, lstm in enumerate(self.ways):
            states, done = [], 0
            state_of_row = torch.empty_like(rows)
            for group in groups:
                steps = torch.arange(int(counts[group].max()), device=rows.device)[:, None]
                real = steps < counts[group]
                places = (starts[group] + (counts[group] - 1 - steps if way else steps)) * real
                state = None
                if initial is not None:
                    hidden = initial[way, group][None]
                    state = (hidden, torch.zeros_like(hidden))
                output, _ = lstm(functional.embedding(rows[places], table), state)
                states.append(output.flatten(0, 1))
                state_of_row[places[real]] = done + real.flatten().nonzero()[:, 0]
                done += real.numel()
            results.append(torch.cat(states).index_select(0, state_of_row))
        return results[0], results[1]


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
        responses = functional.embedding_bag(windows, products, mode="sum")
        return torch.relu(_pool(responses, positions, counts, "max") + torch.cat(biases))


class RnnEncoder(nn.Module):
    def __init__(self, dimensions: int, settings: TaggerSettings) -> None:
        super().__init__()
        self.size = 2 * settings.encoder_hidden
        self.lstm = BiLSTM(dimensions, settings.encoder_hidden)

    def forward(self, table: Tensor, rows: Tensor, counts: Tensor) -> Tensor:
        forward, backward = self.lstm(table, rows, counts)
        starts = _starts(counts)
        return torch.cat([forward[starts + counts - 1], backward[starts]], dim=1)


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
            order = torch.arange(len(states), device=states.device)
            both_ways = self.extractor(states, order, batch.sentence_counts, initial)
            states = self.dropout(torch.cat(both_ways, dim=1))
        return self.classifier(states)
