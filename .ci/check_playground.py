"""Drives both views of the playground in Chromium, and compares its studies with the command's.

Usage: python3 .ci/check_playground.py charts/playground.html target/debug/aula
"""

import json
import math
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from browser import Page, browser, require

DATASETS = Path(__file__).resolve().parent.parent / "datasets"
# Each table's first rows, its target, and the command's options.
STUDIES = [
    ("vehicle.csv", 300, "vehicle", ""),
    ("diabetes.csv", 200, "progression", ""),
    ("breast_cancer.csv", 200, "diagnosis", "--min-recall 0.9"),
]
MOST_BYTES = 6_000_000
TOLERANCE = 1e-6
PATIENCE_SECONDS = 120


def wait_for(page: Page, condition: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not page.value(f"Boolean({condition})"):
        require(time.monotonic() < deadline, f"the playground never reached: {condition}")
        time.sleep(0.05)


def part(selector: str) -> str:
    return f"document.querySelector({json.dumps(selector)})"


def text_of(page: Page, selector: str) -> str:
    return str(page.value(f"{part(selector)}.textContent"))


def settle(page: Page) -> None:
    """Waits until the Play view shows its state, and the address holds it."""
    time.sleep(0.3)
    wait_for(page, part("#play:not(.validating) #stage[aria-busy=false]"))


def click(page: Page, selector: str) -> None:
    page.value(f"{part(selector)}.click()")


def choose(page: Page, selector: str, label: str) -> None:
    select = part(selector)
    page.value(f"{select}.value = [...{select}.options].find(option => option.text == {json.dumps(label)}).value")
    page.value(f"{select}.dispatchEvent(new Event('change'))")


def go_to(page: Page, state: str) -> None:
    page.value(f"location.hash = {json.dumps(state)}")
    settle(page)


def mouse(page: Page, start: list[float], end: list[float]) -> None:
    for kind, (x, y) in [("mousePressed", start), ("mouseMoved", end), ("mouseReleased", end)]:
        page.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)
    settle(page)


def first_point(page: Page) -> list[float]:
    """Where on the screen the first point of the first class is drawn. Two of the legend's samples come before it."""
    box = page.value("document.querySelectorAll('#board circle')[2].getBoundingClientRect().toJSON()")
    return [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]


def give_file(page: Page, selector: str, path: Path) -> None:
    handle = page.call("Runtime.evaluate", expression=part(selector))["result"]["objectId"]
    page.call("DOM.setFileInputFiles", objectId=handle, files=[str(path)])


def save(page: Page, selector: str, path: Path) -> Path:
    path.unlink(missing_ok=True)
    page.call("Page.setDownloadBehavior", behavior="allow", downloadPath=str(path.parent))
    # Chromium lets a page start a second download only in answer to the user.
    page.call("Runtime.evaluate", expression=f"{part(selector)}.click()", userGesture=True)
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (path.exists() and path.stat().st_size):
        require(time.monotonic() < deadline, f"{path.name} was not saved")
        time.sleep(0.05)
    return path


def check_editing(page: Page) -> None:
    go_to(page, "lang=en&data=moons&model=linear-svm&points=-1_0_0*1_0_1")
    start = first_point(page)
    end = [start[0] + 30, start[1] - 60]
    mouse(page, start, end)
    require(math.dist(first_point(page), end) < 1.5, "a dragged point is not under the pointer")
    require("-1_0_0" not in page.value("location.hash"), "the address did not follow the drag")
    mouse(page, start, start)
    require("3 points" in text_of(page, "#notes"), "a click added no point")
    click(page, "#undo")
    settle(page)
    require("2 points" in text_of(page, "#notes"), "Undo kept the point")
    page.value(f"{part('#board')}.focus()")
    for key in ["ArrowLeft", "Enter"]:
        page.press(key)
    settle(page)
    require("3 points" in text_of(page, "#notes"), "Enter added no point")
    click(page, "#reset")
    settle(page)
    require(math.dist(first_point(page), start) < 1.5, "Reset did not bring the first state back")


def check_models(page: Page, folder: Path) -> None:
    go_to(page, "lang=en&data=moons")
    for model in page.value(f"[...{part('#model')}.options].map(option => option.text)"):
        choose(page, "#model", model)
        settle(page)
        require(text_of(page, "#board title") == model, f"{model} is not drawn")
        require(
            page.value("document.querySelectorAll('.validated:not([hidden])').length") == 3, f"{model} has no scores"
        )
    picture = save(page, "#stage [value=png]", folder / "model.png")
    require(picture.read_bytes().startswith(b"\x89PNG"), "the saved chart is no PNG")

    go_to(page, "lang=ca&data=diabetes&degree=1&descent=on&rate=1.1")
    click(page, "#run")
    wait_for(page, f"{part('#verdict')}.textContent.includes('ha pujat')")
    click(page, "#rewind")
    page.resize(390)
    settle(page)
    require(page.value("document.documentElement.scrollWidth <= innerWidth"), "the page is wider than a phone")
    page.resize(1280)


