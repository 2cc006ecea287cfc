"""What the tests share: one browser, one folder, and a long page of each kind."""

from __future__ import annotations

import subprocess
import unittest
from collections.abc import Iterator
from pathlib import Path

from chromium import Browser
from suites import write_history, write_nodes, write_suite

# More than a page shows, or parses the charts of, at once.
BENCHMARKS = 600
# A Go name ends at a space, so this one has none. The key `note` carries one that has.
MARKUP_NAME = "</script></noscript><img/src=x>"
MARKUP_VALUE = "</script><img src=x>"
CARDS = BENCHMARKS + 1

# Each page lists every benchmark of the suite, and Case507 is the worst of them.
PAGES = {
    "compare": ["compare", "base.txt", "new.txt"],
    "gate": ["gate", "base.txt", "new.txt"],
    "trend": ["trend", "history.txt"],
    "nodes": ["outliers", "--by", "node", "nodes.txt"],
}


class PageCase(unittest.TestCase):
    binary: Path
    folder: Path
    browser: Browser

    @classmethod
    def write_page(cls, name: str, *arguments: str, folder: str = ".") -> Path:
        command = [str(cls.binary), *arguments, "--format", "html"]
        result = subprocess.run(command, cwd=cls.folder / folder, capture_output=True, check=False)
        if result.returncode not in (0, 1):
            raise RuntimeError(result.stderr.decode())
        page = cls.folder / f"{name}.html"
        page.write_bytes(result.stdout)
        return page

    def tearDown(self) -> None:
        self.assertEqual(self.browser.console(), [])

    def open(self, name: str, width: int = 1200, fragment: str = "") -> None:
        self.browser.open(self.folder / f"{name}.html", width, fragment=fragment)

    def pages(self, width: int = 1200, theme: str = "light", scripts: bool = True) -> Iterator[str]:
        """Opens each page in turn, and afterwards checks that it logged and loaded nothing."""
        for name in PAGES:
            page = self.folder / f"{name}.html"
            self.browser.open(page, width, theme, scripts)
            yield name
            self.assertEqual(self.browser.console(), [], name)
            self.assertEqual(self.browser.requests(), [page.as_uri()], name)

    def titles(self) -> list[str]:
        return self.browser.texts("article h3")

    def background(self) -> str:
        return str(self.browser.evaluate("getComputedStyle(document.body).backgroundColor"))

    def status(self) -> str:
        return " ".join(self.browser.texts(".status span"))


def write_common_pages() -> None:
    write_suite(PageCase.folder, BENCHMARKS, (MARKUP_NAME,), f"note: {MARKUP_VALUE}")
    write_history(PageCase.folder, BENCHMARKS, (MARKUP_NAME,), MARKUP_VALUE)
    write_nodes(PageCase.folder, BENCHMARKS, (MARKUP_NAME,))
    for name, arguments in PAGES.items():
        PageCase.write_page(name, *arguments)
