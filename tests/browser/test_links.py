"""Links to cards, and the way back from them."""

from __future__ import annotations

from chromium import ENTER
from page_case import CARDS, PageCase
from suites import result_lines

# The first row at the top of each page, and the card that it leads to.
ROWS = (
    ("compare", ".changes a", "Case507"),
    ("gate", ".changes a", "Case507"),
    ("trend", "ul.rows a", "Case7"),
)


class LinksTest(PageCase):
    def link_of(self, title: str) -> str:
        self.browser.type("#search", title)
        return str(self.browser.evaluate("document.querySelector('article h3 a').hash"))

    def assert_at(self, title: str) -> None:
        """The card is the marked one, and its name is in the window with nothing over it."""
        self.browser.settle()
        self.assertEqual(self.browser.texts(".linked h3"), [title])
        top = self.browser.box(".linked h3")["top"]
        self.assertGreaterEqual(top, self.browser.box("#controls")["bottom"])
        self.assertLess(top, 800)

    def test_any_card_has_a_link_and_a_phone_shows_its_name(self) -> None:
        for name in self.pages():
            link = self.link_of("Case555")
            self.open(name, 360, link)
            self.assert_at("Case555")
            self.assertEqual(self.browser.texts("#count"), [f"{CARDS} of {CARDS}"], name)

    def test_a_link_far_down_the_list_keeps_the_order(self) -> None:
        self.open("compare")
        link = self.link_of("Case555")
        self.open("compare")
        self.browser.click("#sort [value=name]")
        self.browser.evaluate(f"location.hash = '{link}'")
        self.assert_at("Case555")
        self.assertEqual(self.titles()[:2], ["Case555", "Case556"])
        self.browser.evaluate("document.getElementById('earlier').click()")
        self.assertEqual(self.titles()[49:52], ["Case554", "Case555", "Case556"])

    def test_a_link_holds_in_a_report_with_other_ranks_and_packages(self) -> None:
        self.open("gate")
        link = self.link_of("Case507")
        results = result_lines("Other", 1, 2, 3) + result_lines("Case507", 1, 2, 3)
        (self.folder / "next.txt").write_text(
            f"pkg: one\n{results}pkg: two\n{result_lines('Third', 1, 2, 3)}"
        )
        for command in ("compare", "gate"):
            self.write_page("next", command, "next.txt", "next.txt")
            self.open("next", fragment=link)
            self.assertRegex(self.browser.texts(".linked h3")[0], "^Case507", command)
        for name in ("trend", "nodes"):
            self.open(name, fragment=link)
            self.assert_at("Case507")

    def test_namesakes_have_links_of_their_own(self) -> None:
        results = "BenchmarkSame 1 5 ns/op 7 B/op\n" * 3
        (self.folder / "twins.txt").write_text(f"pkg: one\n{results}pkg: two\n{results}")
        for command in ("compare", "gate"):
            self.browser.open(self.write_page("twins", command, "twins.txt", "twins.txt"))
            ids = self.browser.evaluate(
                "[...document.querySelectorAll('article')].map((a) => a.id)"
            )
            self.assertEqual(len(set(ids)), 4, command)
        self.open("twins", fragment="#" + ids[0].split(".")[0])
        self.assertEqual(self.status(), "The link fits 2 cards, and led to the first.")

    def test_a_link_to_a_benchmark_that_is_gone_says_so(self) -> None:
        self.open("gate", fragment="#Gone-12345678")
        self.assertEqual(self.status(), "This report has nothing for the link #Gone-12345678.")

    def test_a_row_leaves_the_filter_alone_and_back_returns_to_it(self) -> None:
        for name, row, title in ROWS:
            self.open(name, width=360)
            self.browser.type("#search", "case33")
            matches = self.titles()
            self.browser.evaluate(f"document.querySelector({row!r}).focus()")
            place = self.browser.box(row)["top"]
            self.browser.press(ENTER)
            self.assert_at(title)
            self.assertEqual(self.titles(), [title, *matches], name)
            self.assertEqual(
                self.status(),
                f"Showing 11 of {CARDS}, for the search “case33”. {title} is shown for its link.",
            )
            self.browser.go("back")
            self.assertEqual(self.titles(), matches, name)
            self.assertAlmostEqual(self.browser.box(row)["top"], place, delta=1, msg=name)
            self.assertTrue(self.browser.has_focus(row), name)
            self.browser.go("forward")
            self.assert_at(title)

    def test_coming_back_from_another_page_or_reloading_keeps_the_view(self) -> None:
        self.open("gate")
        link = self.link_of("Case555")
        self.open("gate", fragment=link)
        self.browser.click("#sort [value=name]")
        self.browser.type("#search", "case4")
        card = "[id^=Case470-]"
        self.browser.evaluate("document.getElementById('more').click()")
        self.browser.evaluate(f"document.querySelector('{card}').scrollIntoView()")
        self.browser.settle()
        place = self.browser.box(card)["top"]
        self.browser.go("refresh")
        self.assertAlmostEqual(self.browser.box(card)["top"], place, delta=1)
        self.browser.visit("about:blank")
        self.browser.go("back")
        self.assertAlmostEqual(self.browser.box(card)["top"], place, delta=1)
        self.assertEqual(self.status(), f"Showing 111 of {CARDS}, for the search “case4”.")

    def test_without_scripts_a_row_still_leads_to_its_card(self) -> None:
        self.browser.open(self.folder / "gate.html", scripts=False)
        self.browser.click(".changes a")
        self.assertEqual(self.browser.texts("article:target h3"), ["Case507"])
