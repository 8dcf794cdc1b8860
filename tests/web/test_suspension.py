"""Pages that are hidden, frozen, suspended or closed: their clocks and their waiting rooms."""

import time

from playwright.sync_api import expect

from tests.support.browsers import BrowserTestCase, DevToolsBrowser, wait_until

SUSPENSION_SECONDS = 3
# Long enough for a page that would send lobby.ready to have done so.
SETTLE_SECONDS = 0.7
# A test cannot suspend the machine or set its clock, so these change what the page reads.
STOP_MONOTONIC_CLOCK_IN_SUSPENSION = """{
  const read = performance.now.bind(performance);
  let previous = read();
  let skipped = 0;
  performance.now = () => {
    const current = read();
    if (current - previous > 1000) skipped += current - previous;
    previous = current;
    return current - skipped;
  };
}"""
STEP_SYSTEM_CLOCK = "{ const read = Date.now; Date.now = () => read() + MILLISECONDS; }"


class ClockTests(BrowserTestCase):
    def setUp(self):
        super().setUp()
        self.bob = self.create_guest("bob")
        room = self.bob.expect_ok("lobby.create", game="connect4", clock={"seconds": 300})
        self.match = room["match"]
        self.bob.expect_ok("lobby.ready")
        self.tab = DevToolsBrowser(self).open_tab(f"{self.site}#join/{room['invite']}")
        self.tab.wait_for_text("Waiting for bob", ".doing")
        self.name = self.tab.get_text("#you")

    def get_clock_error(self):
        minutes, seconds = map(int, self.tab.get_text(".own .clock").split(":"))
        clocks = self.bob.expect_ok(f"{self.match} game.state")["clocks"]
        return 60 * minutes + seconds - clocks[self.name]

    def assert_clock_is_corrected(self):
        self.tab.wait_for_text("Your turn", ".doing")
        start = time.monotonic()
        # The page rounds up to whole seconds.
        wait_until(lambda: -0.5 < self.get_clock_error() < 1.5)
        self.assertLess(time.monotonic() - start, 5)

    def test_clock_is_corrected_after_move_during_suspension(self):
        with self.tab.browser.suspend():
            self.bob.move(self.match, 0)
            time.sleep(SUSPENSION_SECONDS)
        self.assert_clock_is_corrected()

    def test_clock_is_corrected_after_monotonic_pause_and_system_clock_step(self):
        self.bob.move(self.match, 0)
        self.tab.wait_for_text("Your turn", ".doing")
        self.tab.evaluate(STOP_MONOTONIC_CLOCK_IN_SUSPENSION)
        with self.tab.browser.suspend():
            time.sleep(SUSPENSION_SECONDS)
        self.assert_clock_is_corrected()
        for milliseconds in (600_000, -1_200_000):
            self.tab.evaluate(STEP_SYSTEM_CLOCK.replace("MILLISECONDS", str(milliseconds)))
            time.sleep(0.4)
            self.assertLess(abs(self.get_clock_error()), 1.5)

    def test_connection_lost_during_suspension_is_replaced(self):
        self.tab.evaluate("""{
          const send = WebSocket.prototype.send;
          let deadSocket;
          WebSocket.prototype.send = function (line) {
            deadSocket ??= this;
            if (this !== deadSocket) send.call(this, line);
          };
        }""")
        with self.tab.browser.suspend():
            self.bob.move(self.match, 0)
            time.sleep(SUSPENSION_SECONDS)
        self.assert_clock_is_corrected()


class RoomTestCase(BrowserTestCase):
    def assert_still_waiting(self, client, match):
        time.sleep(SETTLE_SECONDS)
        self.assertEqual(client.expect_ok(f"{match} game.state")["status"], "waiting")


