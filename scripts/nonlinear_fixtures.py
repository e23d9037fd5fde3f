"""Writes scikit-learn's answers for the nonlinear learners' tests.

The synthetic rows are not stored: the tests draw the same ones from the same seed.
"""

import json
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import shap
from numpy.typing import NDArray
from sklearn.cluster import KMeans
from sklearn.datasets import load_breast_cancer, load_diabetes
from sklearn.decomposition import PCA
from sklearn.ensemble import ExtraTreesClassifier, ExtraTreesRegressor, RandomForestClassifier, RandomForestRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

Array = NDArray[np.float64]
Case = dict[str, Any]

OUTPUT = Path(__file__).parent.parent / "crates/models/tests/fixtures/nonlinear.json"
NEW_ROWS = 25
SEEDS = 30
EXPLAINED_ROWS = 8


class Waves:
    """Normal columns with a curved target, cut into classes where the case gives cuts."""

    def __init__(self, case: Case) -> None:
        random = np.random.RandomState(7)
        self.x = random.standard_normal((case["rows"], case["columns"]))
        x0, x1, x2, x3 = self.x.T[:4]
        noise = 0.3 * random.standard_normal(case["rows"])
        quantity = x0 * x1 + np.sin(2 * x2) + (x3**2 - 1) / 2 + noise
        self.y: Any = np.digitize(quantity, case["cuts"]) if "cuts" in case else quantity
        self.weights = 0.5 + 0.5 * (np.arange(case["rows"]) % 4) if case.get("weighted") else None
        self.new = np.random.RandomState(8).standard_normal((NEW_ROWS, case["columns"]))


def kernel_of(case: Case) -> Case:
    return {name: case[name] for name in ("kernel", "gamma", "degree", "coef0") if name in case}


def svm(case: Case) -> Case:
    data = Waves(case)
    class_weight = {1: case["second_class_weight"]} if "second_class_weight" in case else None
    model = SVC(C=case["c"], class_weight=class_weight, tol=1e-8, break_ties=True, **kernel_of(case))
    model.fit(data.x, data.y, sample_weight=data.weights)
    answer = {"scores": model.decision_function(data.new), "classes": model.predict(data.new)}
    if len(case["cuts"]) == 1:
        settings = {"gamma": 1 / (case["columns"] * data.x.var()), **kernel_of(case)}
        kernel = pairwise_kernels(model.support_vectors_, metric=settings.pop("kernel"), filter_params=True, **settings)
        signed = model.dual_coef_[0]
        answer["dual_objective"] = np.abs(signed).sum() - signed @ kernel @ signed / 2
        answer["n_support_vectors"] = len(signed)
    return case | answer


def kernel_ridge(case: Case) -> Case:
    data = Waves(case)
    model = KernelRidge(alpha=case["alpha"], **kernel_of(case)).fit(data.x, data.y, sample_weight=data.weights)
    return case | {"outputs": model.predict(data.new)}


def outputs(model: Any, rows: Array) -> Any:
    return model.predict_proba(rows) if hasattr(model, "predict_proba") else model.predict(rows)


def neighbours(case: Case) -> Case:
    data = Waves(case)
    kind = KNeighborsClassifier if "cuts" in case else KNeighborsRegressor
    model = kind(case["k"], weights="distance" if case["by_distance"] else "uniform").fit(data.x, data.y)
    return case | {"outputs": outputs(model, data.new)}


def tree(case: Case) -> Case:
    """Shallow trees, in which no two splits tie and so the seed plays no part."""
    data = Waves(case)
    kind = DecisionTreeClassifier if "cuts" in case else DecisionTreeRegressor
    settings = {"criterion": case["criterion"], "max_depth": case["depth"], "min_samples_leaf": case["min_leaf"]}
    models = [kind(random_state=seed, **settings).fit(data.x, data.y, data.weights) for seed in range(SEEDS)]
    assert all(np.allclose(model.feature_importances_, models[0].feature_importances_) for model in models), case
    model = models[0]
    answer = {"outputs": outputs(model, data.new), "importances": model.feature_importances_}
    # For classes, the SHAP values are those of the last one.
    explanation = shap.TreeExplainer(model)(data.new[:EXPLAINED_ROWS])
    explanation = explanation[..., -1] if "cuts" in case else explanation
    explained = {"shap_base": explanation.base_values[0], "shap_values": explanation.values}
    return case | answer | explained | {"leaves": model.get_n_leaves()}


def perceptron(case: Case) -> Case:
    """aula standardises inside, so scikit-learn is given the standardised problem."""
    data = Waves(case)
    mean, scale = data.x.mean(axis=0), data.x.std(axis=0)
    kind = MLPClassifier if "cuts" in case else MLPRegressor
    offset, factor = (0, 1) if "cuts" in case else (data.y.mean(), data.y.std())
    model = kind(hidden_layer_sizes=[8, 5], alpha=0.1, batch_size=32, learning_rate_init=0.01, random_state=3)
    model.set_params(max_iter=case["epochs"], tol=case["tolerance"])
    model.fit((data.x - mean) / scale, (data.y - offset) / factor)
    return case | {"costs": model.loss_curve_, "outputs": offset + factor * outputs(model, (data.new - mean) / scale)}


