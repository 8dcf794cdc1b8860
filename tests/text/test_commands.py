"""The commands of the text port, and its rendering of events."""

import re
from random import Random

from gamesrv.adapters.text.registry import TEXT_COMMANDS
from tests.support.cases import FakeClockTestCase


class TextTestCase(FakeClockTestCase):
    def setUp(self):
        super().setUp()
        self.ann, self.bob = self.create_text_client("ann"), self.create_text_client("bob")

    def start_quick_match(self, game):
        self.ann.send_line(f"play {game}")
        self.bob.send_line(f"play {game}")
        return self.ann.read_until()

    def send_alternating_moves(self, *moves):
        for ply, move in enumerate(moves):
            client = (self.ann, self.bob)[ply % 2]
            client.read_until()
            output = client.send_line(move)
            self.assertIn("You: ", output)
        return output


class LobbyCommandTests(TextTestCase):
    def test_leave_rejects_match_of_non_member(self):
        self.ann.send_line("create chess")
        self.assertIn("You are not in m1.", self.bob.send_line("leave m1"))
        self.assertIn("You are not in m77.", self.ann.send_line("leave m77"))
        self.assertIn("You have left m1.", self.ann.send_line("leave m1"))

    def test_bot_accepts_level_synonyms(self):
        self.ann.send_line("create chess")
        self.assertIn("bot:random", self.ann.send_line("bot Easy"))

    def test_play_sets_ready_and_moves_use_column_labels(self):
        self.assertRegex(self.start_quick_match("connect4"), r"(?s)1 2 3 4 5 6 7\n.*Your turn")
        output = self.send_alternating_moves("1", "7", "1", "7", "1", "7", "1")
        self.assertIn("X . . . . . .\n" + "  X . . . . . O\n" * 3, output)
        self.assertIn("You win.", output)
        self.assertIn("ann wins.", self.bob.read_until())

    def test_quick_match_with_guest_is_shown_as_unrated(self):
        self.assertNotIn("rated", self.ann.send_line("play connect4") + self.bob.send_line("list"))

    def test_join_accepts_invite_code_or_url(self):
        for template in ("{}", "http://example.org/#join/{}"):
            code = re.search(r"join (\w+)", self.ann.send_line("create chess 5+2 private"))[1]
            self.assertIn("no matches", self.bob.send_line("list"))
            self.assertIn(
                "(ann 5:00, bob 5:00)", self.bob.send_line(f"join {template.format(code)}")
            )
            self.ann.send_line("resign")

    def test_join_does_not_set_ready_in_rated_room(self):
        host, _ = self.create_account("cy"), self.create_account("dee")
        room = host.expect_ok("lobby.create", game="chess", rated=True, clock={"move_seconds": 3})
        host.expect_ok("lobby.ready")
        dee = self.create_text_client()
        self.assertIn("dee is connected elsewhere", dee.send_line("dee"))
        dee.send_line("dee!")
        self.assertIn("chess, 3/move, rated", dee.send_line(f"join {room['invite']}"))
        self.assertEqual(host.expect_ok("m1 game.state")["status"], "waiting")
        self.assertIn("cy's turn", dee.send_line("ready"))

    def test_join_prompts_for_room_password(self):
        host = self.create_guest("cy")
        host.expect_ok(f"{self.create_room('connect4', host, password='sesame')} lobby.ready")
        self.ann.send_line("join m1", "The room's password: ")
        self.assertIn("cy's turn.", self.ann.send_line("sesame"))

    def test_challenge_draw_and_rematch_offers_can_be_answered(self):
        self.ann.send_line("challenge bob chess")
        self.assertIn("ann challenges you: chess.", self.bob.read_until())
        self.bob.send_line("decline")
        self.assertIn("bob has declined.", self.ann.read_until())
        self.ann.send_line("challenge BOB to reversi")
        self.assertIn("ann (X) v bob (O)", self.bob.send_line("accept"))
        self.ann.send_line("draw")
        self.assertRegex(self.bob.send_line("draw"), r"(?s)ann offers a draw.*It is a draw")
        self.bob.send_line("rematch")
        self.assertIn("bob (X) v ann (O)", self.ann.send_line("accept"))
        self.assertIn("type resign", self.ann.send_line("leave"))
        self.assertIn("bob wins by resignation.", self.ann.send_line("resign"))

    def test_spectator_sees_moves_but_no_hidden_state(self):
        self.start_quick_match("battleship")
        cy = self.create_text_client("cy")
        cy.send_line("watch ann")
        self.send_alternating_moves("place random", "place random", "b7")
        output = cy.read_until()
        self.assertIn("ann: b7, ", output)
        self.assertNotIn(" S ", output.replace("S ship", ""))
        cy.send_line("leave")
        self.bob.send_line("a1")
        self.assertEqual(cy.read_until(), "")

    def test_second_match_does_not_replace_running_current_match(self):
        self.ann.send_line("play connect4")
        self.ann.send_line("play tic-tac-toe bot")
        self.bob.send_line("play connect4")
        self.assertIn("To go there, type: match m1", self.ann.read_until())
        self.assertIn("4 X 6", self.ann.send_line("5"))
        self.ann.send_line("match m1")
        self.assertIn(". . . . X . .", self.ann.send_line("5"))


