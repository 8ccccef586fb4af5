"""The ranker's one kind of network: a hidden layer of ReLUs and one output."""

from typing import NamedTuple

import numpy as np


class Perceptron(NamedTuple):
    hidden_weights: np.ndarray
    hidden_biases: np.ndarray
    output_weights: np.ndarray
    output_bias: np.ndarray

    def __call__(self, inputs: np.ndarray) -> np.ndarray:
        hidden = np.maximum(inputs @ self.hidden_weights + self.hidden_biases, 0)
        return hidden @ self.output_weights + self.output_bias

    @classmethod
    def averaging(cls, members: list["Perceptron"]) -> "Perceptron":
        """One wide network whose output is the mean of the members' outputs."""
        weights, biases, outputs, offsets = zip(*members, strict=True)
        return cls(
            np.ascontiguousarray(np.hstack(weights)),  # safetensors can store no other layout.
            np.hstack(biases),
            np.hstack(outputs) / len(members),
            np.mean(offsets, axis=0),
        )
