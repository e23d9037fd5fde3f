"""Scores answers by one formula for both sides: `quality.py FOLDER KIND C`, with a JSON list of answers as input.

Prints one number for each answer. Lower is better.
"""

import json
import sys
from pathlib import Path

import numpy as np
from data import Array, load
from sklearn.metrics.pairwise import rbf_kernel


def dual_objective(x: Array, answer: Array) -> float:
    """The answer lists the support vectors' rows, then their signed coefficients."""
    rows, coefficients = answer.reshape(2, -1)
    support = x[rows.astype(int)]
    pulls = [rbf_kernel(block, support, gamma=0.05) @ coefficients for block in np.array_split(support, 20)]
    return float(coefficients @ np.concatenate(pulls) / 2 - np.abs(coefficients).sum())


def objective(kind: str, c: float, x: Array, y: Array, answer: Array) -> float:
    if len(answer) == 1:
        return float(answer[0])
    if kind == "rbf":
        return dual_objective(x, answer)
    scores, size = x @ answer[1:] + answer[0], answer[1:] @ answer[1:]
    if kind in ("least-squares", "ridge"):
        # An exact fit leaves only rounding, which says nothing about quality.
        return float(max(((y - scores) ** 2).sum(), 1e-15 * y @ y) + size * (kind == "ridge"))
    margins = (2 * y - 1) * scores
    losses = np.maximum(0, 1 - margins) if kind == "hinge" else np.logaddexp(0, -margins)
    return float(size / 2 + c * losses.sum())


def main() -> None:
    (x, y), kind, c = load(Path(sys.argv[1])), sys.argv[2], float(sys.argv[3])
    print(json.dumps([objective(kind, c, x, y, np.array(answer)) for answer in json.load(sys.stdin)]))


if __name__ == "__main__":
    main()