def pca(case: Case) -> Case:
    x = load_breast_cancer().data[: case["rows"]]
    model = PCA(case["components"], whiten=case["whiten"], svd_solver="full").fit(x)
    return case | {
        "variances": model.explained_variance_,
        "ratios": model.explained_variance_ratio_,
        "last_component": model.components_[-1],
        "projected": model.transform(x[:3]),
    }


def spread(values: list[float]) -> Case:
    return {"mean": np.mean(values), "sd": np.std(values, ddof=1), "seeds": len(values)}


def bundled() -> Case:
    """Scores over many seeds, from training on the even rows and testing on the odd ones."""
    cancer, diabetes = load_breast_cancer(return_X_y=True), load_diabetes(return_X_y=True, scaled=False)

    def scores(kind: Any, x: Array, y: Array) -> Case:
        return spread([kind(random_state=seed).fit(x[::2], y[::2]).score(x[1::2], y[1::2]) for seed in range(SEEDS)])

    return {
        "tree_accuracy": scores(DecisionTreeClassifier, *cancer),
        "forest_accuracy": scores(RandomForestClassifier, *cancer),
        "extra_trees_accuracy": scores(ExtraTreesClassifier, *cancer),
        "extra_trees_r2": scores(ExtraTreesRegressor, *diabetes),
        "tree_r2": scores(DecisionTreeRegressor, *diabetes),
        "forest_r2": scores(RandomForestRegressor, *diabetes),
        "inertia": spread([KMeans(6, n_init=1, random_state=seed).fit(diabetes[0]).inertia_ for seed in range(SEEDS)]),
    }


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    small: Case = {"rows": 200, "columns": 5}
    two, three = small | {"cuts": [0.0]}, small | {"cuts": [-0.5, 0.5]}
    cubic = {"kernel": "poly", "degree": 3, "gamma": 0.3, "coef0": 1.0}
    svms = [
        two | {"kernel": "rbf", "c": 1.0},
        two | {"kernel": "linear", "c": 0.5},
        two | cubic | {"c": 2.0},
        two | {"kernel": "rbf", "gamma": 0.4, "c": 3.0, "weighted": True, "second_class_weight": 2.5},
        two | {"rows": 3000, "columns": 20, "kernel": "rbf", "gamma": 0.05, "c": 1.0},
        two | {"rows": 2000, "columns": 10, "kernel": "rbf", "gamma": 0.1, "c": 100.0},
        two | {"rows": 2000, "cuts": [3.5], "kernel": "rbf", "gamma": 0.2, "c": 10.0},
        two | {"rows": 900, "columns": 101, "kernel": "rbf", "c": 5.0},
        three | {"kernel": "rbf", "gamma": 0.3, "c": 2.0, "weighted": True},
        small | cubic | {"cuts": [-1.0, -0.2, 0.3, 1.0], "c": 1.0},
    ]
    ridges = [
        small | {"kernel": "linear", "alpha": 2.0},
        small | cubic | {"alpha": 0.5},
        small | {"kernel": "rbf", "gamma": 0.2, "alpha": 0.1, "weighted": True},
    ]
    shapes = [three | {"rows": 700}, three | {"columns": 13}, small | {"rows": 700}, small | {"columns": 13}]
    shallow = {"rows": 800, "depth": 3, "min_leaf": 20}
    trees = [
        two | shallow | {"criterion": "gini"},
        three | shallow | {"criterion": "gini"},
        three | shallow | {"criterion": "entropy"},
        small | shallow | {"criterion": "squared_error", "depth": 5},
        three | shallow | {"criterion": "gini", "depth": 2, "min_leaf": 1, "weighted": True},
    ]
    perceptrons = [three | {"epochs": 15, "tolerance": 1e-4}, small | {"epochs": 200, "tolerance": 1e-2}]
    pcas = [
        {"rows": 569, "components": 3, "whiten": False},
        {"rows": 569, "components": 30, "whiten": True},
        {"rows": 12, "components": 5, "whiten": False},
    ]
    fixtures = {
        "svm": [svm(case) for case in svms],
        "kernel_ridge": [kernel_ridge(case) for case in ridges],
        "neighbours": [neighbours(case | {"k": 7, "by_distance": by}) for case in shapes for by in (False, True)],
        "tree": [tree(case) for case in trees],
        "perceptron": [perceptron(case) for case in perceptrons],
        "pca": [pca(case) for case in pcas],
        "bundled": bundled(),
    }
    OUTPUT.write_text(
        json.dumps(fixtures, default=lambda array: array.ravel().tolist() if array.ndim else array.item()) + "\n"
    )


if __name__ == "__main__":
    main()
