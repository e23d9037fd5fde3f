"""Drives headless Chromium through the DevTools protocol. Only Python's standard library is needed."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

KEY_CODES = {"Enter": 13, "Escape": 27, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowRight": 39}


class Page:
    """One tab, driven through the DevTools protocol on a pair of pipes."""

    def __init__(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        self.requests = requests
        self.replies = replies
        self.unread = b""
        self.events: list[dict[str, Any]] = []
        self.session: dict[str, str] = {}
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", **tab, flatten=True)
        for domain in ["Page", "Runtime", "Log", "Network"]:
            self.call(f"{domain}.enable")
        # A request to the outside is still reported, and never sent.
        self.call("Network.setBlockedURLs", urls=["http://*", "https://*"])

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

    def resize(self, width: int) -> None:
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=900, deviceScaleFactor=1, mobile=False)
        self.value("new Promise(done => requestAnimationFrame(() => done()))")

    def open(self, path: Path) -> None:
        """Loads a page, and forgets the events of the one before."""
        self.events.clear()
        self.call("Page.navigate", url=path.as_uri())
        self.value("new Promise(done => document.readyState == 'complete' ? done() : onload = () => done())")

    def value(self, expression: str) -> Any:
        reply = self.call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        require("exceptionDetails" not in reply, f"{expression} failed: {reply}")
        return reply["result"].get("value")

    def press(self, key: str) -> None:
        # Enter works a button only as a typed character.
        text = "\r" if key == "Enter" else ""
        self.call("Input.dispatchKeyEvent", type="keyDown", key=key, windowsVirtualKeyCode=KEY_CODES[key], text=text)
        self.call("Input.dispatchKeyEvent", type="keyUp", key=key, windowsVirtualKeyCode=KEY_CODES[key])

    def reported(self, method: str) -> list[Any]:
        """The details of each event of this kind since the page was opened."""
        return [event["params"] for event in self.events if event["method"] == method]


@contextmanager
def browser(chromium: str, profile: Path) -> Iterator[Page]:
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
    flags += ["--disable-background-networking", "--disable-component-update", f"--user-data-dir={profile}"]
    if os.geteuid() == 0:
        # Chromium refuses to run as root with its sandbox on.
        flags.append("--no-sandbox")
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
    pipe = subprocess.PIPE
    nowhere = subprocess.DEVNULL
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=nowhere, bufsize=0, process_group=0) as process:
        try:
            assert process.stdin and process.stdout
            yield Page(process.stdin, process.stdout)
        finally:
            os.killpg(process.pid, signal.SIGKILL)


def require(holds: bool, complaint: str) -> None:
    if not holds:
        sys.exit(f"check_pages: {complaint}")
