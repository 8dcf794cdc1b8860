"""Reporting and moderating on the website."""

from playwright.sync_api import expect

from tests.support.browsers import BrowserTestCase


class ModerationTests(BrowserTestCase):
    def test_moderator_handles_report_bans_and_unbans(self):
        self.create_account("mod").expect_ok("session.logout")
        self.run_cli("admin", "moderator", "mod")
        moderator, ann, eve = (
            self.open_browser(route="account"),
            self.open_browser("ann"),
            self.open_browser("eve"),
        )
        moderator.submit_form("Sign in", player="mod", password="mod!")
        moderator.page.get_by_role("link", name="Reports").click()
        eve.send_chat("<b>buy this")
        ann.page.locator(".chat").get_by_role("link", name="eve").click()
        ann.click("Report")
        ann.submit_form("Send the report", reason="<i>Adverts")
        expect(ann.page.get_by_role("link", name="Reports")).to_be_hidden()
        moderator.expect_text("ann reported eve: <i>Adverts")
        moderator.expect_text("eve <b>buy this")
        moderator.click("Ban eve")
        moderator.submit_form("Ban", reason="No adverts")
        eve.expect_text("No adverts", "#banner")
        moderator.click("Close the report", "Lift the ban on eve")
        expect(moderator.page.locator("main li, main tbody tr")).to_have_count(0)
        self.create_guest("eve")
