"""Headless Chromium, driven through chromedriver by the WebDriver protocol."""

from __future__ import annotations

import base64
import http.client
import json
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

ELEMENT_KEY = "element-6066-11e4-a52e-4f735466cecf"  # Fixed by the protocol.
# The protocol's codes for keys.
TAB, ENTER, SHIFT, CONTROL, END, HOME = "\ue004\ue007\ue008\ue009\ue010\ue011"
LEFT, RIGHT, DOWN, BACKSPACE = "\ue012\ue014\ue015\ue003"
FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


def find_program(*names: str) -> str:
    for name in names:
        if path := shutil.which(name):
            return path
    raise SystemExit(f"{names[0]} is not on the PATH; install chromium and chromium-driver")


def request(port: int, method: str, path: str, body: object = None) -> Any:
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=300)) as connection:
        connection.request(method, path, None if body is None else json.dumps(body))
        response = connection.getresponse()
        value = json.load(response)["value"]
    if response.status != 200:
        raise RuntimeError(f"{path}: {value['message']}")
    return value


class Browser:
    def __init__(self, port: int, session: str) -> None:
        self._port = port
        self._session = session

    def _post(self, path: str, **body: object) -> Any:
        return request(self._port, "POST", f"/session/{self._session}/{path}", body)

    def _element(self, selector: str) -> str:
        return f"element/{self._post('element', using='css selector', value=selector)[ELEMENT_KEY]}"

    def devtools(self, command: str, **parameters: object) -> Any:
        return self._post("goog/cdp/execute", cmd=command, params=parameters)

    def open(
        self,
        page: Path,
        width: int = 1200,
        theme: str = "light",
        scripts: bool = True,
        fragment: str = "",
    ) -> None:
        """Shows a page afresh, and forgets the logs of earlier ones."""
        self.visit("about:blank")
        self.resize(width)
        scheme = {"name": "prefers-color-scheme", "value": theme}
        self.devtools("Emulation.setEmulatedMedia", media="", features=[scheme])
        self.devtools("Emulation.setScriptExecutionDisabled", value=not scripts)
        self.console()
        self.requests()
        self.visit(page.resolve().as_uri() + fragment)

    def resize(self, width: int, height: int = 900) -> None:
        self.devtools(
            "Emulation.setDeviceMetricsOverride",
            width=width,
            height=height,
            deviceScaleFactor=1,
            mobile=False,
        )

    def visit(self, address: str) -> None:
        self._post("url", url=address)

    def go(self, where: str) -> None:
        """Presses the browser's `back`, `forward` or `refresh`."""
        self._post(where)
        self.settle()

    def settle(self) -> None:
        """Waits until the page has been laid out and its observers have run."""
        self.evaluate(
            "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )

    def evaluate(self, expression: str) -> Any:
        """The value of JavaScript, once it is settled. It works with the page's scripts off."""
        reply = self.devtools(
            "Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True
        )
        if "exceptionDetails" in reply:
            raise RuntimeError(f"{expression}: {reply['result'].get('description')}")
        return reply["result"].get("value")

    def texts(self, selector: str) -> list[str]:
        """The text of each matching element that is displayed."""
        return list(
            self.evaluate(
                f"[...document.querySelectorAll({json.dumps(selector)})]"
                ".filter((e) => e.checkVisibility()).map((e) => e.textContent)"
            )
        )

    def click(self, selector: str) -> None:
        self._post(f"{self._element(selector)}/click")

    def type(self, selector: str, keys: str) -> None:
        self._post(f"{self._element(selector)}/value", text=keys)

    def press(self, *chords: str) -> None:
        """Sends keys to whatever has the focus. The keys of one chord are held together."""
        actions = [
            {"type": kind, "value": key}
            for chord in chords
            for kind in ("keyDown", "keyUp")
            for key in chord
        ]
        self._post("actions", actions=[{"type": "key", "id": "keys", "actions": actions}])

    def point(self, x: float, y: float, click: bool = False) -> None:
        """Moves the mouse to a place in the window."""
        self.devtools("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)
        for kind in ("mousePressed", "mouseReleased") if click else ():
            self.devtools(
                "Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1
            )

    def box(self, selector: str) -> dict[str, float]:
        """Where the first match lies in the window: its `top`, `left`, `width` and so on."""
        element = f"document.querySelector({json.dumps(selector)})"
        return dict(self.evaluate(f"{element}.getBoundingClientRect().toJSON()"))

    def has_focus(self, selector: str) -> bool:
        return bool(self.evaluate(f"document.activeElement.matches({json.dumps(selector)})"))

    def console(self) -> list[str]:
        """What was logged since the last call, such as errors and breaches of the policy."""
        return [entry["message"] for entry in self._post("se/log", type="browser")]

    def requests(self) -> list[str]:
        """The addresses asked for since the last call, be they files or blocked."""
        log = self._post("se/log", type="performance")
        events = [json.loads(entry["message"])["message"] for entry in log]
        return [
            event["params"]["request"]["url"]
            for event in events
            if event["method"] == "Network.requestWillBeSent"
        ]

    def screenshot(self) -> bytes:
        """A PNG of the window."""
        reply = self.devtools("Page.captureScreenshot")
        return base64.b64decode(reply["data"])

    def pdf(self) -> bytes:
        """The page as it is printed."""
        return base64.b64decode(self.devtools("Page.printToPDF")["data"])


def port_of(driver: subprocess.Popen[str]) -> int:
    for line in driver.stdout or ():
        if match := re.search(r"successfully on port (\d+)", line):
            return int(match[1])
    raise SystemExit("chromedriver did not start")


@contextmanager
def chromium() -> Iterator[Browser]:
    binary = find_program("chromium", "chromium-browser", "google-chrome")
    command = [find_program("chromedriver"), "--port=0"]
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile,
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as driver,
    ):
        try:
            flags = [*FLAGS, f"--user-data-dir={profile}"]
            if os.geteuid() == 0:
                flags.append("--no-sandbox")  # Chromium has no sandbox for root.
            capabilities = {
                "goog:chromeOptions": {"binary": binary, "args": flags},
                "goog:loggingPrefs": {"browser": "ALL", "performance": "ALL"},
            }
            port = port_of(driver)
            body = {"capabilities": {"alwaysMatch": capabilities}}
            session = request(port, "POST", "/session", body)["sessionId"]
            try:
                yield Browser(port, session)
            finally:
                request(port, "DELETE", f"/session/{session}")
        finally:
            driver.terminate()