class HiddenTabTests(RoomTestCase):
    def setUp(self):
        super().setUp()
        self.browser = DevToolsBrowser(self)
        self.ann = self.browser.open_tab(self.site)

    def create_room_in_browser(self):
        self.ann.click("Play a friend: Connect4")
        self.ann.click("Create the room")
        self.ann.wait_for_text("Send a friend this link")
        return self.ann.evaluate("document.querySelector('.waiting input').value")

    def test_room_waits_for_hidden_host(self):
        invite_link = self.create_room_in_browser()
        self.ann.set_visible(False)
        bob = self.open_browser("bob", invite_link)
        bob.expect_text("who is away or not ready")
        wait_until(lambda: self.ann.evaluate("document.title").startswith("Waiting for you"))
        self.assert_still_waiting(self.create_guest("cy"), bob.match)
        self.ann.set_visible(True)
        self.ann.wait_for_text("Your turn", ".doing")

    def test_room_waits_for_suspended_host(self):
        invite_link = self.create_room_in_browser()
        with self.browser.suspend():
            bob = self.open_browser("bob", invite_link)
            bob.expect_text("who is away or not ready")
            self.assert_still_waiting(self.create_guest("cy"), bob.match)
        self.ann.wait_for_text("Your turn", ".doing")

    def test_room_waits_for_hidden_guest(self):
        bob = self.create_guest("bob")
        match = self.create_room("connect4", bob)
        self.ann.click("Join")
        while not any(player["ready"] for player in bob.expect_event("lobby.update")["players"]):
            pass
        with self.ann.freeze():
            time.sleep(SETTLE_SECONDS)
            bob.expect_ok("lobby.ready")
            self.assert_still_waiting(bob, match)
        bob.expect_event("game.start", after=("lobby.update",))

    def test_quick_match_and_challenge_wait_for_suspended_player(self):
        bob = self.create_guest("bob")
        self.ann.click("Challenge bob")
        self.ann.click("Send the challenge")
        self.ann.wait_for_text("Waiting for bob to answer")
        self.ann.evaluate("location.hash = 'lobby'")
        self.ann.click("Quick match: Chess")
        self.ann.wait_for_text("Waiting for another player")
        with self.browser.suspend():
            bob.expect_ok("m1 lobby.accept")
            bob.expect_ok("lobby.join", game="chess")
            bob.expect_ok("m2 lobby.ready")
            for match in ("m1", "m2"):
                self.assert_still_waiting(bob, match)
        start = bob.expect_match_event("m2", "game.start", after=("lobby.update",))
        self.assertEqual(start["game"], "chess")

    def test_two_tabs_of_one_window_can_start_a_match(self):
        invite_link = self.create_room_in_browser()
        self.ann.set_visible(False)
        self.browser.open_tab(invite_link).wait_for_text("Waiting for guest-", ".doing")


class AbsentHostTests(RoomTestCase):
    options = ("--grace=1",)

    def create_room_in_browser(self, host):
        host.click("Play a friend: Connect4")
        host.page.get_by_label("Clock").select_option("1+0")
        host.click("Create the room")
        return host.page.get_by_label("Invite link").input_value()

    def test_room_is_restored_when_host_reopens_site(self):
        ann = self.open_browser("ann")
        invite_link = self.create_room_in_browser(ann)
        ann.page.close()
        bob = self.open_browser("bob", invite_link)
        bob.expect_text("Waiting for ann to come back online")
        time.sleep(1.5)
        self.open_tab(ann.page.context, self.site).expect_text("Your turn", ".doing")

    def test_host_on_another_page_is_notified_of_waiting_room(self):
        ann = self.open_browser("ann")
        invite_link = self.create_room_in_browser(ann)
        ann.open_route("ratings")
        self.open_browser("bob", invite_link).expect_text("Waiting for ann, who is away")
        ann.page.get_by_role("link", name="Connect4 m1: waiting for you").click()
        ann.expect_text("Your turn", ".doing")

    def test_readiness_is_not_restored_after_settings_change(self):
        bob = self.create_guest("bob")
        match = self.create_room("connect4", bob)
        ann = self.open_browser("ann")
        ann.click("Join")
        ann.expect_text("Waiting for bob")
        bob.expect_ok(f"{match} lobby.configure", clock={"seconds": 5})
        bob.expect_ok("lobby.ready")
        expect(ann.get_button("I am ready")).to_be_visible()
        self.assert_still_waiting(bob, match)
        ann.click("I am ready")
        bob.expect_event("game.start", after=("lobby.update",))

    def test_generated_name_persists_after_session_expires(self):
        ann, bob = self.open_browser(), self.create_guest("bob")
        ann.expect_text("guest-", "#you")
        name = ann.page.locator("#you").inner_text()
        second = self.open_tab(ann.page.context)
        second.expect_text("guest-", "#you")
        for page in ann.page.context.pages:
            page.close()
        wait_until(lambda: bob.request("session.who", player=name).code == "NO_SUCH_PLAYER")
        time.sleep(0.5)
        self.open_tab(ann.page.context).expect_name(name)
