"""Sorting, searching and scrolling the cards."""

from __future__ import annotations

from chromium import BACKSPACE, CONTROL, DOWN, ENTER, TAB
from page_case import CARDS, MARKUP_NAME, MARKUP_VALUE, PageCase
from suites import result_lines


class ListTest(PageCase):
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
            self.open(name)
            self.browser.click("#sort [value='0']")
            self.assertEqual(self.titles()[:6], [f"Case{i}" for i in range(507, 0, -100)], name)
            self.browser.click("#reverse")
            self.assertCountEqual(self.titles()[:6], [f"Case{i}" for i in range(8, 600, 100)], name)

    def test_a_history_sorts_by_its_latest_change_and_marks_it(self) -> None:
        self.open("trend")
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
            self.browser.press(CONTROL + "a", BACKSPACE)
            self.assertEqual(self.browser.texts("#count"), [f"{CARDS} of {CARDS}"], name)

    def test_filtering_by_verdict(self) -> None:
        self.open("gate")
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

    def test_worst_means_the_same_in_the_chart_and_in_the_list(self) -> None:
        # Wild has the greatest change, but only Sure has one that is beyond doubt.
        steady, wild = [100 + i / 10 for i in range(10)], [50, 60, 70, 80, 300, 400, 500, 600]
        (self.folder / "calm.txt").write_text(
            "".join(result_lines(name, *steady) for name in ("Fast", "Wild", "Sure"))
        )
        (self.folder / "mixed.txt").write_text(
            result_lines("Fast", *(time / 2 for time in steady))
            + result_lines("Wild", *wild)
            + result_lines("Sure", *(time * 1.2 for time in steady))
        )
        for command in ("compare", "gate"):
            self.browser.open(self.write_page("worst", command, "calm.txt", "mixed.txt"))
            self.browser.click("#sort [value='0']")
            rows = [text.split()[0] for text in self.browser.texts(".changes a > span")]
            self.assertEqual(rows, ["Sure", "Wild", "Fast"], command)
            self.assertEqual(self.titles(), rows, command)

    def test_a_search_with_no_match_says_so_and_can_be_cleared(self) -> None:
        for name in self.pages():
            self.browser.type("#search", "absent")
            self.assertEqual(self.status(), "Nothing matches the search “absent”.", name)
            self.browser.click("#filter button")
            self.assertEqual(self.browser.texts("#count"), [f"{CARDS} of {CARDS}"], name)
            self.assertEqual(self.status(), "", name)
            self.assertTrue(self.browser.has_focus("#search"), name)

    def test_the_focus_stays_on_a_control_that_is_used_far_down_the_list(self) -> None:
        self.open("gate", width=360)
        self.browser.evaluate("scrollTo(0, 5000)")
        self.browser.press("/", "5")
        self.assertTrue(self.browser.has_focus("#search"))
        for control, key in ("#kind", DOWN), ("#sort", DOWN), ("#reverse", ENTER):
            before = self.titles()
            self.browser.press(TAB, key, key, key)
            self.assertNotEqual(self.titles(), before, control)
            self.assertTrue(self.browser.has_focus(control), control)
            self.assertAlmostEqual(self.browser.box("#controls")["top"], 0, delta=1, msg=control)

    def test_the_focus_stays_in_a_card_that_is_sorted_or_filtered(self) -> None:
        # In some browsers a click on a control leaves the focus where it was.
        self.open("gate")
        self.browser.click("figure")
        use = "{{const c = document.getElementById('search'); c.value = '{}';"
        use += "c.dispatchEvent(new Event('input'))}}"
        self.browser.evaluate(use.format("case50"))
        self.assertTrue(self.browser.has_focus("[id^=Case507] figure"))
        self.browser.evaluate(use.format("case51"))
        self.assertTrue(self.browser.has_focus("#search"))

    def test_tab_goes_on_past_the_cards_that_were_there_at_first(self) -> None:
        self.open("gate")
        shown = len(self.titles())
        self.browser.evaluate("document.getElementById('more').focus()")
        self.browser.settle()
        self.assertTrue(self.browser.has_focus(f"article:nth-child({shown + 1}) h3 a"))
