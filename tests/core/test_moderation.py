"""Reports, kicks, mutes and bans, and who may give them."""

from tests.support.cases import FakeClockTestCase


class ModerationTestCase(FakeClockTestCase):
    settings = {"ping_interval": 10**6}

    def setUp(self):
        super().setUp()
        self.moderator = self.create_account("mod")
        self.run_admin("admin.moderator", player="mod")

    def run_admin(self, command, /, **data):
        return self.connect("admin").expect_ok(command, **data)

    def create_guest_at(self, name, host):
        return self.connect(host=host).login(name)


class PermissionTests(ModerationTestCase):
    def test_moderator_has_limited_commands_until_role_is_removed(self):
        self.create_account("ann").expect_error("NOT_ALLOWED", "admin.kick", player="mod")
        self.connect().expect_error("NOT_ALLOWED", "admin.reports")
        for command in ("admin.who", "admin.status"):
            self.moderator.expect_error("NOT_ALLOWED", command)
        self.moderator.expect_error("NOT_ALLOWED", "admin.moderator", player="ann")
        self.moderator.expect_error("NOT_ALLOWED", "admin.ban", target="0.0.0.0/0")
        self.assertIn("admin.kick", str(self.moderator.expect_ok("session.help")))
        self.run_admin("admin.moderator", player="mod", moderator=False)
        self.moderator.expect_error("NOT_ALLOWED", "admin.reports")

    def test_moderator_cannot_sanction_moderator_even_by_address(self):
        self.create_account("ann"), self.create_guest("eve")
        self.run_admin("admin.moderator", player="ann")
        self.moderator.expect_error("NOT_ALLOWED", "admin.kick", player="ANN")
        self.moderator.expect_error("NOT_ALLOWED", "admin.ban", target="eve", address=True)
        self.run_admin("admin.kick", player="ann")

    def test_reused_name_of_deleted_moderator_has_no_permissions(self):
        self.moderator.expect_ok("session.unregister", password="mod!")
        self.create_account("mod").expect_error("NOT_ALLOWED", "admin.reports")