def check_own_file(page: Page, folder: Path) -> None:
    table = folder / "own.csv"
    table.write_text("<img src=x>,b,kind\n1,5,<img src=y>\n2,3,no\n3,9,<img src=y>\n4,1,no\n")
    go_to(page, "lang=en")
    give_file(page, "#own-file", table)
    wait_for(page, part("#own-columns:not([hidden])"))
    click(page, "#own-columns button")
    wait_for(page, "location.hash.includes('data=own')")
    settle(page)
    require("<img src=y>" in text_of(page, "#tools") and not page.value("document.images.length"), "text became markup")


def differences(ours: Any, theirs: Any, place: str) -> list[str]:
    """Where two JSON values differ, by more than the tolerance if they are numbers."""
    if isinstance(ours, dict) and isinstance(theirs, dict) and ours.keys() == theirs.keys():
        return [found for key in ours for found in differences(ours[key], theirs[key], f"{place}.{key}")]
    if isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        return differences(dict(enumerate(ours)), dict(enumerate(theirs)), place)
    if isinstance(ours, float) and isinstance(theirs, float):
        is_same = abs(ours - theirs) <= TOLERANCE
    else:
        is_same = ours == theirs
    return [] if is_same else [f"{place}: {ours} in the page, {theirs} from the command"]


def start_study(page: Page, table: Path, target: str, options: str) -> None:
    page.value(f"{part('#options')}.value = {json.dumps(options)}")
    give_file(page, "#file", table)
    wait_for(page, f"{part('#working')}.hidden && {part('#target')}.textContent.includes('{target}')")
    choose(page, "#target", target)
    click(page, "#start")


def check_studies(page: Page, aula: str, folder: Path) -> None:
    def command(*arguments: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run([aula, *arguments], check=False, cwd=folder, capture_output=True, text=True)

    click(page, "[data-view=evaluate]")
    start_study(page, DATASETS / "garage.csv", "garage", "")
    wait_for(page, f"{part('#progress')}.value > 0")
    click(page, "#cancel")
    wait_for(page, f"{part('#evaluate-message')}.textContent == 'Cancelled.'")

    for name, n_rows, target, options in STUDIES:
        table = folder / name
        table.write_text("\n".join((DATASETS / name).read_text().splitlines()[: n_rows + 1]))
        start_study(page, table, target, options)
        printed = command("evaluate", name, f"--target={target}", *options.split(), "--json").stdout
        # The command to run next repeats the options, and the page was not given this one.
        native = json.loads(printed.replace(" --json", ""))
        wait_for(page, f"{part('#working')}.hidden")
        require(not (message := text_of(page, "#evaluate-message")), f"{name}: {message}")
        ours = json.loads(save(page, "#save-json", folder / "saved/results.json").read_text())
        # A blend's shares are no scores. They move in the fifth digit with the rounding in its members' solvers.
        for member in (ours["blend"] or []) + (native["blend"] or []):
            del member["share"]
        require(not (found := differences(ours, native, name)), "\n".join(found))
        model = save(page, "#save-model", folder / "saved/model.json")
        predictions = command("predict", str(model), name).stdout
        require(len(predictions.splitlines()) == n_rows + 1, f"the command cannot use the model of {name}")
    require("<svg" in save(page, "#save-report", folder / "saved/report.html").read_text(), "the report has no chart")

    for name, contents in [("bad.csv", b"%PDF-1.4\n\0\0\0"), ("large.csv", b"1\n" * 5_000_001)]:
        (folder / name).write_bytes(contents)
    give_file(page, "#file", folder / "bad.csv")
    message = command("evaluate", "bad.csv", "--target", "a").stderr.strip().removeprefix("error: ")
    wait_for(page, f"{part('#evaluate-message')}.textContent == {json.dumps(message)}")
    give_file(page, "#file", folder / "large.csv")
    wait_for(page, f"{part('#evaluate-message')}.textContent.includes('aula evaluate FILE')")


def main() -> None:
    playground, aula = (Path(argument).resolve() for argument in sys.argv[1:])
    require(playground.stat().st_size <= MOST_BYTES, "the playground is over 6 MB")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        with browser("chromium", folder / "profile") as page:
            page.resize(1280)
            page.open(playground)
            settle(page)
            check_editing(page)
            check_models(page, folder)
            check_own_file(page, folder)
            check_studies(page, str(aula), folder)
            addresses = [event["request"]["url"] for event in page.reported("Network.requestWillBeSent")]
            local = (playground.as_uri(), "blob:", "data:")
            require(all(address.startswith(local) for address in addresses), f"the page asked for {addresses}")
            faults = page.reported("Runtime.exceptionThrown") + page.reported("Log.entryAdded")
            require(not faults, f"the browser complained: {faults}")
    print("The playground works, and agrees with the command.")


if __name__ == "__main__":
    main()
