from tests.support.cases import FakeClockTestCase


def take_chat_texts(client):
    return [event.data["text"] for event in client.take_events() if event.command == "lobby.chat"]


class ChatTests(FakeClockTestCase):
    settings = {"ping_interval": 10**6}

    def setUp(self):
        super().setUp()
        self.clients = self.ann, self.bob, self.cy, self.dee = self.create_guests(
            "ann", "bob", "cy", "dee"
        )
        self.match = self.create_room("connect4", self.ann, self.bob)
        self.chat_command = f"{self.match} lobby.chat"

    def test_room_chat_reaches_members_and_replays_last_20_messages(self):
        lines = [f"line {index}" for index in range(25)]
        for text in lines:
            self.ann.expect_ok(self.chat_command, text=text)
        self.assertEqual(
            [take_chat_texts(client) for client in self.clients], [lines, lines, [], []]
        )
        self.dee.expect_error("NOT_IN_MATCH", self.chat_command, text="hi")
        self.cy.expect_ok(f"{self.match} game.watch")
        self.bob.expect_ok("lobby.leave")
        self.dee.expect_ok(f"{self.match} lobby.join")
        self.assertEqual(
            [take_chat_texts(self.cy), take_chat_texts(self.dee)], [lines[5:], lines[5:]]
        )
        self.assertTrue(
            self.resume_session(self.dee).expect_event("lobby.chat", after=("lobby.update",))[
                "recent"
            ]
        )

    def test_lobby_chat_reaches_only_room_list_subscribers(self):
        self.bob.expect_ok("lobby.list", watch=True)
        self.ann.expect_ok("lobby.chat", text="anyone?")
        for _ in range(2):
            self.cy.expect_ok("lobby.list", watch=True)
        self.assertEqual(
            [take_chat_texts(client) for client in self.clients], [[], ["anyone?"], ["anyone?"], []]
        )

    def test_spectator_chat_is_hidden_from_players_during_match(self):
        for client in (self.cy, self.dee):
            client.expect_ok(f"{self.match} game.watch")
        self.cy.expect_ok(self.chat_command, text="before")
        self.ann.expect_ok(f"{self.match} lobby.start")
        self.cy.expect_ok(self.chat_command, text="play 3")
        self.ann.expect_ok(self.chat_command, text="hmm")
        self.assertEqual(take_chat_texts(self.ann), ["before", "hmm"])
        self.assertEqual(take_chat_texts(self.dee), ["before", "play 3", "hmm"])
        self.assertEqual(take_chat_texts(self.resume_session(self.bob)), ["before", "hmm"])

    def test_room_chat_stays_open_for_600_seconds_after_match(self):
        self.cy.expect_ok(f"{self.match} game.watch")
        self.ann.expect_ok(f"{self.match} lobby.start")
        self.ann.expect_ok(f"{self.match} game.action", type="resign")
        self.cy.expect_ok(self.chat_command, text="gg")
        self.assertEqual([take_chat_texts(client) for client in self.clients], [["gg"]] * 3 + [[]])
        self.dee.expect_error("NOT_IN_MATCH", self.chat_command, text="hi")
        self.advance_clock(601)
        self.ann.expect_error("WRONG_STATE", self.chat_command, text="hi")

    def test_chat_rejects_invalid_text_and_preserves_unicode(self):
        for text in ("", "  ", "a\nb", "\x1b[2J", "\x9b", "a\u202eb", "a\u2028b", "x" * 501, 5):
            self.ann.expect_error("BAD_DATA", self.chat_command, text=text)
        valid_texts = [
            "<b>hi</b>",
            "\U0001f469\u200d\U0001f680",
            "a\u00a0b",
            "\u05e9\u200f",
            "x" * 500,
        ]
        for text in valid_texts:
            self.ann.expect_ok(self.chat_command, text=text)
        self.assertEqual(take_chat_texts(self.bob), valid_texts)

    def test_chat_rate_limit_is_lower_than_request_rate_limit(self):
        self.start_server(rate=100)
        ann = self.resume_session(self.ann)
        for _ in range(50):
            ann.send_request(self.chat_command, text="spam")
        self.advance_clock(1)
        self.assertEqual(ann.transport.value().count(b"RES"), 15)

    def test_ignore_filters_new_and_recent_messages_and_is_reversible(self):
        self.assertEqual(self.bob.expect_ok("session.ignore", player="ANN"), {"ignored": ["ann"]})
        self.start_server()
        ann, bob = self.resume_session(self.ann), self.resume_session(self.bob)
        ann.expect_ok(self.chat_command, text="one")
        ann.expect_ok("lobby.chat", text="two")
        bob.expect_ok("lobby.list", watch=True)
        self.assertEqual(take_chat_texts(bob), [])
        bob.expect_ok("session.ignore", player="ann", ignore=False)
        ann.expect_ok(self.chat_command, text="three")
        self.assertEqual(take_chat_texts(bob), ["three"])
        bob.expect_error("NOT_ALLOWED", "session.ignore", player="bob")
        bob.expect_error("NO_SUCH_PLAYER", "session.ignore", player="nobody")

    def test_ignore_list_survives_logout_and_does_not_apply_to_reused_guest_name(self):
        eve = self.create_account("eve")
        for name in ("cy", "dee"):
            eve.expect_ok("session.ignore", player=name)
        eve.expect_ok("session.logout")
        self.dee.expect_ok("session.logout")
        eve.expect_ok("session.login", account_token=eve.account_token)
        eve.expect_ok("lobby.list", watch=True)
        self.cy.expect_ok("lobby.chat", text="old")
        self.create_guest("dee").expect_ok("lobby.chat", text="new")
        self.assertEqual(take_chat_texts(eve), ["new"])
