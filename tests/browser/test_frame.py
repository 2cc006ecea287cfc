"""What every page promises: it loads nothing, runs only its own scripts, and needs none."""

from __future__ import annotations

from page_case import CARDS, MARKUP_NAME, MARKUP_VALUE, PageCase


class FrameTest(PageCase):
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

    def test_markup_stays_text(self) -> None:
        for name in self.pages():
            self.browser.type("#search", MARKUP_NAME)
            self.assertEqual(self.titles(), [MARKUP_NAME], name)
            self.browser.click("figure")
            self.assertIn("sec/op", self.browser.texts(".reading")[0], name)
            foreign = "document.querySelectorAll('img, body script').length"
            self.assertEqual(self.browser.evaluate(foreign), 0, name)
        self.browser.open(self.folder / "compare.html")
        self.assertIn(MARKUP_VALUE, self.browser.texts("dd"))

    def test_the_theme_follows_the_system_and_can_be_switched(self) -> None:
        for name in self.pages(theme="dark"):
            self.assertEqual(self.background(), "rgb(14, 17, 22)", name)
            self.browser.click("#theme")
            self.assertEqual(self.background(), "rgb(244, 245, 247)", name)

    def test_without_scripts_everything_is_there(self) -> None:
        for name in self.pages(scripts=False):
            count = self.browser.evaluate("document.querySelectorAll('article svg.axes').length")
            self.assertEqual(count, CARDS, name)
            self.assertEqual(len(self.browser.texts("article")), CARDS, name)
            self.assertEqual(self.browser.texts("#search, #theme"), [], name)
