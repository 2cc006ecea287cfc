#!/usr/bin/env python3
"""Use the HTML reports in headless Chromium. Usage: pages_test.py BENCHSIEVE [UNITTEST_ARGS]"""

from __future__ import annotations

import shutil
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Iterator
from pathlib import Path

from chromium import Browser, chromium
from suites import write_history, write_suite

# More than a page shows, or parses the charts of, at once.
BENCHMARKS = 600
# A Go name ends at a space, so this one has none. The key `note` carries one that has.
MARKUP_NAME = "</script></noscript><img/src=x>"
MARKUP_VALUE = "</script><img src=x>"
CARDS = BENCHMARKS + 1
ERASE = "\ue009a\ue000\ue003"  # WebDriver's keys: Control+A, release, Backspace.

# Each page lists every benchmark of the suite, and Case507 is the worst of them.
PAGES = {
    "compare": ["compare", "base.txt", "new.txt"],
    "gate": ["gate", "base.txt", "new.txt"],
    "trend": ["trend", "history.txt"],
}

GO_BENCHMARK = """package p
import "testing"
var kept []byte
func grown() { kept = make([]byte, 1024) }
func steady() { kept = make([]byte, 2048) }
func BenchmarkFill(b *testing.B) { for i := 0; i < b.N; i++ { grown(); steady() } }
"""


