import io

import chess.pgn

from gamesrv.commands import pagination
from gamesrv.games.chess import Chess
from gamesrv.games.reversi import Reversi
from tests.support.cases import FakeClockTestCase


class ChessTests(FakeClockTestCase):
    settings = {"ping_interval": 10**6}

    def setUp(self):
        super().setUp()
        self.players = self.ann, self.bob = self.create_guests("ann", "bob")

    def start_with_moves(self, moves, **settings):
        self.match = self.start_match("chess", *self.players, **settings)
        self.play_moves(self.match, self.players, moves.split())

    def expect_illegal_move(self, client, move):
        return client.expect_error(
            "ILLEGAL_MOVE", f"{self.match} game.action", type="move", move=move
        )

    def export_pgn(self):
        pages = [self.bob.expect_ok(f"{self.match} game.export")]
        while "next" in pages[-1]:
            pages.append(self.bob.expect_ok(f"{self.match} game.export", cursor=pages[-1]["next"]))
        game = chess.pgn.read_game(io.StringIO("".join(page["text"] for page in pages)))
        self.assertEqual((pages[0]["format"], game.errors), ("pgn", []))
        return game

    def test_move_accepts_uci_or_san_and_reports_uci(self):
        self.start_with_moves("E2E4 e5 nf3 Nc6 Bc4 f8c5 o-o")
        moves = [event.data["move"] for event in self.bob.take_events()]
        self.assertEqual(moves, ["e2e4", "g1f3", "f1c4", "e1g1"])
        view = self.bob.expect_ok(f"{self.match} game.state")["view"]
        self.assertEqual(view["board"][7], "RNBQ.RK.")
        self.assertTrue(view["fen"].endswith(" b kq - 5 4"))

    def test_case_normalization_never_selects_another_piece(self):
        self.start_with_moves("d4 d5 e3 e6")
        for move in ("b1d3", "B1E3", "Bb4", "Bb3", "bb4", "bxa6"):
            self.assertIn(Chess.how_to_move, self.expect_illegal_move(self.ann, move))
        self.play_moves(self.match, [self.ann, self.bob], ["B4", "a6", "bb5", "c6", "B1C3"])
        moves = [event.data["move"] for event in self.bob.take_events()]
        self.assertEqual(moves[-3:], ["b2b4", "f1b5", "b1c3"])

    def test_ambiguous_and_illegal_moves_are_rejected(self):
        self.start_with_moves("Nf3 e5 d3 e4")
        self.assertIn("Nbd2", self.expect_illegal_move(self.ann, "Nd2"))
        for move in ("", "--", "0000", "e2e5", "Ke2", "\x1b", "P@e3", "x" * 60_000):
            self.assertIn(Chess.how_to_move, self.expect_illegal_move(self.ann, move))
        self.play_moves(self.match, self.players, ["a4", "Bb4+"])
        self.assertIn("check", self.expect_illegal_move(self.ann, "h3"))

    def test_promotion_requires_piece_type(self):
        self.start_with_moves("a4 b5 axb5 h6 b6 h5 bxa7 h4")
        self.expect_illegal_move(self.ann, "a7b8")
        self.assertEqual(self.ann.move(self.match, "a7b8n")["san"], "axb8=N")

    def test_threefold_repetition_is_a_draw(self):
        self.start_with_moves("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1")
        self.assertEqual(self.bob.move(self.match, "Ng8")["ending"], "repetition")
        self.assertEqual(self.export_pgn().headers["Result"], "1/2-1/2")

    def test_timeout_against_bare_king_is_a_draw(self):
        self.start_with_moves("", clock={"seconds": 10})
        board = self.room_registry.by_id[self.match].match.executor.game.board
        board.set_fen("4k3/8/8/8/8/8/8/Q3K3 w - - 0 1")
        self.advance_clock(10)
        result = self.ann.expect_event("game.over")
        self.assertEqual(
            (result["reason"], result["winners"], result["ranks"]),
            ("timeout", [], {"ann": 1, "bob": 1}),
        )

    def test_resignation_or_disconnect_against_bare_king_is_a_draw(self):
        for drop_out, expected_reason in (
            (lambda: self.ann.expect_ok(f"{self.match} game.action", type="resign"), "resign"),
            (lambda: (self.ann.close(), self.advance_clock(121)), "draw"),
        ):
            self.start_with_moves("")
            board = self.room_registry.by_id[self.match].match.executor.game.board
            board.set_fen("4k3/8/8/8/8/8/8/Q3K3 w - - 0 1")
            drop_out()
            result = self.bob.expect_event("game.over", after=("game.action", "lobby.update"))
            self.assertEqual((result["reason"], result["winners"]), (expected_reason, []))
            self.assertIn(
                '[Result "1/2-1/2"]', self.bob.expect_ok(f"{self.match} game.export")["text"]
            )

    def test_export_writes_pgn_tags_before_and_after_game_over(self):
        self.start_with_moves("f3 e5 g4", name='The "short" \\ one')
        self.assertEqual(self.export_pgn().headers["Result"], "*")
        self.bob.move(self.match, "Qh4#")
        game = self.export_pgn()
        self.assertTrue(game.end().board().is_checkmate())
        tags = [game.headers[name] for name in ("White", "Black", "Result", "Date")]
        self.assertEqual(tags, ["ann", "bob", "0-1", "2027.01.15"])
        text = self.bob.expect_ok(f"{self.match} game.export")["text"]
        self.assertIn('[Event "The \\"short\\" \\\\ one"]\n', text)

    def test_export_paginates_long_pgn(self):
        self.patch(pagination, "CHARACTERS_PER_PAGE", 50)
        self.start_with_moves("e4 e5 Nf3 Nc6")
        self.assertEqual(self.export_pgn().end().ply(), 4)

    def test_export_requires_room_access_export_format_and_started_match(self):
        self.start_with_moves("e4", private=True)
        self.create_guest("cy").expect_error("NO_SUCH_MATCH", f"{self.match} game.export")
        self.ann.expect_error(
            "NOT_ALLOWED", f"{self.start_match('connect4', *self.players)} game.export"
        )
        self.ann.expect_error("WRONG_STATE", f"{self.create_room('chess', self.ann)} game.export")


class ReversiTests(FakeClockTestCase):
    def test_move_is_normalized_and_validated_and_reports_forced_pass(self):
        players = ann, bob = self.create_guests("ann", "bob")
        match = self.start_match("reversi", *players)
        command = f"{match} game.action"
        self.assertIn(
            "d3, c4, f5, e6", ann.expect_error("ILLEGAL_MOVE", command, type="move", move="a1")
        )
        self.assertIn(
            Reversi.how_to_move, ann.expect_error("ILLEGAL_MOVE", command, type="move", move="i9")
        )
        self.assertEqual(ann.move(match, " D3")["move"], "d3")
        self.play_moves(match, [bob, ann], ["c3", "b3", "b2", "f5", "a3", "a1"])
        reply = bob.move(match, "c1")
        self.assertEqual((reply["passed"], reply["turn"]), ("ann", ["bob"]))
