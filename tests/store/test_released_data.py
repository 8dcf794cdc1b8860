"""Data that a release stored is fully usable. Each released format has its own subclasses."""

import urllib.request
from pathlib import Path

from tests.store.fixtures import (
    get_running_matches,
    play_first_legal_move,
    request_all_pages,
    restore_fixture,
    resume_sessions,
    run_sql,
)
from tests.support.cases import FakeClockTestCase, SubprocessTestCase
from tests.webtiles.client import WebtilesClient

FORMAT_2_DIRECTORY = Path(__file__).with_name("format2")
MISSING = "<missing>"


def find_differences(expected, actual, clock_tolerance, path=()):
    """Yield (path, expected, actual) for each value that differs. Added fields are ignored."""
    if path == ("ratings",) and isinstance(actual, list):
        expected, actual = get_game_counts(expected), get_game_counts(actual)
        if expected != actual:
            yield path, expected, actual
    elif isinstance(expected, dict) and isinstance(actual, dict):
        for key, value in expected.items():
            actual_value = actual.get(key, MISSING)
            yield from find_differences(value, actual_value, clock_tolerance, (*path, key))
    elif isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        for index, pair in enumerate(zip(expected, actual, strict=True)):
            yield from find_differences(*pair, clock_tolerance, (*path, index))
    elif path[:1] == ("clocks",) and isinstance(actual, int | float):
        if abs(actual - expected) > clock_tolerance:
            yield path, expected, actual
    elif expected != actual:
        yield path, expected, actual


def get_game_counts(ratings):
    """A migration may recompute the ratings, and so reorder them."""
    return {row.get("player") or row["game"]: row["games"] for row in ratings}


class Format2MigrationTests(FakeClockTestCase):
    """The values that the migration derives from the data."""

    def setUp(self):
        super().setUp()
        self.data = self.directory / "released"
        restore_fixture(FORMAT_2_DIRECTORY, self.data)
        self.start_server()

    def test_ratings_are_recomputed_and_draws_give_no_rank(self):
        (game,) = self.create_guest("newcomer").expect_ok("session.who", player="veteran")[
            "ratings"
        ]
        rows = self.create_guest("other").expect_ok("lobby.ratings", game=game["game"])["ratings"]
        self.assertEqual((rows[0]["player"], rows[0]["provisional"]), ("veteran", False))
        ratings = {row["player"]: (row["rating"], row["provisional"]) for row in rows}
        self.assertEqual((ratings["drawer1"], ratings["drawer2"]), ((1500, True), (1500, True)))
        self.assertGreater(ratings["unbeaten"][0], 1600)

    def test_password_change_revokes_browser_tokens(self):
        client, credentials = self.connect(), {"player": "ann", "password": "ann!"}
        before = client.expect_ok("session.tokens", **credentials)["tokens"]
        client.expect_ok("session.password", **credentials, new_password="new")
        after = client.expect_ok("session.tokens", player="ann", password="new")["tokens"]
        self.assertEqual([token["label"] for token in before if token not in after], ["A browser"])

    def test_only_accounts_created_by_operator_are_marked_as_such(self):
        admin = self.connect("admin")
        admin.expect_ok("admin.account", player="student1", existing=True)
        admin.expect_error("NOT_ALLOWED", "admin.account", player="ann", existing=True)

    def test_stored_names_are_protected_from_lookalikes(self):
        name = "\N{CYRILLIC SMALL LETTER ES}\N{CYRILLIC SMALL LETTER U}"
        # Without a session for cy, only the account's stored skeleton can match.
        for table_name in ("sessions", "rooms", "competitions"):
            run_sql(self.data, f"DELETE FROM {table_name}")
        self.start_server()
        self.connect().expect_error("NAME_TAKEN", "session.login", player=name)


