"""Revoked tokens, kicks, bans and mutes, in several browsers and tabs."""

import re

from playwright.sync_api import expect

from tests.support.browsers import BrowserTestCase

EXPIRE_RECENT_NAMES = """() => {
  const entries = JSON.parse(localStorage.recentNames);
  for (const entry of entries) entry.time -= 25 * 3600 * 1000;
  localStorage.recentNames = JSON.stringify(entries);
}"""


class AccountTestCase(BrowserTestCase):
    def register_ann(self):
        ann = self.open_browser("ann", "account")
        ann.submit_form("Register", player="ann", password="secret")
        ann.expect_text("You are signed in as ann")
        return ann

    def assert_signed_out(self, tab):
        expect(tab.get_button("Sign in")).to_be_visible()
        tab.expect_text("guest-", "#you")
        expect(tab.page.locator("main")).not_to_contain_text("You are signed in")


class TokenTests(AccountTestCase):
    def test_password_change_signs_out_other_browsers_and_keeps_api_tokens(self):
        first = self.register_ann()
        program_token = first.page.get_by_label("New token").input_value()
        second, third = self.open_browser(route="account"), self.open_browser(route="account")
        for tab in (second, third):
            tab.submit_form("Sign in", player="ann", password="secret")
            tab.expect_text("Play as ann here")
        second.submit_form("Change the password", password="secret", new_password="better")
        second.expect_text("Other browsers were signed out. Your programs' tokens stay", "#toasts")
        for tab in (first, third):
            tab.expect_text("You have been signed out.", "#toasts")
            self.assert_signed_out(tab)
        second.click("Play as ann here")
        second.expect_name("ann")
        self.connect().expect_ok("session.login", account_token=program_token, watch_only=True)

    def test_revoking_token_of_registered_guest_ends_session(self):
        ann, client = self.register_ann(), self.connect()
        credentials = {"player": "ann", "password": "secret"}
        token = client.expect_ok("session.tokens", **credentials)["tokens"][-1]
        client.expect_ok("session.revoke", id=token["id"], **credentials)
        self.assert_signed_out(ann)

    def test_sign_out_in_second_tab_ends_session(self):
        ann = self.register_ann()
        second = self.open_tab(ann.page.context, "account")
        second.click("Sign out")
        for tab in (ann, second):
            self.assert_signed_out(tab)


class LockedServerTests(BrowserTestCase):
    options = ("--guests=off", "--server-password=sesame")

    def test_revoked_token_signs_out_but_wrong_server_password_does_not(self):
        credentials = {"player": "ann", "password": "secret"}
        self.connect().expect_ok("session.register", server_password="sesame", **credentials)
        ann = self.open_browser(route="account")
        ann.submit_form("Enter", password="sesame")
        ann.submit_form("Sign in", **credentials)
        ann.expect_name("ann")
        self.restart_server("--guests=off", "--server-password=other")
        self.create_guest("ann", password="secret", server_password="other").expect_ok(
            "session.logout"
        )
        ann.expect_text("This server is locked")
        ann.submit_form("Enter", password="other")
        ann.expect_name("ann")
        self.connect().expect_ok(
            "session.password", new_password="better", server_password="other", **credentials
        )
        expect(ann.get_button("Sign in")).to_be_visible()


class SanctionTests(AccountTestCase):
    def assert_muted(self, tab):
        tab.open_route("lobby")
        tab.send_chat("hello")
        tab.expect_text("ann", ".chat .problem")
        expect(tab.page.locator(".chat-log")).not_to_contain_text("hello")

    def test_mute_applies_in_second_tab_and_after_sign_out(self):
        ann = self.register_ann()
        self.run_cli("admin", "mute", "ann")
        self.assert_muted(self.open_tab(ann.page.context))
        ann.click("Sign out")
        self.assert_signed_out(ann)
        self.assert_muted(ann)

    def test_mute_applies_to_renamed_guest_for_one_day(self):
        ann = self.open_browser("ann", "account")
        self.run_cli("admin", "mute", "ann")
        ann.submit_form("Use this name", player="zoe")
        ann.expect_name("zoe")
        self.assert_muted(ann)
        ann.page.evaluate(EXPIRE_RECENT_NAMES)
        second = self.open_tab(ann.page.context)
        second.send_chat("hello")
        second.expect_text("hello", ".chat-log")

    def test_banned_browser_shows_ban_and_does_not_log_in_as_guest(self):
        ann, bob = self.register_ann(), self.create_guest("bob")
        self.run_cli("admin", "ban", "ann", "--reason=<b>Spam")
        ban_message = re.compile(r"\bann\b.*<b>Spam")
        ann.expect_text(ban_message, "#banner")
        ann.page.reload()
        for tab in (ann, self.open_tab(ann.page.context)):
            tab.expect_text(ban_message, "main")
        ann.click("Sign out")
        expect(ann.get_button("Sign in")).to_be_visible()
        ann.page.reload()
        ann.expect_text(ban_message, "main")
        self.assertEqual(bob.expect_ok("session.who")["players"], ["bob"])

    def test_kicked_page_reconnects_only_on_request(self):
        ann, bob = self.open_browser("ann"), self.create_guest("bob")
        self.run_cli("admin", "kick", "ann", "--reason=Flooding")
        ann.expect_text("Flooding", "#banner")
        ann.page.context.set_offline(True)
        ann.page.context.set_offline(False)
        ann.page.wait_for_timeout(1000)
        self.assertEqual(bob.expect_ok("session.who")["players"], ["bob"])
        ann.click("Connect again")
        ann.expect_name("ann")
        ann.expect_text("Open rooms")
