"""Times aula against its peers, on Linux or macOS: `python3 benches/compare/run.py [--lapack] [WORD ...]`.

Words pick the tasks whose names contain one of them. The exit status is 1 if a bound is missed.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
import venv
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tasks import FURTHER, HEADLINE, TENTHS, Task

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
PYTHON = str(ROOT / ".venv/bin/python")
THREADS = ("RAYON_NUM_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "POLARS_MAX_THREADS")
# These two settings would hold OpenBLAS to an older processor's kernels.
ENVIRONMENT = {
    name: value for name, value in os.environ.items() if name not in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
}
ENVIRONMENT |= dict.fromkeys(THREADS, "2")
MOST_BOOSTING_MEMORY = 1.5
MOST_MEMORY, MOST_GROWTH = 1.3, 13


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float
    answer: list[float]


@dataclass(frozen=True)
class Programs:
    worker: str
    command: str
    lapack_worker: str | None


def install_peers() -> None:
    if not Path(PYTHON).exists():
        venv.create(ROOT / ".venv", with_pip=True)
    for requirement in (HERE / "requirements.txt").read_text().split():
        if subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", requirement], check=False).returncode:
            print(f"{requirement} cannot be installed, so its timings will be skipped")


def build(*arguments: str) -> dict[str, str]:
    """Each program's path, by its name."""
    command = ["cargo", "build", "--release", "--locked", "--message-format=json-render-diagnostics", *arguments]
    messages = map(
        json.loads, subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout.splitlines()
    )
    return {message["target"]["name"]: message["executable"] for message in messages if message.get("executable")}


def run_once(command: list[str]) -> tuple[dict[str, Any], float, float]:
    """A program's JSON output, its seconds and its peak memory in MB."""
    start = time.perf_counter()
    with subprocess.Popen(command, env=ENVIRONMENT, stdout=subprocess.PIPE) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(status, command)
    return (
        json.loads(output),
        time.perf_counter() - start,
        usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 976.6),
    )


def measure(command: list[str], task: Task) -> Timing:
    runs = [run_once(command) for _ in range(5 if task.is_whole_process else 1)]
    output = runs[0][0]
    seconds = [run[1] for run in runs] if task.is_whole_process else output["seconds"]
    answer = output.get("answer") or [output["intercept"], *output["coefficients"].values()]
    return Timing(statistics.median(seconds), max(run[2] for run in runs), answer)


def time_sides(task: Task, folder: str, programs: Programs) -> dict[str, Timing]:
    shape = [str(task.rows), str(task.columns)]
    maker = [str(HERE / "trees.py"), "data"] if task.is_of_trees else [str(HERE / "data.py")]
    subprocess.run([PYTHON, *maker, folder, task.kind, *shape, task.variant], check=True)
    arguments = [folder, task.kind, str(task.c)]
    commands = {"aula": [programs.worker, *arguments]}
    if task.kind == "csv-fit":
        options = ["--target", "y", "--model", "logistic", "--c", "1", "--no-scale", "--json"]
        commands["aula"] = [programs.command, "fit", f"{folder}/table.csv", *options]
    elif programs.lapack_worker and task.peers and task.uses_algebra:
        commands["lapack"] = [programs.lapack_worker, *arguments]
    timings = {side: measure(command, task) for side, command in commands.items()}
    for peer in task.peers:
        program = [programs.worker] if peer == "linfa" else [PYTHON, str(HERE / "peers.py")]
        if task.is_of_trees:
            program = [PYTHON, str(HERE / "trees.py"), "time"]
        try:
            timings[peer] = measure([*program, *arguments, peer], task)
        except subprocess.CalledProcessError:
            print(f"  {peer}: skipped, because it did not run")
    return timings


def objectives(task: Task, folder: str, timings: dict[str, Timing]) -> dict[str, float]:
    answers = json.dumps([timing.answer for timing in timings.values()])
    command = [PYTHON, str(HERE / "quality.py"), folder, task.kind, str(task.c)]
    output = subprocess.run(command, input=answers, text=True, check=True, stdout=subprocess.PIPE).stdout
    return dict(zip(timings, json.loads(output), strict=True))


def verdict(holds: bool, claim: str) -> bool:
    print(f"  {'ok  ' if holds else 'MISS'} {claim}", flush=True)
    return holds


def print_timings(timings: dict[str, Timing], excess: dict[str, float], read: float | None) -> None:
    ours = timings["aula"].seconds
    for side, timing in timings.items():
        note = f"objective {excess[side]:+.1e}"
        if side == "aula":
            note = "" if read is None else f"{ours / read:.0f} reads of the matrix"
        print(f"  {side:16}{timing.seconds:9.4f} s{timing.seconds / ours:8.1f}×{timing.megabytes:7.0f} MB  {note}")


def check_peers(task: Task, timings: dict[str, Timing], excess: dict[str, float]) -> list[bool]:
    peers = [peer for peer in task.peers if peer in timings]
    if not peers:
        return []
    worst = max(abs(excess[peer]) if task.must_match else -excess[peer] for peer in peers)
    ratio = min(timings[peer].seconds for peer in peers) / timings["aula"].seconds
    return [verdict(worst <= task.tolerance, "quality"), verdict(ratio >= task.must, f"{ratio:.1f}× ≥ {task.must:g}×")]


def check_growth(task: Task, ours: Timing, programs: Programs) -> list[bool]:
    results = []
    if task.kind in ("least-squares", "logistic", "hinge", "boosting"):
        share = ours.megabytes / (task.rows * task.columns * 8e-6)
        most = MOST_BOOSTING_MEMORY if task.is_of_trees else MOST_MEMORY
        results.append(verdict(share < most, f"peak memory is {share:.2f}× the matrix"))
    with tempfile.TemporaryDirectory() as folder:
        tenth = time_sides(TENTHS[task], folder, programs)["aula"]
    time_growth = ours.seconds / tenth.seconds
    memory_growth = ours.megabytes / tenth.megabytes
    claim = f"ten times the rows: {time_growth:.1f}× time, {memory_growth:.1f}× memory"
    return [*results, verdict(max(time_growth, memory_growth) <= MOST_GROWTH, claim)]


def compare(task: Task, programs: Programs) -> bool:
    print(task.name, flush=True)
    read = None
    with tempfile.TemporaryDirectory() as folder:
        timings = time_sides(task, folder, programs)
        costs = objectives(task, folder, timings)
        if task.is_dense:
            read = measure([programs.worker, folder, "read", "1"], Task("read", 0, 0, ())).seconds
    excess = {side: (cost - costs["aula"]) / abs(costs["aula"]) for side, cost in costs.items()}
    print_timings(timings, excess, read)
    results = check_peers(task, timings, excess)
    if task in TENTHS:
        results += check_growth(task, timings["aula"], programs)
    return all(results)


def compare_apart(task: Task, programs: Programs) -> bool:
    """A program's peak memory starts at its parent's, so one task's large answers would count against the next."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(compare, task, programs).result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--lapack", action="store_true", help="also time the `lapack` feature, which needs OpenBLAS")
    options = parser.parse_args()
    install_peers()
    lapack_worker = build("--bench=compare", "--features=lapack")["compare"] if options.lapack else None
    paths = build("--bench=compare", "--bin=aula")
    programs = Programs(paths["compare"], paths["aula"], lapack_worker)
    tasks = [task for task in HEADLINE + FURTHER if any(word in task.name for word in options.words or [""])]
    missed = [task.name for task in tasks if not compare_apart(task, programs)]
    print(f"\n{len(tasks) - len(missed)} of {len(tasks)} tasks hold", *missed, sep="\nmissed: ")
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