class ReleasedDataMixin:
    """For a FakeClockTestCase with a `fixture_directory`."""

    def setUp(self):
        super().setUp()
        self.data = self.directory / "released"
        self.manifest = restore_fixture(self.fixture_directory, self.data)
        self.start_server()

    def resume_all_sessions(self):
        return resume_sessions(self.connect, self.manifest["session_tokens"])

    def assert_recorded_responses(self):
        clients = self.resume_all_sessions() | {None: self.connect("admin")}
        self.assertEqual(clients[None].expect_ok("admin.status")["set_aside"], [])
        for record in self.manifest["responses"]:
            name, command = record["player"], record["command"]
            actual = request_all_pages(clients[name], command, record["data"])
            # The clocks of a finished match did not run during the recording.
            is_running = actual.get("status") == "playing"
            tolerance = self.manifest["recording_seconds"] if is_running else 0
            differences = list(find_differences(record["response"], actual, tolerance))
            self.assertEqual(differences, [], (name, command, record["data"]))

    def test_responses_are_unchanged(self):
        self.assert_recorded_responses()

    def test_responses_are_unchanged_after_a_second_start(self):
        self.advance_clock(0)
        self.start_server()
        self.assert_recorded_responses()

    def test_passwords_are_accepted(self):
        for name, password in self.manifest["passwords"].items():
            response = self.connect().expect_ok("session.login", player=name, password=password)
            self.assertEqual(response["player"], name)

    def test_account_tokens_are_accepted(self):
        for name, tokens in self.manifest["account_tokens"].items():
            for token in tokens:
                response = self.connect().expect_ok("session.login", account_token=token)
                self.assertEqual(response["player"], name)

    def test_webtiles_cookie_gives_access_to_the_rc_file(self):
        expected, viewer = (
            self.manifest["webtiles"],
            WebtilesClient(self.open_transport("webtiles")),
        )
        viewer.send("token_login", cookie=expected["cookie"])
        self.assertEqual(viewer.wait_for_message("login_success")["username"], expected["player"])
        viewer.send("get_rc", game_id=expected["rc_file"]["game_id"])
        contents = viewer.wait_for_message("rcfile_contents")["contents"]
        self.assertEqual(contents, expected["rc_file"]["contents"])

    def test_ignore_list_is_kept(self):
        ignore, clients = self.manifest["ignore"], self.resume_all_sessions()
        response = clients[ignore["player"]].expect_ok("session.ignore", player="guest")
        self.assertCountEqual(response["ignored"], [ignore["ignored"], "guest"])

    def test_sanctions_and_moderator_role_still_apply(self):
        moderation, clients = self.manifest["moderation"], self.resume_all_sessions()
        self.connect().expect_error("BANNED", "session.login", player=moderation["banned_name"])
        banned_client = self.connect(host=moderation["banned_address"])
        banned_client.expect_error("BANNED", "session.login", player="newcomer")
        muted_client = clients[moderation["muted_name"]]
        muted_client.expect_error("NOT_ALLOWED", "lobby.chat", text="Hello")
        clients[moderation["moderator"]].expect_ok("admin.unmute", player=moderation["muted_name"])
        muted_client.expect_ok("lobby.chat", text="Hello")

    def test_unseen_result_is_delivered(self):
        unseen = self.manifest["unseen_result"]
        events = self.resume_all_sessions()[unseen["player"]].take_events()
        self.assertIn((unseen["match"], "game.over"), [event[:2] for event in events])

    def test_each_running_match_accepts_an_action(self):
        clients, games = self.resume_all_sessions(), set()
        for item in self.manifest["next_actions"]:
            client, match = clients[item["player"]], item["match"]
            state = client.expect_ok(f"{match} game.state")
            games.add(state["game"])
            response = client.expect_ok(f"{match} game.action", **item["action"])
            self.assertEqual(response["seq"], state["seq"] + 1, item)
            if match == self.manifest["bot_match"]:
                self.advance_clock(2)
                self.assertEqual(client.expect_ok(f"{match} game.state")["seq"], state["seq"] + 2)
        self.assertEqual(len(games), 7)
        spectator = self.manifest["spectator"]
        events = clients[spectator["player"]].take_events()
        self.assertIn((spectator["match"], "game.action"), [event[:2] for event in events])

    def test_waiting_room_requires_its_password(self):
        room, client = self.manifest["waiting_room"], self.create_guest("newcomer")
        client.expect_error("BAD_PASSWORD", f"{room['match']} lobby.join", password="wrong")
        client.expect_ok(f"{room['match']} lobby.join", password=room["password"])

    def test_challenge_can_be_accepted(self):
        challenge = self.manifest["challenge"]
        client = self.resume_all_sessions()[challenge["player"]]
        client.expect_ok(f"{challenge['match']} lobby.accept")
        self.assertEqual(client.expect_ok(f"{challenge['match']} game.state")["status"], "playing")

    def test_competition_runs_to_completion(self):
        competition, clients = self.manifest["competitions"]["running"], self.resume_all_sessions()
        while matches := get_running_matches(clients["guest"], competition):
            while play_first_legal_move(clients, matches[0]):
                pass
            self.advance_clock(1)
        response = clients["guest"].expect_ok("lobby.standings", competition=competition)
        self.assertEqual((response["status"], response["played"]), ("over", 6))
        # The first seat wins when both players always choose the first legal move.
        records = [(row["won"], row["lost"], row["forfeited"]) for row in response["standings"]]
        self.assertEqual(records, [(2, 2, 0)] * 3)


class ReleasedFilesMixin:
    """For a SubprocessTestCase with a `fixture_directory`: HTTP needs a real server."""

    def fetch_path(self, path):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(f"http://127.0.0.1:{self.ports['web']}{path}", timeout=20) as response:
            return response.read()

    def test_image_is_served_and_seat_key_is_accepted(self):
        table = restore_fixture(self.fixture_directory, self.data)["table"]
        self.start_server()
        (image_path,) = self.fixture_directory.glob("images/*/*")
        self.assertEqual(self.fetch_path(table["image"]), image_path.read_bytes())
        self.assertIn(table["image"].encode(), self.fetch_path(f"/t/{table['seat_key']}/api"))
        self.assertNotIn("Traceback", self.read_log())


class Format2DataTests(ReleasedDataMixin, FakeClockTestCase):
    fixture_directory = FORMAT_2_DIRECTORY


class Format2FilesTests(ReleasedFilesMixin, SubprocessTestCase):
    fixture_directory = FORMAT_2_DIRECTORY
