"""Writes the expected metrics, curves, intervals and tests for crates/eval/tests/measure.

The values come from scikit-learn, statsmodels and SciPy. None of them has DeLong's variance or the corrected t-test, so
those are computed here from their definitions, pair by pair. Run it from the repository's root.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import special, stats
from sklearn import metrics
from sklearn.calibration import calibration_curve
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.proportion import proportion_confint

Array = NDArray[Any]
Case = dict[str, Any]

FOLDER = Path("crates/eval/tests/fixtures")
Z = stats.norm.ppf(0.975)


def weight_choices(random: np.random.RandomState, rows: int) -> list[Array | None]:
    """No weights, whole ones with some zeros, and fractional ones."""
    return [None, random.randint(0, 4, rows).astype(float), random.uniform(0.1, 3, rows).round(2)]


def class_metrics(truth: Array, predicted: Array, weights: Array | None) -> Case:
    recalls = metrics.recall_score(truth, predicted, average=None, sample_weight=weights)
    expected = {
        "accuracy": metrics.accuracy_score(truth, predicted, sample_weight=weights),
        "balanced_accuracy": metrics.balanced_accuracy_score(truth, predicted, sample_weight=weights),
        "geometric_mean": stats.gmean(recalls),
        "mcc": metrics.matthews_corrcoef(truth, predicted, sample_weight=weights),
        "kappa": metrics.cohen_kappa_score(truth, predicted, sample_weight=weights),
    }
    for average in ["macro", "weighted", "micro"]:
        rates = metrics.precision_recall_fscore_support(truth, predicted, average=average, sample_weight=weights)
        expected |= {f"{name}_{average}": rate for name, rate in zip(["precision", "recall", "f1"], rates)}
    return expected


def binary_case(truth: Array, probabilities: Array, weights: Array | None) -> Case:
    predicted = (probabilities >= 0.5).astype(int)
    expected = class_metrics(truth, predicted, weights) | {
        "precision": metrics.precision_score(truth, predicted, sample_weight=weights),
        "recall": metrics.recall_score(truth, predicted, sample_weight=weights),
        "specificity": metrics.recall_score(truth, predicted, pos_label=0, sample_weight=weights),
        "npv": metrics.precision_score(truth, predicted, pos_label=0, sample_weight=weights),
        "f1": metrics.f1_score(truth, predicted, sample_weight=weights),
        "roc_auc": metrics.roc_auc_score(truth, probabilities, sample_weight=weights),
        "average_precision": metrics.average_precision_score(truth, probabilities, sample_weight=weights),
        "log_loss": metrics.log_loss(truth, probabilities, sample_weight=weights),
        "brier": metrics.brier_score_loss(truth, probabilities, sample_weight=weights),
    }
    false_rates, true_rates, thresholds = metrics.roc_curve(
        truth, probabilities, sample_weight=weights, drop_intermediate=False
    )
    precisions, recalls, _ = metrics.precision_recall_curve(truth, probabilities, sample_weight=weights)
    case = {
        "truth": truth,
        "probabilities": probabilities,
        "weights": weights,
        "metrics": expected,
        "f2": metrics.fbeta_score(truth, predicted, beta=2, sample_weight=weights),
        "roc": [false_rates, true_rates, thresholds[1:]],
        "precision_recall": [recalls[::-1], precisions[::-1]],
    }
    # scikit-learn's calibration curve takes no weights, so whole ones become repeated rows.
    repeats = np.ones(len(truth)) if weights is None else weights
    if (repeats == repeats.round()).all():
        rows = np.repeat(np.arange(len(truth)), repeats.astype(int))
        for strategy, bins in [("uniform", 10), ("quantile", 4)]:
            case[strategy] = calibration_curve(truth[rows], probabilities[rows], n_bins=bins, strategy=strategy)
    return case


def binary_cases(random: np.random.RandomState) -> list[Case]:
    truth = (random.uniform(size=50) < 0.3).astype(int)
    distinct = special.expit(1.5 * truth - 1 + random.normal(size=50)).round(6)
    tied = distinct.round(1)
    tied[:2] = 1 - truth[:2]  # Two certain mistakes, which the log loss has to clip.
    return [
        binary_case(truth, scores, weights) for scores in [distinct, tied] for weights in weight_choices(random, 50)
    ]


def multiclass_case(truth: Array, probabilities: Array, weights: Array | None) -> Case:
    predicted = probabilities.argmax(axis=1)
    expected = class_metrics(truth, predicted, weights) | {
        "roc_auc": metrics.roc_auc_score(truth, probabilities, multi_class="ovr", sample_weight=weights),
        "average_precision": metrics.average_precision_score(truth, probabilities, sample_weight=weights),
        "log_loss": metrics.log_loss(truth, probabilities, sample_weight=weights),
        "brier": metrics.brier_score_loss(truth, probabilities, sample_weight=weights),
    }
    return {
        "truth": truth,
        "probabilities": probabilities.ravel(),
        "weights": weights,
        "metrics": expected,
        "matrix": metrics.confusion_matrix(truth, predicted, sample_weight=weights).ravel(),
        "report": metrics.precision_recall_fscore_support(truth, predicted, sample_weight=weights),
    }


def multiclass_cases(random: np.random.RandomState) -> list[Case]:
    truth = random.choice(4, size=60, p=[0.4, 0.3, 0.2, 0.1])
    leanings = special.softmax(1.2 * np.eye(4)[truth] + random.normal(size=(60, 4)), axis=1)
    probabilities = np.array([random.multinomial(16, leaning) / 16 for leaning in leanings])
    return [multiclass_case(truth, probabilities, weights) for weights in weight_choices(random, 60)]


def regression_cases(random: np.random.RandomState) -> list[Case]:
    truth = random.normal(100, 20, 40).round(3)
    predicted = (truth + random.normal(2, 9, 40)).round(3)
    functions = {
        "mae": metrics.mean_absolute_error,
        "mse": metrics.mean_squared_error,
        "rmse": metrics.root_mean_squared_error,
        "r2": metrics.r2_score,
    }
    return [
        {
            "truth": truth,
            "predicted": predicted,
            "weights": weights,
            "metrics": {
                name: function(truth, predicted, sample_weight=weights) for name, function in functions.items()
            },
        }
        for weights in weight_choices(random, 40)
    ]


def deviance_cases() -> list[Case]:
    random = np.random.RandomState(1)
    predicted = random.lognormal(0.5, 0.7, 120).round(3)
    sources = [
        ("poisson_deviance", metrics.mean_poisson_deviance, random.poisson(predicted).astype(float)),
        ("gamma_deviance", metrics.mean_gamma_deviance, random.gamma(3, predicted / 3).round(4)),
    ]
    cases = []
    for name, function, truth in sources:
        losses = np.array([function([actual], [guess]) for actual, guess in zip(truth, predicted)])
        for weights in weight_choices(random, 120):
            value = function(truth, predicted, sample_weight=weights)
            case = {"name": name, "truth": truth, "predicted": predicted, "weights": weights, "value": value}
            cases.append(case | {"interval": studentised(losses, random) if weights is None else None})
    return cases


def studentised(losses: Array, random: np.random.RandomState) -> Array:
    """The studentised bootstrap's 95% interval for the mean."""
    resamples = random.choice(losses, (200_000, len(losses)))
    statistics = (resamples.mean(axis=1) - losses.mean()) / resamples.std(axis=1)
    return np.asarray(losses.mean() - np.quantile(statistics, [0.975, 0.025]) * losses.std())


