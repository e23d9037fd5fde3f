"""The tasks of the comparison, and the speed that each must reach."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Task:
    kind: str
    rows: int
    columns: int
    peers: tuple[str, ...]
    must: float = 1.0
    """How many times faster than the fastest peer aula must be."""
    c: float = 1.0
    variant: str = "plain"
    """`plain`, `scaled` for columns from 1e-3 to 1e6, or `rare` for 1% positives."""

    @property
    def name(self) -> str:
        notes = {"plain": "", "scaled": ", columns 1e-3 to 1e6", "rare": ", 1% positives"}[self.variant]
        shape = f"{self.rows:,}×{self.columns:,}" if self.columns > 1 else f"{self.rows:,}"
        return f"{self.kind} {shape}{notes}" + ("" if self.c == 1 else f", C = {self.c:g}")

    @property
    def is_whole_process(self) -> bool:
        return self.kind in ("roc-chart", "csv-fit")

    @property
    def is_dense(self) -> bool:
        return self.kind != "tfidf" and not self.kind.startswith("sparse-")

    @property
    def is_of_trees(self) -> bool:
        """Whether `trees.py` has its data and its peers."""
        return self.kind.startswith(("boosting", "forest"))

    @property
    def uses_algebra(self) -> bool:
        """Whether the `lapack` feature could change its time."""
        return self.is_dense and not self.is_of_trees and self.kind not in ("auc", "rbf")

    @property
    def must_match(self) -> bool:
        """Whether the answer must equal the peers', where an objective only has to be as low."""
        return self.kind in ("auc", "roc-chart", "tfidf")

    @property
    def tolerance(self) -> float:
        """How much worse than a peer's, relatively, aula's answer may be."""
        if self.is_of_trees:
            return 0.01
        if self.kind.startswith("sparse-"):
            return 1e-6
        return 1e-5 if self.kind == "rbf" else 1e-8


LOGISTIC_SOLVERS = ("lbfgs", "newton-cholesky", "newton-cg")
BOOSTERS = ("LightGBM", "XGBoost", "scikit-learn")

HEADLINE = [
    Task("least-squares", 1_000_000, 50, ("intelex", "scikit-learn"), must=1.5),
    Task("ridge-grid", 100_000, 50, ("scikit-learn",), must=8),
    Task("lasso-path", 20_000, 1_000, ("scikit-learn@1e-5",)),
    Task("lasso-path", 200, 5_000, ("scikit-learn@1e-6", "skglm@1e-6")),
    Task("logistic", 1_000_000, 50, ("glum", "newton-cholesky", "lbfgs"), must=6),
    Task("hinge", 200_000, 50, ("LinearSVC",), must=100),
    Task("rbf", 20_000, 20, ("intelex",), must=2),
    Task("auc", 10_000_000, 1, ("intelex", "scikit-learn"), must=5),
    Task("logistic-grid", 569, 30, ("linfa", "scikit-learn"), must=20),
    Task("roc-chart", 569, 30, ("scikit-learn",), must=15),
    Task("csv-fit", 500_000, 50, ("polars",), must=2),
    Task("sparse-logistic", 100_000, 100_000, ("newton-cg@1e-6", "liblinear"), must=1.2),
    Task("sparse-hinge", 100_000, 100_000, ("LinearSVC",), must=1.2),
    Task("tfidf", 100_000, 1, ("scikit-learn",), must=5),
    Task("boosting", 500_000, 50, BOOSTERS, must=1.2),
    Task("boosting-categories", 20_000, 20, BOOSTERS),
    Task("boosting-26-classes", 15_000, 16, BOOSTERS),
    Task("boosting-predict", 500_000, 50, BOOSTERS, must=1.5),
    Task("forest", 100_000, 20, ("intelex", "scikit-learn"), must=1.2),
]

FURTHER = [
    Task("least-squares", 20_000, 1_000, ("scikit-learn",)),
    Task("least-squares", 200, 5_000, ("scikit-learn",)),
    Task("least-squares", 200_000, 50, ("scikit-learn",), variant="scaled"),
    Task("ridge", 20_000, 1_000, ("scikit-learn",)),
    Task("ridge", 200, 5_000, ("scikit-learn",)),
    Task("ridge", 200_000, 50, ("scikit-learn",), variant="scaled"),
    Task("logistic", 20_000, 1_000, LOGISTIC_SOLVERS),
    Task("logistic", 200, 5_000, ("lbfgs", "newton-cg", "liblinear")),
    Task("logistic", 200_000, 50, ("lbfgs", "newton-cholesky"), variant="scaled"),
    Task("logistic", 200_000, 50, LOGISTIC_SOLVERS, c=100),
    Task("logistic", 200_000, 50, LOGISTIC_SOLVERS, variant="rare"),
    Task("hinge", 20_000, 1_000, ("LinearSVC",)),
    Task("hinge", 200, 5_000, ("LinearSVC", "SVC")),
    Task("hinge", 20_000, 50, ("LinearSVC",), variant="scaled"),
    Task("hinge", 20_000, 50, ("LinearSVC",), c=100),
    Task("hinge", 20_000, 50, ("LinearSVC",), variant="rare"),
    Task("rbf", 5_000, 20, ("scikit-learn",), c=100),
    Task("rbf", 10_000, 20, ("scikit-learn",), variant="rare"),
]

GROWING = ("least-squares", "logistic", "hinge", "auc", "csv-fit", "sparse-logistic", "sparse-hinge", "tfidf")
GROWING_TREES = ("boosting", "forest")
TENTHS = {
    task: replace(task, rows=task.rows // 10, peers=()) for task in HEADLINE if task.kind in GROWING + GROWING_TREES
}
