"""The tutorial game in docs/games.md passes its own tests, and runs on a server."""

import re
import shutil
import subprocess
import sys

from tests.support.cases import ROOT, SAMPLE_GAMES, FakeClockTestCase

EXAMPLES = ROOT / "docs/examples"


class TutorialTests(FakeClockTestCase):
    settings = {"game": (*SAMPLE_GAMES, str(EXAMPLES / "liars_dice.py"))}

    def test_code_blocks_match_example_files(self):
        examples = "".join(path.read_text() for path in EXAMPLES.glob("*.py"))
        for page in ("games.md", "bots.md"):
            blocks = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs" / page).read_text())
            for paragraph in "\n\n".join(blocks).split("\n\n"):
                self.assertIn(paragraph.strip("\n"), examples)

    def test_example_tests_pass(self):
        shutil.copytree(EXAMPLES, copy := self.directory / "examples")
        command = [sys.executable, "-m", "twisted.trial", "test_liars_dice"]
        result = subprocess.run(command, cwd=copy, capture_output=True, text=True)
        self.assertIn("PASSED (successes=2)", result.stdout)

    def test_six_player_match_survives_restart_and_ranks_by_elimination_order(self):
        ann, cy = self.create_guest("ann", views=True), self.create_guest("cy", views=True)
        match = self.create_room("liars-dice", ann, options={"dice": 2}, clock={"move_seconds": 60})
        for _ in range(5):
            ann.expect_ok(f"{match} lobby.bot")
        ann.expect_ok(f"{match} lobby.ready")
        start = ann.expect_event("game.start", after=["lobby.update"])
        self.assertEqual(start["options"], {"dice": 2, "wild_ones": False})
        self.assertEqual(len(ann.expect_event("game.event")["cup"]), 2)
        ann.move(match, [12, 6])
        self.start_server()
        ann, cy = self.resume_session(ann), self.resume_session(cy)
        while (state := ann.expect_ok(f"{match} game.state"))["status"] != "over":
            ann.move(match, state["legal"][-1])
        events = [event["data"] for event in cy.expect_ok(f"{match} game.history")["events"]]
        eliminated = [
            name
            for event in events
            if event.get("reason") == "knocked_out"
            for name in event["players"]
        ]
        ranks = state["result"]["ranks"]
        self.assertEqual([ranks[name] for name in eliminated], [6, 5, 4, 3])
        self.assertEqual(sorted(ranks.values()), [1, 2, 3, 4, 5, 6])
        self.assertFalse(any("cup" in event for event in events))
