"""The data and the peers of the boosting and forest tasks. `trees.rs` is aula's side.

`trees.py data FOLDER KIND ROWS COLUMNS` makes a task's seeded data. `trees.py time FOLDER KIND C PEER` times one
peer, and prints its seconds and its error on rows that it has not seen.
"""

import json
import sys
import time
import warnings
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

RUNS = 3
TEST_ROWS = 25_000
# The levels of the first columns of `boosting-categories`.
LEVELS = (3, 8, 20, 50, 100)


def make(kind: str, rows: int, columns: int) -> tuple[Array, Array]:
    """Every column counts, alone and with its neighbour, though the later ones count less."""
    random = np.random.default_rng(0)
    x = random.standard_normal((rows, columns))
    effects = x.copy()
    if kind == "boosting-categories":
        for column, n_levels in enumerate(LEVELS):
            codes = random.integers(n_levels, size=rows)
            x[:, column] = codes
            effects[:, column] = random.standard_normal(n_levels)[codes]
    terms = (np.sin(2 * effects) + effects * np.roll(effects, 1, axis=1) / 2) / np.sqrt(np.arange(1, columns + 1))
    if kind == "boosting-26-classes":
        scores = 2 * terms @ random.standard_normal((columns, 26))
        return x, (scores + random.gumbel(size=scores.shape)).argmax(axis=1)
    return x, 2 * terms.sum(axis=1) + random.logistic(size=rows) > 0


def save(folder: Path, kind: str, rows: int, columns: int) -> None:
    # An error rate is noisier than a log loss, and needs more rows to be known to 1%.
    test_rows = 4 * rows if kind == "forest" else TEST_ROWS
    x, y = make(kind, rows + test_rows, columns)
    for place, part in ((folder, slice(rows)), (folder / "test", slice(rows, None))):
        place.mkdir(exist_ok=True)
        x[part].tofile(place / "x.bin")
        y[part].astype(float).tofile(place / "y.bin")


def load(folder: Path) -> tuple[Array, Array]:
    y = np.fromfile(folder / "y.bin").astype(int)
    return np.fromfile(folder / "x.bin").reshape(len(y), -1), y


def learner(kind: str, peer: str, columns: int) -> tuple[Any, dict[str, Any]]:
    """A peer's learner, and the arguments of its `fit`."""
    categories = list(range(len(LEVELS))) if kind == "boosting-categories" else []
    if kind == "forest":
        if peer == "intelex":
            from sklearnex.ensemble import RandomForestClassifier
        else:
            from sklearn.ensemble import RandomForestClassifier
        return RandomForestClassifier(n_jobs=2, random_state=0), {}
    shared = {"learning_rate": 0.1, "random_state": 0}
    if peer == "LightGBM":
        from lightgbm import LGBMClassifier

        model = LGBMClassifier(n_estimators=200, num_leaves=31, reg_lambda=1, n_jobs=2, verbose=-1)
        return model.set_params(**shared), {"categorical_feature": categories}
    if peer == "XGBoost":
        from xgboost import XGBClassifier

        types = ["c" if column in categories else "q" for column in range(columns)]
        shape = {"max_leaves": 31, "max_depth": 0, "grow_policy": "lossguide", "tree_method": "hist"}
        if kind == "boosting-26-classes":
            # XGBoost doubles the softmax's Hessian, which halves each step. These make its steps the others'.
            shared |= {"learning_rate": 0.2, "reg_lambda": 2, "min_child_weight": 0}
        return XGBClassifier(n_estimators=200, feature_types=types, enable_categorical=True, **shape, **shared), {}
    from sklearn.ensemble import HistGradientBoostingClassifier

    settings = {"max_iter": 200, "l2_regularization": 1, "early_stopping": False}
    return HistGradientBoostingClassifier(categorical_features=categories or None, **settings, **shared), {}


def error(kind: str, probabilities: Array, y: Array) -> float:
    if kind == "forest":
        return float(np.mean(probabilities.argmax(axis=1) != y))
    return float(-np.log(probabilities[np.arange(len(y)), y]).mean())


def time_peer(folder: Path, kind: str, peer: str) -> dict[str, list[float]]:
    x, y = load(folder)
    test_x, test_y = load(folder / "test")
    model, arguments = learner(kind, peer, x.shape[1])
    only_predicts = kind == "boosting-predict"
    if only_predicts:
        # The small part trains the model, and the large one is predicted.
        model.fit(test_x, test_y, **arguments)
    seconds = []
    for _ in range(RUNS):
        start = time.perf_counter()
        result = model.predict_proba(x) if only_predicts else model.fit(x, y, **arguments)
        seconds.append(time.perf_counter() - start)
    answer = error(kind, result, y) if only_predicts else error(kind, result.predict_proba(test_x), test_y)
    return {"seconds": seconds, "answer": [answer]}


def main() -> None:
    warnings.simplefilter("ignore")
    action, folder, kind, *rest = sys.argv[1:]
    if action == "data":
        save(Path(folder), kind, int(rest[0]), int(rest[1]))
    else:
        print(json.dumps(time_peer(Path(folder), kind, rest[-1])))


if __name__ == "__main__":
    main()
