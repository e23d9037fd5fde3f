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


def path_objective(x: Array, y: Array, alphas: Array, answer: Array) -> float:
    """The geometric mean of the lasso's costs, so that each α counts alike."""
    equations = answer.reshape(len(alphas), -1)
    errors = y[:, None] - x @ equations[:, 1:].T - equations[:, 0]
    costs = (errors**2).mean(axis=0) / 2 + alphas * np.abs(equations[:, 1:]).sum(axis=1)
    return float(np.exp(np.log(costs).mean()))


def objective(folder: Path, kind: str, c: float, x: Array, y: Array, answer: Array) -> float:
    if len(answer) == 1:
        return float(answer[0])
    if kind == "lasso-path":
        return path_objective(x, y, np.fromfile(folder / "alphas.bin"), answer)
    if kind == "rbf":
        return dual_objective(x, answer)
    scores = x @ answer[1:] + answer[0]
    size = answer[1:] @ answer[1:]
    if kind in ("least-squares", "ridge"):
        # An exact fit leaves only rounding, which says nothing about quality.
        return float(max(((y - scores) ** 2).sum(), 1e-15 * y @ y) + size * (kind == "ridge"))
    margins = (2 * y - 1) * scores
    losses = np.maximum(0, 1 - margins) if kind.endswith("hinge") else np.logaddexp(0, -margins)
    return float(size / 2 + c * losses.sum())


def main() -> None:
    folder = Path(sys.argv[1])
    kind = sys.argv[2]
    c = float(sys.argv[3])
    x, y = load(folder, kind)
    print(json.dumps([objective(folder, kind, c, x, y, np.array(answer)) for answer in json.load(sys.stdin)]))


if __name__ == "__main__":
    main()
