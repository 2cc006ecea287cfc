"""Labels that stay legible and distinct, at any width and on paper."""

from __future__ import annotations

import re
import zlib

from page_case import CARDS, PAGES, PageCase
from suites import result_lines

# The texts of a plot that overlap another, or leave the box that the plot is in.
CLASHES = """[...document.querySelectorAll("svg.plot")].slice(0, 40).flatMap((plot) => {
  const frame = plot.closest("article, .box")?.getBoundingClientRect();
  const texts = [...plot.querySelectorAll("text")].filter((e) => e.checkVisibility())
    .map((e) => [e.firstChild.textContent, e.getBoundingClientRect()]);
  const touch = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return texts.filter(([, a]) => a.left < frame.left || a.right > frame.right ||
    texts.some(([, b]) => a !== b && touch(a, b))).map(([text]) => text);
})"""
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
WIDTHS = (360, 500, 641, 700, 768, 900, 901, 1000, 1280)
PAPER_WIDTH = 718  # Of A4 within Chromium's margins.


class LayoutTest(PageCase):
    @classmethod
    def setUpClass(cls) -> None:
        sides = [f"results-of-the-night-with-option-{side}-on-the-big-machine" for side in "abc"]
        for number, side in enumerate(sides):
            names = [f"{'Long' * 30}/n={i}/{'Tail' * 30}/end={j}" for i in (1, 2) for j in (1, 2)]
            times = [100 + 40 * number + i for i in range(6)]
            (cls.folder / side).write_text("".join(result_lines(name, *times) for name in names))
        cls.write_page("sides", "compare", *sides)
        (cls.folder / "dates").write_text(
            "".join(
                f"date: 2026-03-{1 + i // 4:02}T{i % 4 * 6:02}:00:00+00:00\n"
                + result_lines("Steps", 100 + 30 * (i >= 40) + 40 * (i >= 50) + i % 3)
                + result_lines("Steady", 100 + i % 3)
                for i in range(100)
            )
        )
        cls.write_page("dates", "trend", "--by", "date", "dates")
        (cls.folder / "hosts").write_text(
            "".join(
                f"node: compute-rack-{i:02}-blade.cluster.example.org\n"
                + result_lines("Slow", (200 if i in (4, 5, 11) else 100) + i % 3)
                + result_lines("Sound", 100 + i % 3)
                for i in range(12)
            )
        )
        cls.write_page("hosts", "outliers", "--by", "node", "hosts")

    def test_no_labels_overlap_at_any_width_or_in_print(self) -> None:
        for name in (*PAGES, "sides", "dates", "hosts"):
            self.open(name)
            for media, widths in ("screen", WIDTHS), ("print", (PAPER_WIDTH,)):
                self.browser.devtools("Emulation.setEmulatedMedia", media=media)
                for width in widths:
                    self.browser.resize(width)
                    self.assertEqual(self.browser.evaluate(CLASHES), [], (name, media, width))
                    self.assertEqual(self.browser.evaluate(OVERFLOW), 0, (name, media, width))

    def test_shortened_labels_stay_distinct(self) -> None:
        labels = """[...document.querySelectorAll("figure")].map((figure) =>
          [...figure.querySelectorAll("text:has(title)")].map((e) => e.firstChild.textContent))"""
        for name in ("sides", "dates", "hosts"):
            self.open(name)
            for shortened in self.browser.evaluate(labels):
                self.assertGreaterEqual(len(shortened), 3, name)
                self.assertCountEqual(shortened, set(shortened), name)
        self.open("sides", width=360)
        self.assertEqual(len(self.browser.texts("article:first-child text:has(title)")), 3)
        self.assertEqual(len(set(self.browser.texts(".changes a > span"))), 4 * 2)

    def test_axes_have_units(self) -> None:
        for name in self.pages():
            self.assertEqual(self.browser.texts("article:first-child .unit"), ["sec/op"], name)
            if name in ("compare", "gate"):
                self.assertIn("change from the base", self.browser.texts(".ruler text"))

    def test_the_dark_theme_prints_light(self) -> None:
        self.open("dates")
        light = self.printed_colours()
        self.browser.click("#theme")
        self.assertEqual(self.background(), "rgb(14, 17, 22)")
        self.assertEqual(self.printed_colours(), light)

    def printed_colours(self) -> set[bytes]:
        """The colours that a real PDF fills and strokes with."""
        streams = re.findall(rb"stream\n(x.*?)\nendstream", self.browser.pdf(), re.S)
        drawing = b"".join(zlib.decompress(stream) for stream in streams)
        colours = set(re.findall(rb"(?:[\d.]+ ){3}(?:rg|RG)", drawing))
        self.assertGreater(len(colours), 3)
        return colours

    def test_paper_has_every_match_and_names_the_filter(self) -> None:
        for name in self.pages():
            self.browser.type("#search", "case4")
            self.browser.evaluate("dispatchEvent(new Event('beforeprint'))")
            self.browser.devtools("Emulation.setEmulatedMedia", media="print")
            self.assertEqual(self.status(), f"Showing 111 of {CARDS}, for the search “case4”.")
            self.assertEqual(len(self.titles()), 111, name)
            self.assertEqual(self.browser.texts("input, select, button"), [], name)
            self.assertEqual(self.browser.texts("details:not([open]) > summary"), [], name)
