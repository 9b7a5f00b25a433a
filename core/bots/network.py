"""A small neural network, as a game ships it. `training/gradient_descent.py` trains one."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]


class Network:
    """Each layer is a matrix of weights, with the biases as its last row."""

    def __init__(self, layers: Sequence[Matrix]) -> None:
        self.layers = list(layers)

    @classmethod
    def load(cls, file: Path) -> "Network":
        with np.load(file) as arrays:
            return cls([arrays[name].astype(np.float32) for name in arrays.files])

    def save(self, file: Path) -> None:
        np.savez_compressed(file, *[layer.astype(np.float16) for layer in self.layers])

    def __call__(self, rows: Sequence[Sequence[float]] | Matrix) -> Matrix:
        """Return a row of outputs for each row of features."""
        values = np.asarray(rows, dtype=np.float32)
        *hidden, last = self.layers
        for layer in hidden:
            values = np.maximum(values @ layer[:-1] + layer[-1], 0)
        return values @ last[:-1] + last[-1]
