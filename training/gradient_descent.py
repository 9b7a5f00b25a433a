"""Gradient descent for the networks that games ship."""

from itertools import pairwise

import numpy as np

from tabletui.core.bots.network import Network

BATCH = 256


def untrained(sizes, generator):
    """A network with layers of these sizes, which answers 0 to everything."""
    layers = [
        generator.normal(0, inputs**-0.5, (inputs + 1, outputs)).astype(np.float32)
        for inputs, outputs in pairwise(sizes)
    ]
    layers[-1][:] = 0
    return Network(layers)


def averaged(networks):
    """One wide network that answers with the mean of these, whose layers are alike in size."""
    layers = [np.hstack([network.layers[0] for network in networks])]
    for same in list(zip(*[network.layers for network in networks], strict=True))[1:]:
        weights = [[layer[:-1] * (layer is other) for other in same] for layer in same]
        layers.append(np.vstack([np.block(weights), np.hstack([layer[-1] for layer in same])]))
    layers[-1] = np.mean(np.hsplit(layers[-1], len(networks)), axis=0)
    return Network(layers)


def train(network, rows, targets, rates, decay, generator):
    """Least squares by AdamW, with one pass for each of the rates. A target of NaN is left out."""
    means = [np.zeros_like(layer) for layer in network.layers]
    squares = [np.zeros_like(layer) for layer in network.layers]
    steps = 0
    for rate in rates:
        for batch in np.array_split(generator.permutation(len(rows)), max(1, len(rows) // BATCH)):
            steps += 1
            slopes = _slopes(network, rows[batch].astype(np.float32), targets[batch])
            for layer, slope, mean, square in zip(network.layers, slopes, means, squares, strict=True):
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope**2 + 1e-16 - square)
                step = mean / (1 - 0.9**steps) / np.sqrt(square / (1 - 0.99**steps))
                layer -= rate * (step + decay * layer)


def _slopes(network, rows, targets):
    inputs = [rows]
    for layer in network.layers[:-1]:
        inputs.append(np.maximum(inputs[-1] @ layer[:-1] + layer[-1], 0))
    last = network.layers[-1]
    error = np.nan_to_num(inputs[-1] @ last[:-1] + last[-1] - targets) / len(rows)
    slopes = []
    for layer, values in zip(reversed(network.layers), reversed(inputs), strict=True):
        slopes.append(np.vstack([values.T @ error, error.sum(axis=0)]))
        if values is not rows:
            error = np.where(values > 0, error @ layer[:-1].T, 0)
    return slopes[::-1]
