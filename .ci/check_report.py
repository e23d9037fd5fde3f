"""Opens the report of `aula evaluate` in headless Chromium, moves the threshold slider and checks what it shows.

Usage: python3 .ci/check_report.py PATH_TO_AULA [PATH_TO_CHROMIUM]

The table is made so that the right counts are known without fitting anything. Its one feature has four levels, each
with its own share of positive rows, so any sensible model ranks the rows by level. It is split by time, so the rows
that are scored out of fold are known too. Only Python's standard library is needed.
"""

import csv
import json
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

ROWS = 1500
FOLDS = 5
POSITIVES_IN_TEN = [1, 3, 7, 9]
MARKUP = '<img src=x onerror="window.injected=1"></script>'
POSITIVE = MARKUP + "W" * 80
SECTIONS = ["verdict", "findings", "candidates", "predictions", "learning", "drivers", "record"]
SECONDS_ALLOWED = 300

Counts = tuple[int, int, int, int]


class Page:
    """One tab, driven through the DevTools protocol on a pair of pipes."""

    def __init__(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        self.requests, self.replies = requests, replies
        self.unread = b""
        self.events: list[dict[str, Any]] = []
        self.session: dict[str, str] = {}
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", **tab, flatten=True)
        for domain in ["Page", "Runtime", "Log"]:
            self.call(f"{domain}.enable")

    def receive(self) -> Any:
        while b"\0" not in self.unread:
            more = self.replies.read(1 << 20)
            require(bool(more), "Chromium stopped")
            self.unread += more
        message, self.unread = self.unread.split(b"\0", 1)
        return json.loads(message)

    def call(self, method: str, **params: Any) -> Any:
        self.requests.write(json.dumps({"id": 1, "method": method, "params": params, **self.session}).encode() + b"\0")
        while "id" not in (message := self.receive()):
            self.events.append(message)
        require("result" in message, f"{method} failed: {message}")
        return message["result"]

    def open(self, path: Path, width: int) -> None:
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=900, deviceScaleFactor=1, mobile=False)
        self.call("Page.navigate", url=path.as_uri())
        self.value("new Promise(done => document.readyState == 'complete' ? done() : onload = () => done())")

    def value(self, expression: str) -> Any:
        reply = self.call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        require("exceptionDetails" not in reply, f"{expression} failed: {reply}")
        return reply["result"].get("value")

    def press(self, key: str, code: int) -> None:
        for kind in ["rawKeyDown", "keyUp"]:
            self.call("Input.dispatchKeyEvent", type=kind, key=key, windowsVirtualKeyCode=code)


@contextmanager
def browser(chromium: str, profile: Path) -> Iterator[Page]:
    flags = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
    flags += ["--disable-background-networking", "--disable-component-update", f"--user-data-dir={profile}"]
    # Chromium reads requests from descriptor 3, and writes replies to descriptor 4.
    command = [
        "sh",
        "-c",
        'exec "$@" 3<&0 4>&1 </dev/null >/dev/null',
        "sh",
        chromium,
        "--remote-debugging-pipe",
        *flags,
    ]
    pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=nowhere, bufsize=0, process_group=0) as process:
        try:
            assert process.stdin and process.stdout
            yield Page(process.stdin, process.stdout)
        finally:
            os.killpg(process.pid, signal.SIGKILL)


def require(holds: bool, complaint: str) -> None:
    if not holds:
        sys.exit(f"check_report: {complaint}")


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
    page.press("Home", 36)
    seen = [shown_counts(page)]
    for _ in range(page.value("Number(document.getElementById('slider').max)")):
        page.press("ArrowRight", 39)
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


def check_page(page: Page) -> None:
    require(page.value("[...document.querySelectorAll('section')].map(part => part.id)") == SECTIONS, "sections differ")
    require(MARKUP in page.value("document.querySelector('h1').innerText"), "the target's name is not shown as text")
    require(page.value("!window.injected && !document.querySelector('img')"), "a name was taken as markup")
    require(page.value("performance.getEntriesByType('resource').length") == 0, "the page loads other files")
    root = "document.documentElement"
    require(page.value(f"{root}.scrollWidth <= {root}.clientWidth"), "the page is wider than the screen")
    errors = [event for event in page.events if event["method"] in ["Runtime.exceptionThrown", "Log.entryAdded"]]
    require(not errors, f"the browser complains: {errors}")


def main() -> None:
    require(len(sys.argv) in [2, 3], "give the path of the aula command, and optionally that of Chromium")
    signal.signal(signal.SIGALRM, lambda *_: require(False, f"not done in {SECONDS_ALLOWED} seconds"))
    signal.alarm(SECONDS_ALLOWED)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        report = write_report(sys.argv[1], Path(name))
        with browser(sys.argv[2] if len(sys.argv) == 3 else "chromium", Path(name) / "profile") as page:
            for width in [1200, 360]:
                page.open(report, width)
                positions = check_slider(page)
                check_page(page)
                print(f"report.html at {width} px: the slider's {positions} positions, the names and the layout hold")


if __name__ == "__main__":
    main()