class PagesTest(unittest.TestCase):
    binary: Path
    folder: Path
    browser: Browser

    @classmethod
    def setUpClass(cls) -> None:
        write_suite(cls.folder, BENCHMARKS, (MARKUP_NAME,), f"note: {MARKUP_VALUE}")
        write_history(cls.folder, BENCHMARKS, (MARKUP_NAME,), MARKUP_VALUE)
        for name, arguments in PAGES.items():
            command = [str(cls.binary), *arguments, "--format", "html"]
            result = subprocess.run(command, cwd=cls.folder, capture_output=True, check=False)
            if result.returncode not in (0, 1):
                raise RuntimeError(result.stderr.decode())
            (cls.folder / f"{name}.html").write_bytes(result.stdout)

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

    def test_errors_and_requests_would_be_seen(self) -> None:
        page = self.folder / "faulty.html"
        page.write_text('<img src="absent.png"><script>absent()</script>')
        self.browser.open(page)
        self.assertIn("absent is not defined", " ".join(self.browser.console()))
        self.assertIn((self.folder / "absent.png").as_uri(), self.browser.requests())

    def test_the_policy_stops_a_script_that_is_not_the_pages_own(self) -> None:
        page = self.folder / "changed.html"
        html = (self.folder / "gate.html").read_text()
        page.write_text(html.replace("<main>", "<main><script>document.title = 'ran'</script>"))
        self.browser.open(page)
        self.assertNotEqual(self.browser.evaluate("document.title"), "ran")
        self.assertIn("Content Security Policy", " ".join(self.browser.console()))

    def test_sorting(self) -> None:
        for name in self.pages():
            self.assertEqual(self.titles()[0], "Case507", name)
            self.browser.click("#sort [value=name]")
            expected = [MARKUP_NAME, *(f"Case{i}" for i in range(11))]
            self.assertEqual(self.titles()[:12], expected, name)
            self.browser.click("#reverse")
            self.assertEqual(self.titles()[:2], ["Case599", "Case598"], name)

    def test_sorting_by_change(self) -> None:
        for name in ("compare", "gate"):
            self.browser.open(self.folder / f"{name}.html")
            self.browser.click("#sort [value='0']")
            self.assertEqual(self.titles()[:6], [f"Case{i}" for i in range(507, 0, -100)], name)
            self.browser.click("#reverse")
            self.assertCountEqual(self.titles()[:6], [f"Case{i}" for i in range(8, 600, 100)], name)

    def test_a_history_sorts_by_its_latest_change_and_marks_it(self) -> None:
        self.browser.open(self.folder / "trend.html")
        self.browser.click("#sort [value='0']")
        self.assertEqual(self.titles()[:6], [f"Case{i}" for i in range(7, 600, 100)])
        self.assertIn(f"at {MARKUP_VALUE}20", self.browser.texts("article p")[0])
        marks = "document.querySelector('article').querySelectorAll('svg .rule').length"
        self.assertEqual(self.browser.evaluate(marks), 1)

    def test_searching(self) -> None:
        for name in self.pages():
            self.browser.type("#search", "SEC/op case59")
            expected = ["Case59", *(f"Case{i}" for i in range(590, 600))]
            self.assertCountEqual(self.titles(), expected, name)
            self.assertEqual(self.browser.texts("#count"), [f"11 of {CARDS}"], name)
            self.browser.type("#search", "x")
            self.assertEqual(self.titles(), [], name)
            self.browser.type("#search", ERASE)
            self.assertEqual(self.browser.texts("#count"), [f"{CARDS} of {CARDS}"], name)

    def test_filtering_by_verdict(self) -> None:
        self.browser.open(self.folder / "gate.html")
        self.browser.click("#kind [value=improved]")
        self.assertCountEqual(self.titles(), [f"Case{i}" for i in range(8, 600, 100)])

    def test_scrolling_reaches_every_card_and_its_chart(self) -> None:
        scroll = """(async () => {
          for (let i = 0; i < 500 && !document.getElementById("more").hidden; ++i) {
            scrollTo(0, document.body.scrollHeight);
            await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
          }
        })()"""
        for name in self.pages():
            self.assertLess(len(self.titles()), CARDS, name)
            self.browser.evaluate(scroll)
            self.assertEqual(len(set(self.titles())), CARDS, name)
            self.assertEqual(len(self.browser.texts("article figure > svg")), CARDS, name)

    def test_a_row_of_the_chart_leads_to_its_card_despite_a_search(self) -> None:
        self.browser.open(self.folder / "gate.html")
        self.browser.type("#search", "case33")
        self.browser.click(".changes a")
        self.assertEqual(self.browser.texts("article:target h3"), ["Case507"])
        top = self.browser.evaluate("document.querySelector(':target').getBoundingClientRect().top")
        self.assertTrue(0 <= top < 900, top)

    def test_markup_stays_text(self) -> None:
        for name in self.pages():
            self.browser.type("#search", MARKUP_NAME)
            self.assertEqual(self.titles(), [MARKUP_NAME], name)
            self.assertEqual(self.browser.evaluate("document.images.length"), 0, name)
            self.assertEqual(self.browser.evaluate("document.scripts.length"), 1, name)
        self.browser.open(self.folder / "compare.html")
        self.assertIn(MARKUP_VALUE, self.browser.texts("dd"))

    def test_the_theme_follows_the_system_and_can_be_switched(self) -> None:
        for name in self.pages(theme="dark"):
            self.assertEqual(self.background(), "rgb(14, 17, 22)", name)
            self.browser.click("#theme")
            self.assertEqual(self.background(), "rgb(244, 245, 247)", name)

    def test_a_phone_need_not_scroll_sideways(self) -> None:
        overflow = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
        for name in self.pages(width=360):
            self.assertEqual(self.browser.evaluate(overflow), 0, name)

    def test_without_scripts_everything_is_there(self) -> None:
        for name in self.pages(scripts=False):
            count = self.browser.evaluate("document.querySelectorAll('article svg.axes').length")
            self.assertEqual(count, CARDS, name)
            self.assertEqual(len(self.browser.texts("article")), CARDS, name)
            self.assertEqual(self.browser.texts("#search, #theme"), [], name)

    def write_flame_graph(self) -> Path:
        """Profiles a real Go benchmark, whose allocations are the same on every machine."""
        project = self.folder / "project"
        project.mkdir()
        (project / "go.mod").write_text("module p\n")
        (project / "p_test.go").write_text(GO_BENCHMARK)
        git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
        for words in ["init", "-q"], ["add", "."], ["commit", "-qm", "Base"]:
            subprocess.run(git + words, cwd=project, check=True)
        (project / "p_test.go").write_text(GO_BENCHMARK.replace("1024", "3072"))
        flags = "--rev HEAD --rounds 2 --threshold sec/op=900% --why --save html=../flame.html"
        subprocess.run([self.binary, "run", *flags.split()], cwd=project, capture_output=True)
        return self.folder / "flame.html"

    @unittest.skipUnless(shutil.which("go"), "Go is not installed")
    def test_a_flame_graph_zooms_and_searches(self) -> None:
        self.browser.open(self.write_flame_graph())
        grown = ".frame.worse.touched"
        width = f"parseFloat(document.querySelector('{grown}').getAttribute('width'))"
        self.assertAlmostEqual(self.browser.evaluate(width), 60, delta=1)
        self.browser.click(grown)
        self.assertAlmostEqual(self.browser.evaluate(width), 100, delta=0.1)
        self.assertIn("p.grown  p_test.go:4  changed", self.browser.texts(".flame output")[0])
        self.browser.click(".flame button")
        self.assertAlmostEqual(self.browser.evaluate(width), 60, delta=1)
        self.browser.type(".flame input", "STEADY")
        self.assertRegex(self.browser.texts(".flame output")[0], r"hold (39|40)\.\d%")
        self.browser.type(".flame input", "/")
        self.assertEqual(self.browser.texts(".flame output"), ["No function matches."])
        self.assertEqual(self.browser.console(), [])


def main() -> None:
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    PagesTest.binary = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        PagesTest.folder = Path(folder).resolve()
        PagesTest.browser = browser
        unittest.main(argv=[sys.argv[0], *sys.argv[2:]])


if __name__ == "__main__":
    main()
