"""Makes a task's seeded data: `data.py FOLDER KIND ROWS COLUMNS VARIANT`. Both sides read the same raw files."""

import sys
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from scipy.special import expit
from sklearn.datasets import load_breast_cancer
from sklearn.preprocessing import normalize

Array = NDArray[Any]

CELLS_IN_A_SPARSE_ROW = 50
VOCABULARY = 50_000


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
    if kind in ("least-squares", "ridge", "ridge-grid", "lasso-path"):
        return x, score + random.standard_normal(rows)
    noisy = score + random.logistic(size=rows)
    return x, noisy > (np.quantile(noisy, 0.99) if variant == "rare" else 0)


def lasso_alphas(x: Array, y: Array) -> Array:
    """scikit-learn's default path: from where every weight is 0 down to a thousandth of that."""
    largest = np.abs((y - y.mean()) @ x).max() / len(y)
    alphas: Array = largest * np.logspace(0, -3, 100)
    return alphas


def zipf(count: int) -> Array:
    """Shares that fall as those of words do: a few are everywhere, and most are rare."""
    shares: Array = 1 / np.arange(3, count + 3)
    return shares / float(shares.sum())


def make_texts(rows: int) -> list[str]:
    """Messages of 5 to 25 invented words. About one word in a hundred has an accent."""
    random = np.random.default_rng(0)
    letters = list("abcdefghijklmnopqrstuvwxyzé")
    letter_shares = [0.998 / 26] * 26 + [0.002]
    words = ["".join(random.choice(letters, random.integers(2, 10), p=letter_shares)) for _ in range(VOCABULARY)]
    lengths = random.integers(5, 26, rows)
    drawn = random.choice(VOCABULARY, lengths.sum(), p=zipf(VOCABULARY))
    messages = np.split(drawn, lengths.cumsum()[:-1])
    return [" ".join(words[word] for word in message).capitalize() + "." for message in messages]


def make_sparse(rows: int, columns: int) -> tuple[Any, Array]:
    """Rows of length 1 that look like TF-IDF, and classes that overlap."""
    random = np.random.default_rng(0)
    draws = random.choice(columns, (rows, 2 * CELLS_IN_A_SPARSE_ROW), p=zipf(columns))
    chosen = [sorted(list(dict.fromkeys(row))[:CELLS_IN_A_SPARSE_ROW]) for row in draws.tolist()]
    row_starts = np.cumsum([0, *map(len, chosen)])
    values = random.lognormal(0, 0.5, row_starts[-1])
    x = normalize(csr_matrix((values, np.concatenate(chosen), row_starts), shape=(rows, columns)))
    scores = x @ random.normal(0, 3, columns)
    return x, scores - np.median(scores) + random.logistic(size=rows) > 0


def save_sparse(folder: Path, x: Any, y: Array) -> None:
    arrays = {"x": x.data, "columns": x.indices, "row_starts": x.indptr, "y": y}
    for name, array in arrays.items():
        array.astype(float).tofile(folder / f"{name}.bin")


def load(folder: Path, kind: str) -> tuple[Any, Any]:
    if kind == "tfidf":
        return (folder / "texts.txt").read_text("utf-8").splitlines(), None
    cells = np.fromfile(folder / "x.bin")
    y = np.fromfile(folder / "y.bin")
    if kind.startswith("sparse-"):
        columns = np.fromfile(folder / "columns.bin").astype(np.int32)
        row_starts = np.fromfile(folder / "row_starts.bin").astype(np.int32)
        return csr_matrix((cells, columns, row_starts)), y
    return cells.reshape(len(y), -1), y


def main() -> None:
    folder = Path(sys.argv[1])
    kind = sys.argv[2]
    rows = int(sys.argv[3])
    columns = int(sys.argv[4])
    if kind == "tfidf":
        (folder / "texts.txt").write_text("\n".join(make_texts(rows)), "utf-8")
        return
    if kind.startswith("sparse-"):
        save_sparse(folder, *make_sparse(rows, columns))
        return
    x, y = make(kind, rows, columns, sys.argv[5])
    x.tofile(folder / "x.bin")
    y.astype(float).tofile(folder / "y.bin")
    if kind == "lasso-path":
        lasso_alphas(x, y).tofile(folder / "alphas.bin")
    if kind == "csv-fit":
        import polars

        table = polars.DataFrame(x, schema=[f"x{column + 1}" for column in range(x.shape[1])])
        table.with_columns(y=y.astype(int)).write_csv(folder / "table.csv")


if __name__ == "__main__":
    main()
