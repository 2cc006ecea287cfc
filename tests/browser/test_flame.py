"""The flame graph of `run --why`."""

from __future__ import annotations

import shutil
import subprocess
import unittest

from chromium import ENTER, TAB
from page_case import PageCase

GO_BENCHMARK = """package p
import "testing"
var kept []byte
func fillTheBufferOfTheCacheThatGrew() { kept = make([]byte, 1024) }
func fillTheBufferOfTheCacheThatIsSteady() { kept = make([]byte, 2048) }
func BenchmarkFill(b *testing.B) {
  for i := 0; i < b.N; i++ {
    fillTheBufferOfTheCacheThatGrew()
    fillTheBufferOfTheCacheThatIsSteady()
  }
}
"""
GROWN = ".frame.worse.touched"


@unittest.skipUnless(shutil.which("go"), "Go is not installed")
class FlameTest(PageCase):
    @classmethod
    def setUpClass(cls) -> None:
        """Profiles a real Go benchmark, whose allocations are the same on every machine."""
        project = cls.folder / "project"
        project.mkdir()
        (project / "go.mod").write_text("module p\n")
        (project / "p_test.go").write_text(GO_BENCHMARK)
        git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
        for words in ["init", "-q"], ["add", "."], ["commit", "-qm", "Base"]:
            subprocess.run(git + words, cwd=project, check=True)
        (project / "p_test.go").write_text(GO_BENCHMARK.replace("1024", "3072"))
        flags = "--rev HEAD --rounds 2 --threshold sec/op=900% --why --save html=../flame.html"
        subprocess.run([cls.binary, "run", *flags.split()], cwd=project, capture_output=True)

    def setUp(self) -> None:
        self.open("flame")

    def width(self) -> float:
        attribute = f"document.querySelector('{GROWN}').getAttribute('width')"
        return float(self.browser.evaluate(attribute).rstrip("%"))

    def test_zooming(self) -> None:
        self.assertAlmostEqual(self.width(), 60, delta=1)
        self.browser.click(GROWN)
        self.assertAlmostEqual(self.width(), 100, delta=0.1)
        self.assertIn("Grew  p_test.go:4  changed", self.browser.texts(".flame output")[0])
        self.browser.click(".flame input")
        self.browser.press(TAB, ENTER)
        self.assertAlmostEqual(self.width(), 60, delta=1)
        self.assertTrue(self.browser.has_focus(".tools button"))

    def test_searching(self) -> None:
        self.browser.type(".flame input", "STEADY")
        self.assertRegex(self.status(), r"hold (39|40)\.\d%")
        self.browser.type(".flame input", "/")
        self.assertEqual(self.status().strip(), "No function matches “STEADY/”.")
        self.browser.click(".flame .status button")
        self.assertEqual(self.browser.texts(".unmatched"), [])
        self.assertTrue(self.browser.has_focus(".flame input"))

    def test_paper_names_the_zoom_and_the_search(self) -> None:
        self.browser.click(GROWN)
        self.browser.type(".flame input", "grew")
        self.browser.devtools("Emulation.setEmulatedMedia", media="print")
        self.assertRegex(self.status(), r"^Zoomed in on p.fill\w+Grew\. .* match “grew” hold")
        self.assertEqual(self.browser.texts("input, button"), [])

    def test_narrow_frames_show_how_their_names_differ(self) -> None:
        self.browser.resize(360)
        self.browser.settle()
        names = self.browser.texts(".frame text")
        self.assertEqual(sum(name.endswith(("Grew", "Steady")) for name in names), 2, names)
        cut = """[...document.querySelectorAll(".frame")].filter((frame) =>
          frame.querySelector("text").getComputedTextLength() > frame.width.baseVal.value).length"""
        self.assertEqual(self.browser.evaluate(cut), 0)

    def test_the_graph_has_a_link(self) -> None:
        link = self.browser.evaluate("document.querySelector('section:has(.flame) h2 a').hash")
        self.assertRegex(link, "^#Where-B-op-grew-in-Fill")
        self.open("flame", 360, link)
        self.assertAlmostEqual(self.browser.box("section:has(.flame) h2")["top"], 8, delta=1)