class MoveTests(TextTestCase):
    def test_chess_moves_ignore_case_and_board_is_flipped_for_black(self):
        self.start_quick_match("chess")
        output = self.send_alternating_moves("F3", "e7e5", " g4 ", "qh4")
        self.assertRegex(output, r"(?s)You: Qh4#.*h g f e d c b a\n  1 .*You win")

    def test_lowercase_b_is_bishop_if_no_pawn_move_matches(self):
        self.start_quick_match("chess")
        self.assertIn(
            "You: Bxc6", self.send_alternating_moves("e4", "e5", "nf3", "nc6", "bb5", "a6", "bxc6")
        )

    def test_ships_can_be_placed_over_several_lines(self):
        self.start_quick_match("battleship")
        self.assertIn("Next is a ship of 4", self.ann.send_line("place a1 right"))
        self.assertIn("1  S S S S S .", self.ann.send_line("board"))
        self.assertIn("overlaps", self.ann.send_line("c1 down"))
        self.ann.send_line("A2 across, j1 down")
        self.assertIn("Next is a ship of 3", self.ann.send_line("undo"))
        output = self.ann.send_line("a3 right a4 right a5 r")
        self.assertIn("You: fleet placed", output)
        self.assertEqual(
            [len(run) // 2 for run in re.findall("(?: S)+(?= \\.)", output)], [5, 4, 3, 3, 2]
        )

    def test_listed_moves_are_accepted_until_each_game_ends(self):
        random = Random(1)
        for game in ("tic-tac-toe", "connect4", "reversi", "battleship", "chess", "pig"):
            self.ann.send_line(f"play {game} bot random")
            output = self.ann.send_line("place random") if game == "battleship" else ""
            while "Type rematch" not in output:
                move = random.choice(self.ann.send_line("moves").replace(",", " ").split())
                output = self.ann.send_line(move)
                self.assertIn("You: ", output)

    def test_game_without_text_hooks_uses_default_format(self):
        self.ann.send_line("create table")
        self.ann.send_line("start")
        self.assertIn("Type it as: put TOKEN AT", self.ann.send_line("put elf"))
        self.assertIn("tokens: elf 3", self.ann.send_line("PUT elf 3"))

    def test_timeout_result_is_shown(self):
        self.start_quick_match("connect4")
        self.advance_clock(300)
        self.assertIn("You win on time.", self.bob.read_until())


class DispatchTests(TextTestCase):
    def test_inexact_input_is_resolved_or_gets_suggestion(self):
        for line, expected in [
            ("  PLAY   Connect Four ", "Waiting for another player"),
            ("leave", "You have left"),
            ("gam", "Standard chess"),
            ("/who", "Here now: ann, bob"),
            ("plya chess", "Did you mean play?"),
            ("hlep", "Did you mean help?"),
            ("qui", "Did you mean quit?"),
            ("play go", "no game"),
            ("create chess rates", "Did you mean rated?"),
            ("help chess", "Nf3"),
            ("e4", "Type help"),
            ("play conect4 vs computer", "ann (X) v bot:strong (O)"),
            ("8", "You can play: 1, 2, 3, 4, 5, 6, 7."),
            ("resing", "Did you mean resign?"),
        ]:
            self.assertIn(expected, self.ann.send_line(line), line)

    def test_quit_with_arguments_does_not_disconnect(self):
        self.start_quick_match("connect4")
        self.assertIn("type say", self.ann.send_line("bye everyone"))
        self.assertTrue(self.ann.transport.connected)

    def test_yes_prefers_draw_offer_to_challenge(self):
        self.start_quick_match("connect4")
        self.create_text_client("cy").send_line("challenge ann chess")
        self.bob.send_line("draw")
        self.assertIn("It is a draw.", self.ann.send_line("yes"))

    def test_random_commands_cause_no_failure_or_line_protocol_hint(self):
        random = Random(1)
        arguments = ["", "", "chess", "pig", "table", "bob", "ann"]
        arguments += ["m1", "m2", "4", "bot", "5+2", "x=1"]
        command_names = sorted(
            name for name, handler in TEXT_COMMANDS.items() if handler.name != "quit"
        )
        for _ in range(4000):
            line = " ".join(
                [random.choice(command_names), *random.choices(arguments, k=random.randrange(3))]
            )
            client = random.choice([self.ann, self.bob])
            output = client.send_line(line)
            self.assertNotRegex(
                output, r'(session|lobby|game|admin)\.[a-z]|\{"|REQ |failed on', line
            )
            self.assertTrue(client.transport.connected, line)

    def test_help_lists_and_explains_every_command(self):
        output = self.ann.send_line("help")
        self.assertLessEqual(max(map(len, output.splitlines())), 79)
        for handler in TEXT_COMMANDS.values():
            self.assertIn(handler.name, output)
            self.assertIn(
                handler.function.__doc__.splitlines()[0], self.ann.send_line(f"help {handler.name}")
            )


class EscapingTests(TextTestCase):
    CONTROL_SEQUENCES = (
        "\x1b[2J",
        "\x9b2J",
        "\x07",
        "\r",
        "\b",
        "\u202e",
        "\nYou win.",
        "\u2028You win.",
    )

    def assert_no_control_characters(self, client):
        output = client.screen.decode().replace("\r\n", "\n")
        self.assertNotRegex(output, "[\0-\t\v-\x1f\x7f-\x9f\u202e\u2028]|\nYou win")

    def test_names_titles_and_chat_contain_no_control_characters(self):
        for index, sequence in enumerate(self.CONTROL_SEQUENCES):
            self.assertEqual(
                self.connect().request("session.login", player=f"a{sequence}b").code, "BAD_DATA"
            )
            eve = self.create_guest(f"eve{index}")
            eve.request("lobby.create", game="chess", name=f"a{sequence}b")
            eve.request("lobby.chat", text=f"a{sequence}b")
            self.bob.send_line(f"say a{sequence}b")
        eve.expect_ok("lobby.chat", text="ÿ plain")
        self.assertIn("<eve7> ÿ plain", self.ann.send_line("list"))
        self.assert_no_control_characters(self.ann)

    def test_game_text_contains_no_control_characters(self):
        eve = self.create_guest("eve")
        match = self.create_room("wall", eve)
        self.ann.send_line(f"join {match}")
        eve.expect_ok(f"{match} lobby.start")
        for sequence in self.CONTROL_SEQUENCES:
            eve.expect_ok(f"{match} game.action", type="post", text=f"before{sequence}")
            self.assertIn("eve: post (text before", self.ann.read_until())
        self.assert_no_control_characters(self.ann)
