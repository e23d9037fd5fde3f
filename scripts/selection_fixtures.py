"""Writes scikit-learn's splits, fold scores and searches to crates/eval/tests/fixtures."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from sklearn import model_selection as selection
from sklearn.linear_model import Ridge
from sklearn.utils.class_weight import compute_class_weight

FIXTURES = Path(__file__).parent.parent / "crates/eval/tests/fixtures"

# Rows in each class. Equal sizes tie when seats are apportioned, and ties draw from the random stream.
CLASS_SIZES = [[7, 6], [10, 10, 10], [31, 5, 2], [5, 5, 9, 9, 3, 3], [40, 17]]
SEEDS = [0, 42, 4_294_967_295]
SHARES = [0.2, 0.35, 0.5]


def listed(folds: Iterable[tuple[Any, Any]]) -> list[list[list[int]]]:
    return [[train.tolist(), test.tolist()] for train, test in folds]


def test_rows(folds: Iterable[tuple[Any, Any]]) -> list[list[int]]:
    return [test.tolist() for _, test in folds]


def split_case(sizes: list[int], seed: int, share: float, n_folds: int) -> dict[str, Any]:
    random = np.random.RandomState(seed // 2 + len(sizes))
    classes = random.permutation(np.repeat(np.arange(len(sizes)), sizes))
    rows = np.arange(len(classes))
    groups = random.permutation(np.concatenate([np.arange(12), random.randint(12, size=len(rows) - 12)]))
    repeated = {"n_splits": n_folds, "n_repeats": 2, "random_state": seed}
    return {
        "classes": classes.tolist(),
        "groups": groups.tolist(),
        "seed": seed,
        "share": share,
        "n_folds": n_folds,
        "plain_split": listed([selection.train_test_split(rows, test_size=share, random_state=seed)]),
        "stratified_split": listed(
            [selection.train_test_split(rows, test_size=share, random_state=seed, stratify=classes)]
        ),
        "group_split": listed(
            selection.GroupShuffleSplit(1, test_size=share, random_state=seed).split(rows, None, groups)
        ),
        "time_series": listed(selection.TimeSeriesSplit(n_folds, gap=1).split(rows)),
        "k_fold": test_rows(selection.KFold(n_folds).split(rows)),
        "repeated_k_fold": test_rows(selection.RepeatedKFold(**repeated).split(rows)),
        "stratified": test_rows(selection.StratifiedKFold(n_folds).split(rows, classes)),
        "repeated_stratified": test_rows(selection.RepeatedStratifiedKFold(**repeated).split(rows, classes)),
        "group": test_rows(selection.GroupKFold(n_folds).split(rows, None, groups)),
        "shuffled_group": test_rows(
            selection.GroupKFold(n_folds, shuffle=True, random_state=seed).split(rows, None, groups)
        ),
    }


def validation() -> dict[str, Any]:
    random = np.random.RandomState(3)
    x = random.randn(40, 1).round(3)
    y = (0.6 * x[:, 0] + random.randn(40)).round(3)
    alphas = np.geomspace(0.01, 1000, 11)
    folds = selection.KFold(5, shuffle=True, random_state=7)
    scoring = "neg_root_mean_squared_error"
    search = selection.GridSearchCV(Ridge(), {"alpha": alphas}, cv=folds, scoring=scoring)
    training, held_out = selection.validation_curve(
        Ridge(), x, y, param_name="alpha", param_range=alphas, cv=folds, scoring=scoring
    )
    classes, weights = random.randint(3, size=40), random.randint(1, 4, size=40)
    return {
        "x": x[:, 0].tolist(),
        "y": y.tolist(),
        "alphas": alphas.tolist(),
        "training_rmse": (-training).tolist(),
        "validation_rmse": (-held_out).tolist(),
        "r2": selection.cross_val_score(Ridge(), x, y, cv=folds).tolist(),
        "out_of_fold": selection.cross_val_predict(Ridge(), x, y, cv=folds).tolist(),
        "nested_rmse": (-selection.cross_val_score(search, x, y, cv=selection.KFold(4), scoring=scoring)).tolist(),
        "best": int(search.fit(x, y).best_index_),
        "classes": classes.tolist(),
        "weights": weights.tolist(),
        "balanced": compute_class_weight("balanced", classes=np.arange(3), y=classes, sample_weight=weights).tolist(),
    }


def main() -> None:
    splits = [
        split_case(sizes, seed, share, n_folds)
        for sizes in CLASS_SIZES
        for seed, share, n_folds in zip(SEEDS, SHARES, [5, 2, 3], strict=True)
    ]
    for name, content in [("splits", splits), ("validation", validation())]:
        (FIXTURES / f"{name}.json").write_text(json.dumps(content, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
