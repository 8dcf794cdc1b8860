from gamesrv.core.rooms import room_index
from gamesrv.core.rooms.room_index import PublicRoomIndex
from tests.support.cases import FakeClockTestCase


class RoomListSubscriptionTests(FakeClockTestCase):
    settings = {"rooms_per_player": 5000, "per_address": 0}

    def setUp(self):
        super().setUp()
        self.ann, self.bob, self.cy = self.create_guests("ann", "bob", "cy")

    def take_changes(self):
        self.advance_clock(0.25)
        return [event.data for event in self.cy.take_events()]

    def test_changes_are_batched_and_match_the_list(self):
        self.cy.expect_ok("lobby.list", watch=True)
        match = self.start_match("connect4", self.ann, self.bob)
        (changes,) = self.take_changes()
        self.assertEqual(changes, {**self.cy.expect_ok("lobby.list"), "removed": []})
        self.ann.move(match, 3)
        self.assertEqual(self.take_changes(), [])
        self.ann.expect_ok(f"{match} game.action", type="resign")
        self.assertEqual(self.take_changes(), [{"matches": [], "removed": [match]}])

    def test_private_rooms_and_open_challenges_are_not_published(self):
        self.cy.expect_ok("lobby.list", watch=True)
        self.ann.expect_ok(f"{self.create_room('connect4', self.ann, private=True)} lobby.leave")
        challenge = self.ann.expect_ok("lobby.challenge", player="bob", game="chess")["match"]
        self.assertEqual(self.take_changes(), [])
        self.bob.expect_ok(f"{challenge} lobby.accept")
        self.assertEqual(self.take_changes()[0]["matches"][0]["status"], "playing")

    def test_game_filter_reports_rooms_entering_and_leaving(self):
        self.cy.expect_ok("lobby.list", game="chess", watch=True)
        match = self.create_room("connect4", self.ann)
        self.assertEqual(self.take_changes(), [])
        for settings in ({"game": "reversi"}, {"private": True}):
            self.ann.expect_ok(f"{match} lobby.configure", game="chess")
            self.assertEqual(self.take_changes()[0]["matches"][0]["match"], match)
            self.ann.expect_ok(f"{match} lobby.configure", **settings)
            self.assertEqual(self.take_changes(), [{"matches": [], "removed": [match]}])

    def test_subscription_ends_on_request_and_on_disconnect(self):
        self.cy.expect_ok("lobby.list", watch=True)
        self.cy.expect_ok("lobby.list", watch=False)
        self.bob.expect_ok("lobby.list", watch=True)
        self.resume_session(self.bob).expect_ok("lobby.list")
        self.ann.expect_ok("lobby.list", watch=True)
        self.ann.close()
        self.assertEqual(self.get_service(PublicRoomIndex).watchers, {})

    def test_large_batch_is_split_and_one_change_describes_one_room(self):
        self.cy.expect_ok("lobby.list", watch=True)
        self.bob.expect_ok("lobby.list", watch=True)
        matches = [self.create_room("connect4", self.ann) for _ in range(2000)]
        self.assertEqual(
            [room["match"] for changes in self.take_changes() for room in changes["matches"]],
            matches,
        )
        described, describe = [], room_index.describe_room
        self.patch(
            room_index, "describe_room", lambda room: described.append(room.id) or describe(room)
        )
        self.ann.expect_ok(f"{matches[1000]} lobby.ready")
        self.assertEqual((len(self.take_changes()), described), (1, [matches[1000]]))