def wilson_cases() -> list[Case]:
    return [
        {"arguments": [found, trials, level], "interval": proportion_confint(found, trials, 1 - level, "wilson")}
        for found, trials in [(8, 10), (0, 10), (10, 10), (1, 1), (3, 1000), (499_000, 1_000_000)]
        for level in [0.95, 0.8]
    ]


def student_cases() -> list[list[float]]:
    """Degrees of freedom, a share, and the quantile at that share."""
    return [
        [degrees, share, stats.t.ppf(share, degrees)]
        for degrees in [1, 4, 30.5, 999, 1000, 20_000, 109_810, 999_999, 1e12]
        for share in [0.025, 0.75, 0.975, 0.99995]
    ]


def mcnemar_cases() -> list[Case]:
    return [
        {"counts": [wins, losses], "p": mcnemar([[0, wins], [losses, 0]], exact=True).pvalue}
        for wins, losses in [(0, 0), (3, 0), (6, 0), (5, 15), (7, 7), (8, 7), (130, 95), (2400, 2500), (9000, 9300)]
    ]


def on_logit_scale(value: float, variance: float) -> list[float]:
    reach = Z * np.sqrt(variance) / (value * (1 - value))
    return [value, special.expit(special.logit(value) - reach), special.expit(special.logit(value) + reach)]