class SanctionTests(ModerationTestCase):
    def test_kick_ends_session_and_its_matches(self):
        eve, bob = self.create_guests("eve", "bob")
        self.start_match("chess", eve, bob)
        self.moderator.expect_ok("admin.kick", player="eve", reason="Calm down")
        self.assertEqual(eve.expect_event("session.error")["code"], "KICKED")
        self.assertEqual(
            bob.expect_event("game.over", after=("lobby.update", "game.action"))["winners"], ["bob"]
        )
        self.connect().expect_error("BAD_CREDENTIALS", "session.resume", session_token=eve.token)
        self.create_guest("eve")

    def test_mute_survives_login_and_restart_then_expires(self):
        self.moderator.expect_ok("admin.mute", player="EVE", seconds=60, reason="Spam")
        self.start_server()
        eve = self.create_guest("eve")
        reason = eve.expect_error("NOT_ALLOWED", "lobby.chat", text="hi")
        self.assertRegex(reason, "08:01 UTC.*Spam")
        eve.expect_error("NOT_ALLOWED", "lobby.relay", kind="A.b", to="all")
        self.advance_clock(60)
        eve.expect_ok("lobby.chat", text="hi")
        self.assertEqual(self.run_admin("admin.sanctions"), {"sanctions": []})

    def test_network_ban_ends_sessions_and_rejects_logins_until_expiry(self):
        inside, outside = (
            self.create_guest_at("eve", "192.0.2.200"),
            self.create_guest_at("bob", "192.0.3.1"),
        )
        self.assertEqual(
            self.run_admin("admin.ban", target="192.0.2.7/24", seconds=100), {"ended": 1}
        )
        self.assertEqual(inside.expect_event("session.error")["code"], "BANNED")
        outside.expect_ok("session.who")
        self.start_server()
        new_client = self.connect(host="::ffff:192.0.2.1")
        new_client.expect_error("BANNED", "session.register", player="new", password="x")
        new_client.expect_error("BANNED", "session.resume", session_token=outside.token)
        self.advance_clock(100)
        new_client.login("new")

    def test_address_ban_is_tied_to_name_and_hidden_from_moderators(self):
        self.create_guest_at("eve", "2001:db8::1")
        self.moderator.expect_ok("admin.ban", target="eve", address=True)
        self.connect(host="2001:db8::2").expect_error("BANNED", "session.login", player="other")
        self.connect().expect_error("BANNED", "session.login", player="Eve")
        self.assertEqual(
            [
                sanction["target"]
                for sanction in self.moderator.expect_ok("admin.sanctions")["sanctions"]
            ],
            ["eve"],
        )
        self.moderator.expect_ok("admin.unban", target="EVE")
        self.create_guest_at("eve", "2001:db8::1")

    def test_moderator_cannot_change_operators_sanctions(self):
        self.run_admin("admin.ban", target="eve"), self.run_admin("admin.mute", player="eve")
        self.moderator.expect_error("NOT_ALLOWED", "admin.unban", target="eve")
        self.moderator.expect_error("NOT_ALLOWED", "admin.ban", target="eve", seconds=1)
        self.moderator.expect_error("NOT_ALLOWED", "admin.unmute", player="eve")
        self.moderator.expect_error("NOT_ALLOWED", "admin.mute", player="eve", seconds=1)

    def test_address_ban_of_logged_out_guest_expires_with_name_ban(self):
        eve = self.create_guest_at("eve", "192.0.2.1")
        eve.expect_ok("lobby.chat", text="spam"), eve.expect_ok("session.logout")
        self.moderator.expect_ok("admin.ban", target="eve", address=True)
        self.moderator.expect_ok("admin.ban", target="eve", seconds=10)
        self.connect(host="192.0.2.1").expect_error("BANNED", "session.login", player="other")
        self.advance_clock(10)
        self.create_guest_at("other", "192.0.2.1")

    def test_ban_accepts_ipv4_mapped_ipv6_address(self):
        self.create_guest_at("eve", "192.0.2.1")
        self.assertEqual(self.run_admin("admin.ban", target="::ffff:192.0.2.1"), {"ended": 1})

    def test_muted_player_cannot_set_room_name(self):
        eve = self.create_guest("eve")
        self.moderator.expect_ok("admin.mute", player="eve")
        eve.expect_error("NOT_ALLOWED", "lobby.create", game="chess", name="Spam")
        eve.expect_error("NOT_ALLOWED", "lobby.challenge", game="chess", player="mod", name="Spam")
        eve.expect_ok("lobby.create", game="chess")

    def test_password_reset_revokes_all_credentials(self):
        password = self.run_admin("admin.reset", player="mod")["password"]
        self.assertTrue(self.moderator.is_closed())
        for credentials in (
            {"account_token": self.moderator.account_token},
            {"player": "mod", "password": "mod!"},
        ):
            self.connect().expect_error("BAD_CREDENTIALS", "session.login", **credentials)
        self.create_guest("mod", password=password)

    def test_aborted_match_is_not_rated(self):
        ann = self.create_account("ann")
        match = self.start_match("chess", ann, self.moderator, rated=True)
        ann.move(match, "e4")
        self.run_admin(f"{match} admin.abort")
        self.assertEqual(ann.expect_event("game.over")["reason"], "aborted")
        self.assertEqual(ann.expect_ok("lobby.ratings", game="chess"), {"ratings": []})


