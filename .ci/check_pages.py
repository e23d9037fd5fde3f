"""Opens the study's report and every page of the course in headless Chromium, at a phone's and a desktop's width.

Usage: python3 .ci/check_pages.py PATH_TO_AULA COURSE_FOLDER [--chromium PATH]

It fails on overflow, chart text under 11 px, a script error, a broken link or anchor, a request for anything outside
the page's folder, or a slider or projector view that does not work from the keyboard.
"""

import argparse
import re
import signal
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import study_report
from browser import Page, browser, require

WIDTHS = [390, 1280]
LANGUAGES = {"en", "es", "ca"}
SECONDS_ALLOWED = 300
# It has a check of its own, and what follows the # in its address is its settings.
PLAYGROUND = "playground.html"
LAYOUT_FAULTS = Path(__file__).with_name("layout_faults.js").read_text()
SLIDERS = "document.querySelectorAll('figure input[type=range]')"
SHOWN_SECTIONS = (
    "[...document.querySelectorAll('main section')].flatMap((part, at) => part.checkVisibility() ? at : [])"
)


def local_file(url: str, folder: Path) -> Path | None:
    """The file that an address names, if it lies in the folder."""
    parts = urlsplit(url)
    path = Path(unquote(parts.path))
    return path if parts.scheme == "file" and path.is_relative_to(folder) else None


@cache
def anchors(path: Path) -> set[str]:
    return set(re.findall(r' id="([^"]*)"', path.read_text()))


def link_faults(page: Page, folder: Path) -> Iterator[str]:
    for url in page.value("[...document.links].map(link => link.href)"):
        target = local_file(url, folder)
        anchor = unquote(urlsplit(url).fragment)
        if target is None or not target.is_file():
            yield f"the link to {url} leads to no file in the folder"
        elif anchor and target.name != PLAYGROUND and anchor not in anchors(target):
            yield f"the link to {url} has no anchor"


def browser_faults(page: Page, folder: Path) -> Iterator[str]:
    """Script errors, failed loads and outside requests, since the page was opened."""
    for thrown in page.reported("Runtime.exceptionThrown"):
        yield f"a script fails: {thrown['exceptionDetails']}"
    for logged in page.reported("Log.entryAdded"):
        yield f"the browser complains: {logged['entry']['text']}"
    for sent in page.reported("Network.requestWillBeSent"):
        url = sent["request"]["url"]
        if not url.startswith("data:") and local_file(url, folder) is None:
            yield f"it asks for {url}"


def slider_faults(page: Page) -> Iterator[str]:
    """Takes each slider from its first frame to its last, where the layout must hold too."""
    for number in range(page.value(f"{SLIDERS}.length")):
        slider = f"{SLIDERS}[{number}]"
        charts = f"[...{slider}.closest('figure').querySelectorAll('svg')]"
        shown_charts = f"{charts}.flatMap((chart, at) => chart.checkVisibility() ? at : [])"
        page.value(f"{slider}.focus()")
        frames = []
        for key in ["Home", "ArrowRight", "End"]:
            page.press(key)
            frames.append(page.value(shown_charts))
        first, second, last = frames
        if not all(frames) or first in [second, last] or not page.value(f"{slider}.tabIndex >= 0"):
            yield f"slider {number + 1} does not change its chart from the keyboard"


def projector_faults(page: Page) -> Iterator[str]:
    every_section = page.value(SHOWN_SECTIONS)
    if not page.value("document.getElementById('projector')?.tabIndex >= 0"):
        yield "there is no way into the projector view from the keyboard"
        return
    page.value("scrollTo(0, 0); document.getElementById('projector').focus()")
    screens = []
    for key in ["Enter", "ArrowRight", "ArrowRight", "ArrowLeft"]:
        page.press(key)
        screens.append(page.value(SHOWN_SECTIONS))
    yield from (f"in the projector view, {fault}" for fault in page.value(LAYOUT_FAULTS))
    page.press("Escape")
    _, second, third, second_again = screens
    if len(second) != 1 or third != [second[0] + 1] or second_again != second:
        yield f"the arrow keys do not step through the projector view: it showed the sections {screens}"
    if page.value(SHOWN_SECTIONS) != every_section:
        yield "Escape does not leave the projector view"


def page_faults(page: Page, path: Path, folder: Path, is_lesson: bool) -> Iterator[str]:
    page.open(path)
    yield from link_faults(page, folder)
    for width in WIDTHS:
        page.resize(width)
        faults = page.value(LAYOUT_FAULTS)
        if is_lesson:
            faults += slider_faults(page)
            faults += page.value(LAYOUT_FAULTS)
            faults += projector_faults(page)
        yield from (f"at {width} px, {fault}" for fault in dict.fromkeys(faults))
    yield from browser_faults(page, folder)


def report_faults(page: Page, report: Path) -> list[str]:
    faults = [f"{report.name}: {fault}" for fault in page_faults(page, report, report.parent, is_lesson=False)]
    for width in WIDTHS:
        page.resize(width)
        page.open(report)
        positions = study_report.check_slider(page)
        study_report.check_content(page)
        faults += browser_faults(page, report.parent)
        print(f"{report.name} at {width} px: the slider's {positions} positions give the right counts")
    return faults


def course_faults(page: Page, folder: Path) -> list[str]:
    faults: list[str] = []
    languages = set()
    paths = sorted(folder.rglob("index.html"))
    for path in paths:
        is_lesson = path.with_name("figures.json").exists()
        faults += (f"{path.relative_to(folder)}: {fault}" for fault in page_faults(page, path, folder, is_lesson))
        if is_lesson:
            languages.add(page.value("document.documentElement.lang"))
    if languages != LANGUAGES:
        faults.append(f"{folder} should hold lessons in {sorted(LANGUAGES)}, and holds {sorted(languages)}")
    print(f"{len(paths)} pages of the course opened at {WIDTHS} px")
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("aula", help="the aula command")
    parser.add_argument("course", type=Path, help="the folder that the example all_lectures wrote")
    parser.add_argument("--chromium", default="chromium")
    arguments = parser.parse_args()

    signal.signal(signal.SIGALRM, lambda *_: require(False, f"not done in {SECONDS_ALLOWED} seconds"))
    signal.alarm(SECONDS_ALLOWED)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        scratch = Path(name).resolve()
        report = study_report.write_report(arguments.aula, scratch)
        with browser(arguments.chromium, scratch / "profile") as page:
            faults = report_faults(page, report) + course_faults(page, arguments.course.resolve())
    require(not faults, "\n".join([f"{len(faults)} faults", *faults]))


if __name__ == "__main__":
    main()
