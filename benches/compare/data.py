"""Makes a task's seeded data: `data.py FOLDER KIND ROWS COLUMNS VARIANT`. Both sides read the same raw files."""

import sys
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit
from sklearn.datasets import load_breast_cancer

Array = NDArray[Any]


def make(kind: str, rows: int, columns: int, variant: str) -> tuple[Array, Array]:
    random = np.random.default_rng(0)
    if kind in ("logistic-grid", "roc-chart"):
        x, is_benign = load_breast_cancer(return_X_y=True)
        return x, 1 - is_benign
    if kind == "auc":
        y = random.random(rows) < 0.3
        return expit(y + random.standard_normal(rows))[:, None], y
    x = random.standard_normal((rows, columns))
    if kind == "rbf":
        score = x[:, 0] * x[:, 1] + np.sin(2 * x[:, 2]) + (x[:, 3] ** 2 - 1) / 2 + random.normal(0, 0.3, rows)
        return x, score > (np.quantile(score, 0.99) if variant == "rare" else 0)

    for column in range(1, columns):
        x[:, column] = 0.7 * x[:, column - 1] + np.sqrt(1 - 0.7**2) * x[:, column]
    score = x @ random.normal(0, 0.3, columns) + 0.5
    if variant == "scaled":
        x *= np.logspace(-3, 6, columns)
    if kind in ("least-squares", "ridge", "ridge-grid"):
        return x, score + random.standard_normal(rows)
    noisy = score + random.logistic(size=rows)
    return x, noisy > (np.quantile(noisy, 0.99) if variant == "rare" else 0)


def load(folder: Path) -> tuple[Array, Array]:
    y = np.fromfile(folder / "y.bin")
    return np.fromfile(folder / "x.bin").reshape(len(y), -1), y


def main() -> None:
    folder, kind = Path(sys.argv[1]), sys.argv[2]
    x, y = make(kind, int(sys.argv[3]), int(sys.argv[4]), sys.argv[5])
    x.tofile(folder / "x.bin")
    y.astype(float).tofile(folder / "y.bin")
    if kind == "csv-fit":
        import polars

        table = polars.DataFrame(x, schema=[f"x{column + 1}" for column in range(x.shape[1])])
        table.with_columns(y=y.astype(int)).write_csv(folder / "table.csv")


if __name__ == "__main__":
    main()
