"""Writes a report with `aula evaluate`, moves its threshold slider and checks what it shows.

The table is made so that the right counts are known without fitting anything. Its one feature has four levels, each
with its own share of positive rows, so any sensible model ranks the rows by level. It is split by time, so the rows
that are scored out of fold are known too.
"""

import csv
import subprocess
from pathlib import Path

from browser import Page, require

ROWS = 1500
FOLDS = 5
POSITIVES_IN_TEN = [1, 3, 7, 9]
MARKUP = '<img src=x onerror="window.injected=1"></script>'
POSITIVE = MARKUP + "W" * 80
SECTIONS = ["verdict", "findings", "candidates", "predictions", "learning", "drivers", "record"]

Counts = tuple[int, int, int, int]


def table() -> list[tuple[int, bool]]:
    """Each row's level and whether it is positive. The pattern repeats every 40 rows, so every fold is alike."""
    return [(row % 4, row // 4 % 10 < POSITIVES_IN_TEN[row % 4]) for row in range(ROWS)]


def expected_counts() -> list[Counts]:
    """TP, FN, FP and TN as the threshold passes each level, over the training rows but the first block of time."""
    training = table()[: ROWS * 4 // 5]
    scored = training[len(training) // (FOLDS + 1) :]

    def counts(lowest_flagged: int) -> Counts:
        outcomes = [(positive, level >= lowest_flagged) for level, positive in scored]
        count = outcomes.count
        return count((True, True)), count((True, False)), count((False, True)), count((False, False))

    return [counts(level) for level in range(len(POSITIVES_IN_TEN))]


def write_report(aula: str, folder: Path) -> Path:
    with (folder / "table.csv").open("w", newline="") as file:
        rows = [(time, level, POSITIVE if positive else "no") for time, (level, positive) in enumerate(table())]
        csv.writer(file).writerows([("day", f"level {MARKUP}", f"outcome {MARKUP}"), *rows])
    options = ["--target", f"outcome {MARKUP}", "--positive", POSITIVE, "--time", "day", "--model", "logistic"]
    subprocess.run(
        [aula, "evaluate", folder / "table.csv", *options, "--out", folder], check=True, stdout=subprocess.DEVNULL
    )
    return folder / "report.html"


def shown_counts(page: Page) -> Counts:
    """The matrix on the screen, once the rates beside it are found to follow from it."""
    places = "[...document.querySelectorAll('[data-shows]')]"
    shown = page.value(f"Object.fromEntries({places}.map(place => [place.dataset.shows, place.innerText]))")
    found, missed, alarms, cleared = (int(shown[key].replace(",", "")) for key in ["tp", "fn", "fp", "tn"])
    shares = {
        "recall": (found, found + missed),
        "precision": (found, found + alarms),
        "specificity": (cleared, cleared + alarms),
        "f1": (2 * found, 2 * found + missed + alarms),
        "accuracy": (found + cleared, found + missed + alarms + cleared),
    }
    for name, (part, whole) in shares.items():
        right = abs(float(shown[name][:-1]) - 100 * part / whole) < 0.051 if whole else shown[name] == "undefined"
        require(right, f"{name} does not follow from the matrix: {shown}")
    return found, missed, alarms, cleared


def check_slider(page: Page) -> int:
    chosen = shown_counts(page)
    page.value("document.getElementById('slider').focus()")
    page.press("Home")
    seen = [shown_counts(page)]
    for _ in range(page.value("Number(document.getElementById('slider').max)")):
        page.press("ArrowRight")
        seen.append(shown_counts(page))

    expected = expected_counts()
    require(all(counts in seen for counts in expected), f"the slider should pass {expected}, and passed {seen}")
    totals = {(found + missed, alarms + cleared) for found, missed, alarms, cleared in seen}
    require(len(totals) == 1, f"the classes' totals change along the slider: {totals}")
    flagged = [counts[0] + counts[2] for counts in seen]
    require(flagged == sorted(flagged, reverse=True), "a higher threshold flags more rows")
    page.value("document.getElementById('reset').click()")
    require(shown_counts(page) == chosen, "the button does not bring back the chosen threshold")
    return len(seen)


def check_content(page: Page) -> None:
    require(page.value("[...document.querySelectorAll('section')].map(part => part.id)") == SECTIONS, "sections differ")
    require(MARKUP in page.value("document.querySelector('h1').innerText"), "the target's name is not shown as text")
    require(page.value("!window.injected && !document.querySelector('img')"), "a name was taken as markup")
    require(page.value("performance.getEntriesByType('resource').length") == 0, "the page loads other files")
