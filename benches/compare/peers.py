"""Times one peer: `peers.py FOLDER KIND C PEER`. Prints its seconds and its answer as JSON.

A peer keeps its default tolerance, unless its name ends in one, as `lbfgs@1e-7` does. Imports stand inside the
functions, so that a whole process loads only its own.
"""

import json
import sys
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

Array = Any
Fit = Callable[[Array, Array], Any]


def equation(model: Any) -> list[float]:
    import numpy as np

    return [float(value) for value in np.append(model.intercept_, model.coef_)]


def ridge_grid(x: Array, y: Array) -> list[float]:
    """One target column for each penalty, which is far quicker than GridSearchCV."""
    import numpy as np
    from sklearn.linear_model import Ridge
    from sklearn.model_selection import KFold

    alphas, errors = np.logspace(-3, 4, 50), []
    for train, test in KFold(5).split(x):
        model = Ridge(alphas).fit(x[train], np.broadcast_to(y[train, None], (len(train), 50)))
        errors.append(((model.predict(x[test]) - y[test, None]) ** 2).mean(axis=0))
    means = np.mean(errors, axis=0)
    Ridge(alphas[means.argmin()]).fit(x, y)
    return [float(means.min())]


def logistic_grid(x: Array, y: Array) -> list[float]:
    import numpy as np
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import GridSearchCV
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    pipeline = make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000))
    search = GridSearchCV(pipeline, {"logisticregression__C": np.logspace(-3, 3, 20)}, cv=5)
    return [1 - float(search.fit(x, y).best_score_)]


def lasso_path(x: Array, y: Array, alphas: Array, peer: str, tolerance: float) -> Array:
    """For each α in turn, the intercept and the weights."""
    import numpy as np

    means = x.mean(axis=0)
    if peer == "skglm":
        from skglm import Lasso

        learner = Lasso(tol=tolerance, fit_intercept=False, max_iter=1000)
        weights = learner.path(np.subtract(x, means, order="F"), y - y.mean(), alphas)[1]
    else:
        from sklearn import linear_model

        options = {"alphas": alphas, "tol": tolerance, "max_iter": 10**6, "copy_X": False}
        weights = linear_model.lasso_path(np.subtract(x, means, order="F"), y - y.mean(), **options)[1]
    return np.column_stack([y.mean() - means @ weights, weights.T]).ravel()


def roc_chart(folder: Path) -> list[float]:
    import matplotlib.pyplot as plt
    from sklearn.datasets import load_breast_cancer
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import RocCurveDisplay
    from sklearn.model_selection import train_test_split
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    x, is_benign = load_breast_cancer(return_X_y=True)
    y = 1 - is_benign
    x_train, x_test, y_train, y_test = train_test_split(x, y, test_size=0.2, random_state=42, stratify=y)
    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(x_train, y_train)
    chart = RocCurveDisplay.from_estimator(model, x_test, y_test)
    plt.savefig(folder / "peer.png")
    return [float(chart.roc_auc)]


def csv_fit(folder: Path) -> list[float]:
    import polars
    from sklearn.linear_model import LogisticRegression

    table = polars.read_csv(folder / "table.csv")
    return equation(LogisticRegression().fit(table.drop("y").to_numpy(), table["y"].to_numpy()))


def fingerprint(matrix: Any) -> list[float]:
    """A sum that changes if any cell of a sparse matrix moves or changes. `linear.rs` computes the same."""
    cells = matrix.tocoo()
    return [float(cells.data @ (1 + (31 * cells.row.astype(int) + 17 * cells.col.astype(int)) % 101))]


def learner(kind: str, c: float, peer: str) -> Any:
    from sklearn import linear_model, svm

    if peer == "intelex":
        from sklearnex.linear_model import LinearRegression
        from sklearnex.svm import SVC

        return SVC(C=c, gamma=0.05) if kind == "rbf" else LinearRegression()
    if kind == "logistic":
        return linear_model.LogisticRegression(C=c, solver=peer, max_iter=1000)
    if kind == "hinge":
        return svm.LinearSVC(C=c, loss="hinge") if peer == "LinearSVC" else svm.SVC(C=c, kernel="linear")
    if kind == "rbf":
        return svm.SVC(C=c, gamma=0.05)
    return linear_model.Ridge() if kind == "ridge" else linear_model.LinearRegression()


def fit_of(folder: Path, kind: str, c: float, name: str) -> Fit:
    peer, _, tolerance = name.partition("@")
    if kind == "lasso-path":
        import numpy as np

        alphas = np.fromfile(folder / "alphas.bin")
        return lambda x, y: lasso_path(x, y, alphas, peer, float(tolerance))
    if kind in ("ridge-grid", "logistic-grid"):
        return ridge_grid if kind == "ridge-grid" else logistic_grid
    if kind == "tfidf":
        from sklearn.feature_extraction.text import TfidfVectorizer

        return lambda texts, _: TfidfVectorizer().fit_transform(texts)
    if kind == "auc":
        if peer == "intelex":
            from sklearnex.metrics import roc_auc_score
        else:
            from sklearn.metrics import roc_auc_score
        return lambda x, y: [float(roc_auc_score(y, x[:, 0]))]
    if peer == "glum":
        from glum import GeneralizedLinearRegressor as Glm

        return lambda x, y: equation(Glm(family="binomial", alpha=1 / (c * len(y)), l1_ratio=0).fit(x, y))
    model = learner(kind.removeprefix("sparse-"), c, peer)
    if tolerance:
        model.set_params(tol=float(tolerance), max_iter=100_000)
    if kind == "rbf":
        return lambda x, y: [*map(float, model.fit(x, y).support_), *map(float, model.dual_coef_[0])]
    return lambda x, y: equation(model.fit(x, y))


def main() -> None:
    warnings.simplefilter("ignore")
    folder = Path(sys.argv[1])
    kind = sys.argv[2]
    c = float(sys.argv[3])
    peer = sys.argv[4]
    if kind in ("roc-chart", "csv-fit"):
        print(json.dumps({"answer": roc_chart(folder) if kind == "roc-chart" else csv_fit(folder)}))
        return
    from data import load

    x, y = load(folder, kind)
    fit = fit_of(folder, kind, c, peer)
    seconds: list[float] = []
    while len(seconds) < 3 or (len(seconds) < 7 and sum(seconds) < 2):
        start = time.perf_counter()
        answer = fit(x, y)
        seconds.append(time.perf_counter() - start)
    if kind == "tfidf":
        answer = fingerprint(answer)
    print(json.dumps({"seconds": seconds, "answer": [float(value) for value in answer]}))


if __name__ == "__main__":
    main()
