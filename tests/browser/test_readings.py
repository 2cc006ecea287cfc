"""Reading the dots of a chart, and the commits or nodes that they stand for."""

from __future__ import annotations

import subprocess

from chromium import CONTROL, END, ENTER, HOME, LEFT, RIGHT, SHIFT, TAB
from page_case import PageCase
from suites import result_lines

COMMITS = 30
STEP = 21  # The first slow commit, counted from 0.


class ReadingsCase(PageCase):
    def reading(self) -> str:
        return "".join(self.browser.texts(".reading output"))

    def focus_chart(self) -> None:
        self.browser.evaluate("document.querySelector('article h3 a').focus()")
        self.browser.press(TAB)


class SamplesTest(ReadingsCase):
    @classmethod
    def setUpClass(cls) -> None:
        (cls.folder / "three").write_text(result_lines("A", 150, 100, 200))
        (cls.folder / "four").write_text(result_lines("A", 200, 175, 125, 100))

    def test_the_keys_read_every_sample(self) -> None:
        for command, base, new in ("compare", "three", "four"), ("gate", "base", "new"):
            self.browser.open(self.write_page("few", command, "three", "four"))
            self.focus_chart()
            for side, values in (base, (150, 100, 200)), (new, (200, 175, 125, 100)):
                for number, value in enumerate(values, 1):
                    self.assertEqual(
                        self.reading(), f"{value}.0n sec/op, sample {number} of {side}"
                    )
                    self.browser.press(RIGHT)
            self.browser.press(HOME, LEFT)
            self.assertEqual(self.reading(), f"150.0n sec/op, sample 1 of {base}")
            self.browser.press(SHIFT + TAB)
            self.assertEqual(self.reading(), "")

    def test_the_pointer_reads_the_sample_under_it(self) -> None:
        for width in (360, 1200):
            self.browser.open(self.write_page("few", "compare", "three", "four"), width)
            self.browser.evaluate("document.querySelector('figure').scrollIntoView(false)")
            # The samples of `four` fall, so its first and last are at corners of their path.
            dots = self.browser.box("figure .dot:last-of-type")
            self.browser.point(dots["right"], dots["bottom"])
            self.assertEqual(self.reading(), "100.0n sec/op, sample 4 of four")
            self.assertAlmostEqual(self.browser.box(".ring")["left"], dots["right"], delta=1)
            self.browser.point(dots["left"], dots["top"] + 10)
            self.assertEqual(self.reading(), "200.0n sec/op, sample 1 of four")
            self.browser.point(1, 1)
            self.assertEqual(self.reading(), "")

    def test_a_thinned_sample_keeps_its_number(self) -> None:
        (self.folder / "many").write_text(result_lines("A", *range(1001, 3001)))
        self.browser.open(self.write_page("many", "compare", "many"))
        self.focus_chart()
        for key in (RIGHT, RIGHT, END):
            self.browser.press(key)
            value, _, _, number, *_ = self.reading().split()
            self.assertEqual(value, f"{1 + int(number) / 1000:.3f}µ")

    def test_a_node_is_read_and_searched_for(self) -> None:
        self.open("nodes")
        self.focus_chart()
        self.assertRegex(self.reading(), r"^3\d\d\.\dn sec/op \(\+13\d\.\d%\) at cn07$")
        self.browser.press(RIGHT)
        self.assertRegex(self.reading(), r"^1\d\d\.\dn sec/op .* at cn08$")
        self.browser.type("#search", "cn07")
        self.assertEqual(self.titles(), [f"Case{i}" for i in range(507, 0, -100)])


class CommitsTest(ReadingsCase):
    hashes: list[str]

    @classmethod
    def setUpClass(cls) -> None:
        git = ["git", "-C", str(cls.folder / "repository")]
        (cls.folder / "repository").mkdir()
        subprocess.run([*git, "init", "-q", "-b", "main"], check=True)
        stream = "".join(
            f"commit refs/heads/main\ncommitter Test <test@example.org> {i} +0000\n"
            f"data <<END\nChange <b>{i}\nEND\n"
            for i in range(COMMITS)
        )
        subprocess.run([*git, "fast-import", "--quiet"], input=stream, text=True, check=True)
        log = subprocess.check_output([*git, "rev-list", "--reverse", "main"], text=True)
        cls.hashes = log.split()
        (cls.folder / "repository" / "history").write_text(
            "".join(
                f"commit: {commit}\n"
                + result_lines("Stepped", (200 if i >= STEP else 100) + i % 3)
                + result_lines("Steady", 100 + i % 3)
                for i, commit in enumerate(cls.hashes)
            )
        )
        cls.write_page("commits", "trend", "--git", ".", "history", folder="repository")

    def setUp(self) -> None:
        self.open("commits")

    def clipboard(self) -> str:
        self.browser.press("/", CONTROL + "a", CONTROL + "v")
        return str(self.browser.evaluate("document.getElementById('search').value"))

    def test_an_id_finds_the_series_that_changed_there(self) -> None:
        for text in self.hashes[STEP], self.hashes[STEP][:7].upper():
            self.open("commits")
            self.browser.type("#search", text)
            self.assertEqual(self.titles(), ["Stepped"])

    def test_an_id_at_which_nothing_changed_is_still_known(self) -> None:
        self.browser.type("#search", self.hashes[3])
        self.assertIn(f"The commit {self.hashes[3][:10]} was measured", self.status())

    def test_the_keys_reach_each_commit_and_copy_its_whole_id(self) -> None:
        self.focus_chart()
        step = f"200.0n sec/op at {self.hashes[STEP][:10]} Change <b>{STEP}"
        self.assertEqual(self.reading(), step)
        self.browser.press(HOME, SHIFT + RIGHT)
        self.assertEqual(self.reading(), step)
        self.browser.press(LEFT, "c")
        self.assertEqual(self.clipboard(), self.hashes[STEP - 1])
        self.open("commits")
        self.focus_chart()
        self.browser.press(END, TAB, ENTER)
        self.assertEqual(self.browser.texts(".reading button"), ["Copied"])
        self.assertEqual(self.clipboard(), self.hashes[-1])

    def test_a_click_holds_a_commit_on_the_way_to_the_button(self) -> None:
        first = self.browser.box("figure .dot")
        self.browser.point(first["left"], first["top"], click=True)
        self.browser.point(first["left"] + 200, first["top"] - 50)
        self.assertNotIn(self.hashes[0][:10], self.reading())
        button = self.browser.box(".reading button")
        self.browser.point(button["left"] + 5, button["top"] + 5, click=True)
        self.assertEqual(self.clipboard(), self.hashes[0])

    def test_the_label_under_a_step_names_its_commit(self) -> None:
        nearest = """(() => {
          const middle = (e) => ((box) => box.x + box.width / 2)(e.getBoundingClientRect());
          const step = middle(document.querySelector("figure .rule"));
          return [...document.querySelectorAll("article:first-child text")]
            .filter((e) => e.checkVisibility() && /^[0-9a-f]{10}$/.test(e.textContent))
            .sort((a, b) => Math.abs(middle(a) - step) - Math.abs(middle(b) - step))[0].textContent;
        })()"""
        for width in (360, 768, 1280):
            self.browser.resize(width)
            self.assertEqual(self.browser.evaluate(nearest), self.hashes[STEP][:10], width)