def ranking_case(random: np.random.RandomState) -> Case:
    truth = (random.uniform(size=80) < 0.35).astype(int)
    shared = random.normal(size=80)
    first, second = ((gap * truth + shared + 0.6 * random.normal(size=80)).round(1) for gap in [1.6, 0.7])

    def ordered_pairs(scores: Array) -> Array:
        return np.asarray(np.heaviside(np.subtract.outer(scores[truth == 1], scores[truth == 0]), 0.5))

    def variance(pairs: Array) -> float:
        return float(sum(pairs.mean(axis=axis).var(ddof=1) / pairs.shape[1 - axis] for axis in [0, 1]))

    pairs, difference = ordered_pairs(first), ordered_pairs(first) - ordered_pairs(second)
    error = np.sqrt(variance(difference))
    precision = metrics.average_precision_score(truth, first)
    deleted = [metrics.average_precision_score(np.delete(truth, row), np.delete(first, row)) for row in range(80)]
    return {
        "truth": truth,
        "first": first,
        "second": second,
        "roc_auc": on_logit_scale(pairs.mean(), variance(pairs)),
        "average_precision": on_logit_scale(precision, ((np.array(deleted) - precision) ** 2).sum()),
        "difference": difference.mean() + np.array([0, -Z, Z]) * error,
        "p": 2 * stats.norm.sf(abs(difference.mean()) / error),
    }


def fold_case(random: np.random.RandomState) -> Case:
    first, second = random.normal(0.84, 0.02, 10).round(4), random.normal(0.8, 0.02, 10).round(4)
    mean, error = (first - second).mean(), np.sqrt((first - second).var(ddof=1) * (1 / 10 + 1 / 9))
    return {
        "first": first,
        "second": second,
        "difference": [mean, *stats.t.interval(0.95, 9, mean, error)],
        "p": 2 * stats.t.sf(abs(mean) / error, 9),
    }


def bootstrap_case(random: np.random.RandomState) -> Case:
    errors = random.standard_t(6, 150).round(3)
    squares = errors**2
    bca = stats.bootstrap((squares,), np.mean, n_resamples=200_000, batch=10_000, rng=np.random.default_rng(0))
    return {
        "errors": errors,
        "bca": list(bca.confidence_interval),
        "studentised": studentised(squares, random),
    }


def write(name: str, contents: Case) -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    text = json.dumps(contents, default=lambda value: value.tolist(), separators=(",", ":"), allow_nan=False)
    (FOLDER / name).write_text(text + "\n")


def main() -> None:
    random = np.random.RandomState(0)
    write(
        "metrics.json",
        {
            "binary": binary_cases(random),
            "multiclass": multiclass_cases(random),
            "regression": regression_cases(random),
            "deviance": deviance_cases(),
        },
    )
    write(
        "uncertainty.json",
        {
            "wilson": wilson_cases(),
            "student": student_cases(),
            "mcnemar": mcnemar_cases(),
            "ranking": ranking_case(random),
            "folds": fold_case(random),
            "bootstrap": bootstrap_case(random),
        },
    )


if __name__ == "__main__":
    main()
