"""Fitting a Perceptron with torch, which only training needs."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from summarizer.ranker.perceptron import Perceptron

_USUAL_REFERENCE_WORDS = 52
_FEWEST_STEPS = 100


class Rows(NamedTuple):
    """One paper's training rows."""

    inputs: np.ndarray
    targets: np.ndarray
    weights: np.ndarray
    reference_words: int


@dataclass(frozen=True)
class Recipe:
    hidden: int
    epochs: int
    batch_size: int
    learning_rate: float
    weight_decay: float
    dropout: float = 0
    regression: bool = False
    """Otherwise the targets are probabilities, and the output is a logit."""


def fit(papers: Iterable[Rows], recipe: Recipe, seeds: range) -> Perceptron:
    """Average one network for each seed.

    Each row also gets the length of its paper's highlights, so that long "key points" can be
    learnt from too. That input is then fixed at the usual length.
    """
    blocks, targets, weights, lengths = zip(*papers, strict=True)
    excess = np.log(np.repeat(lengths, list(map(len, blocks))) / _USUAL_REFERENCE_WORDS)
    inputs = np.column_stack([np.concatenate(blocks), excess.astype(np.float32)])
    mean = inputs.mean(axis=0, dtype=np.float64).astype(np.float32)
    spread = inputs.std(axis=0)
    scale = np.where(spread > 1e-3, 1 / (spread + 1e-3), 0)  # A constant input teaches nothing.
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    data = [
        torch.as_tensor(each, dtype=torch.float32, device=device)
        for each in ((inputs - mean) * scale, np.concatenate(targets), np.concatenate(weights))
    ]
    members = []
    for seed in seeds:
        torch.manual_seed(seed)
        hidden, biases, output, offset = _descend(data[0], data[1], data[2], recipe)
        hidden = hidden * scale
        members.append(Perceptron(hidden.T[:-1], biases - hidden @ mean, output[0], offset))
    return Perceptron.averaging(members)


def _descend(
    inputs: torch.Tensor, targets: torch.Tensor, weights: torch.Tensor, recipe: Recipe
) -> list[np.ndarray]:
    weights = weights / weights.mean()
    last = nn.Linear(recipe.hidden, 1)
    if not recipe.regression:
        nn.init.constant_(last.bias, float(torch.logit((targets * weights).mean(), eps=1e-4)))
    network = nn.Sequential(
        nn.Linear(inputs.shape[1], recipe.hidden), nn.ReLU(), nn.Dropout(recipe.dropout), last
    ).to(inputs.device)
    optimiser = torch.optim.AdamW(
        network.parameters(), weight_decay=recipe.weight_decay, fused=True
    )
    loss = functional.mse_loss if recipe.regression else functional.binary_cross_entropy_with_logits
    steps = math.ceil(len(inputs) / recipe.batch_size)
    epochs = max(recipe.epochs, math.ceil(_FEWEST_STEPS / steps))
    batches = (
        batch
        for _ in range(epochs)
        for batch in torch.randperm(len(inputs)).split(recipe.batch_size)
    )
    for step, batch in enumerate(batches):
        optimiser.param_groups[0]["lr"] = recipe.learning_rate * (1 - step / (epochs * steps))
        optimiser.zero_grad()
        losses = loss(network(inputs[batch])[:, 0], targets[batch], reduction="none")
        (losses * weights[batch]).mean().backward()
        optimiser.step()
    return [each.detach().cpu().numpy() for each in network.parameters()]