class ReportTests(ModerationTestCase):
    def test_report_includes_chat_visible_to_reporter_after_guest_logout(self):
        eve, ann, bob = self.create_guests("eve", "ann", "bob")
        shared, private = (
            self.start_match("chess", eve, ann),
            self.start_match("chess", eve, bob, private=True),
        )
        for client, match, text in [
            (eve, "", "all"),
            (ann, shared, "hi"),
            (eve, shared, "rude"),
            (eve, private, "secret"),
        ]:
            self.advance_clock(1)
            client.expect_ok(f"{match} lobby.chat", text=text)
        eve.expect_ok("session.logout")
        ann.expect_ok("session.report", player="Eve", reason="Rude")
        self.assertRegex(self.moderator.expect_event("session.notice")["text"], r"\bann\b.*\beve\b")
        self.start_server()
        (report,) = self.resume_session(self.moderator).expect_ok("admin.reports")["reports"]
        self.assertEqual([line["text"] for line in report["chat"]], ["all", "hi", "rude"])

    def test_reports_are_rate_limited_per_address(self):
        ann = self.create_guest("ann")
        codes = [ann.request("session.report", player="mod", reason="x").code for _ in range(11)]
        self.assertEqual(codes, ["OK"] * 10 + ["LIMIT"])
        self.create_guest_at("bob", "192.0.2.1").expect_ok(
            "session.report", player="ann", reason="x"
        )

    def test_moderation_commands_work_in_text_interface(self):
        ann, eve, moderator = (
            self.create_text_client("ann"),
            self.create_text_client("eve"),
            self.create_text_client(),
        )
        moderator.send_line("mod"), moderator.send_line("mod!")
        eve.send_line("say buy this")
        ann.send_line("report eve adverts")
        self.assertIn(
            "1. ann reported eve: adverts\n    <eve> buy this", moderator.send_line("mod reports")
        )
        self.assertIn("moderator", ann.send_line("mod kick eve"))
        self.assertTrue(eve.transport.connected)
        moderator.send_line("mod mute eve 2h No adverts")
        self.assertRegex(eve.send_line("say more"), "2027-01-15 10:00 UTC.*No adverts")
        moderator.send_line("mod ban eve Enough")
        self.assertRegex(eve.read_until(), "eve.*Enough")
        self.connect().expect_error("BANNED", "session.login", player="eve")
        moderator.send_line("mod resolve 1")
        self.assertIn("No report", moderator.send_line("mod reports"))

    def test_chat_in_other_rooms_does_not_evict_reported_messages(self):
        eve, ann, bob = self.create_guests("eve", "ann", "bob")
        eve.expect_ok("lobby.chat", text="rude")
        elsewhere = self.start_match("chess", eve, bob, private=True)
        for _ in range(30):
            eve.expect_ok(f"{elsewhere} lobby.chat", text="nice")
        ann.expect_ok("session.report", player="eve", reason="Rude")
        (report,) = self.moderator.expect_ok("admin.reports")["reports"]
        self.assertEqual([line["text"] for line in report["chat"]], ["rude"])

    def test_reports_distinguish_guests_with_same_name(self):
        ann = self.create_guest("ann")
        for text in ("first", "second"):
            eve = self.create_guest("eve")
            eve.expect_ok("lobby.chat", text=text)
            ann.expect_ok("session.report", player="eve", reason="x")
            eve.expect_ok("session.logout")
        self.create_guest("eve")
        reports = self.moderator.expect_ok("admin.reports")["reports"]
        self.assertEqual([[c["text"] for c in r["chat"]] for r in reports], [["first"], ["second"]])
        self.assertTrue(reports[0]["note"])

    def test_moderator_cannot_resolve_report_about_moderator(self):
        self.create_guest("ann").expect_ok("session.report", player="mod", reason="Unfair")
        self.moderator.expect_error("NOT_ALLOWED", "admin.resolve", report=1)
        self.run_admin("admin.resolve", report=1)

    def test_text_duration_is_parsed_or_rejected_and_never_made_permanent(self):
        moderator = self.create_text_client()
        moderator.send_line("mod"), moderator.send_line("mod!")
        for duration in ("2 hours", "120min", "for 2 H"):
            moderator.send_line(f"mod mute eve {duration} Spam")
            self.assertRegex(
                moderator.send_line("mod list"), r"eve +2027-01-15 10:00 UTC +mod +Spam"
            )
        self.assertIn("Give the time", moderator.send_line("mod ban eve 2 months"))
