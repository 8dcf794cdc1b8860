"""Login, logout and resume on the text port."""

import re

from gamesrv.net.telnet_filter import WILL_ECHO, WONT_ECHO
from tests.support.cases import FakeClockTestCase


def get_resume_code(client):
    return re.search(r"type: resume (\S+)", client.greeting)[1]


class GuestTests(FakeClockTestCase):
    def test_guest_login_strips_bom_and_whitespace(self):
        self.assertIn("Hello, Zoë.", self.create_text_client().send_line("\ufeff  Zoë \r"))
        self.assertEqual(
            self.create_guest("bob").expect_ok("session.who")["players"], ["Zoë", "bob"]
        )

    def test_invalid_name_shows_error_and_repeats_prompt(self):
        self.create_guest("ann")
        client = self.create_text_client()
        for line, expected in [
            ("ANN", "is in use. Choose another, or type resume CODE."),
            ("ann smith", "letters"),
            ("REQ 1 session.help", "This is the text port."),
            (b"\xe9ve", "not UTF-8"),
            ("x" * 1001, "at most 1000 characters"),
            ("resume 2222-2222-2222-2222", "wrong or has expired"),
        ]:
            output = client.send_line(line)
            self.assertIn(expected, output)
            self.assertTrue(output.endswith("Your name: "), output)
        self.assertIn("Hello, bob.", client.send_line("bob"))

    def test_resume_code_restores_match_after_restart(self):
        ann = self.create_text_client("ann")
        ann.send_line("play tic-tac-toe bot")
        ann.send_line("5")
        self.start_server()
        new_client = self.create_text_client()
        output = new_client.send_line(f"Resume {get_resume_code(ann).upper().replace('-', ' ')}")
        self.assertRegex(output, r"(?s)Welcome back, ann\..* X .*Your turn")
        self.assertIn("You resign.", new_client.send_line("resign"))

    def test_replaced_connection_shows_error_and_closes(self):
        ann = self.create_text_client("ann")
        self.create_text_client().send_line(f"resume {get_resume_code(ann)}")
        self.assertRegex(ann.read_until(), r"taken over by another connection")
        self.assertFalse(ann.transport.connected)

    def test_quit_releases_name_unless_match_is_running(self):
        self.create_text_client("ann").send_line("quit", "Goodbye.")
        ann = self.create_text_client("ann")
        ann.send_line("play connect4 bot")
        self.assertIn(f"type resume {get_resume_code(ann)}", ann.send_line("quit"))
        self.assertIn(
            "Your turn.", self.create_text_client().send_line(f"resume {get_resume_code(ann)}")
        )

    def test_idle_timeout_applies_only_before_login_and_sends_no_ping(self):
        ann, anonymous = self.create_text_client("ann"), self.create_text_client()
        self.advance_clock(5 * 3600)
        self.assertEqual(ann.read_until(), "")
        self.assertIn("Here now: ann", ann.send_line("who"))
        self.assertNotIn("PING", anonymous.read_until())
        self.assertFalse(anonymous.transport.connected)


class AccountTests(FakeClockTestCase):
    def enter_secret(self, client, prompt, secret):
        client.read_until(prompt)
        self.assertGreater(client.screen.rfind(WILL_ECHO), client.screen.rfind(WONT_ECHO))
        client.transport.send(f"{secret}\n".encode())

    def submit_new_password(self, client, line, password="pass word", confirmation="pass word"):
        """Send `line`, answer both password prompts, and return the output."""
        client.transport.send(f"{line}\n".encode())
        self.enter_secret(client, "A password for ann: ", password)
        self.enter_secret(client, "The same again: ", confirmation)
        output = client.read_until()
        self.assertGreater(client.screen.rfind(WONT_ECHO), client.screen.rfind(WILL_ECHO))
        return output

    def test_guest_registers_and_logs_in_with_hidden_password(self):
        ann = self.create_text_client("ann")
        self.assertIn(
            "not the same", self.submit_new_password(ann, "register", confirmation="other")
        )
        self.assertIn("ann is registered.", self.submit_new_password(ann, "register"))
        ann.send_line("quit")
        new_client = self.create_text_client()
        for password, expected in [("wrong", "Your name: "), ("pass word", "Hello, ann.")]:
            new_client.transport.send(b"ANN\n")
            self.enter_secret(new_client, "Password: ", password)
            new_client.read_until(expected)
        self.assertNotIn(b"pass word", ann.screen + new_client.screen)

    def test_token_command_creates_valid_account_token(self):
        ann = self.create_text_client()
        self.submit_new_password(ann, "register ann")
        ann.send_line("token my bot")
        token = re.search(r"again: (\S+)", ann.send_line("pass word"))[1]
        self.assertEqual(
            self.connect().expect_ok("session.login", account_token=token)["player"], "ann"
        )

    def test_password_command_changes_password(self):
        ann = self.create_text_client()
        self.submit_new_password(ann, "register ann")
        ann.send_line("password")
        self.assertIn("is changed", self.submit_new_password(ann, "pass word", "new", "new"))
        self.create_guest("ann", password="new")

    def test_server_password_is_prompted_and_disabled_guests_must_register(self):
        self.start_server(guests=False, server_password="sesame")
        ann = self.create_text_client()
        for password, expected in [("wrong", "password"), ("sesame", "This server has no guests.")]:
            ann.transport.send(b"ann\n")
            self.enter_secret(ann, "The server's password: ", password)
            self.assertIn(expected, ann.read_until("Your name: "))
        ann.send_line("register ann")
        self.assertIn("Hello, ann.", self.submit_new_password(ann, "sesame"))
