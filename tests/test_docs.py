"""The transcripts in the docs match the server, and the reference tables are complete."""

import re

from gamesrv.adapters.text.registry import TEXT_COMMANDS
from gamesrv.commands import COMMANDS
from gamesrv.protocol.errors import ErrorCode
from gamesrv.service.config import FIELDS
from tests.support.cases import ROOT
from tests.support.transcripts import TranscriptTestCase, read_example_lines

PROTOCOL = ROOT / "docs/protocol.md"


class ExampleTests(TranscriptTestCase):
    def test_readme_transcript_matches_server(self):
        for line in read_example_lines(ROOT / "README.md"):
            self.replay(line)

    def test_protocol_transcript_matches_server(self):
        for line in read_example_lines(PROTOCOL):
            self.replay(line)

    def test_score_race_transcript_matches_server(self):
        for line in read_example_lines(ROOT / "docs/score-race.md"):
            self.replay(line)

    def test_player_guide_lists_every_text_command(self):
        guide = (ROOT / "docs/playing.md").read_text()
        for text_command in TEXT_COMMANDS.values():
            self.assertRegex(guide, rf"`{text_command.name}[ `]")

    def test_every_command_and_event_has_example(self):
        paths = (ROOT / "gamesrv").rglob("*.py")
        source = "".join(
            path.read_text() for path in paths if not {"adapters", "extensions"} & set(path.parts)
        )
        names = set(re.findall(r'"((?:session|lobby|game|admin)\.[a-z_]+)"', source)) - {
            "admin.sock",
            "game.sock",
            "game.py",
        } | set(COMMANDS)
        documented_names = re.findall(
            r"(?:REQ \S+|EVT) (?:m\d+ )?(\S+)", "\n".join(read_example_lines(PROTOCOL))
        )
        self.assertEqual(names - set(documented_names), set())

    def test_tables_list_every_command_field_code_and_setting(self):
        rows = [line for line in PROTOCOL.read_text().splitlines() if line.startswith("| `")]
        room_settings = PROTOCOL.read_text().partition("| Setting |")[2].partition("\n\n")[0]
        for name, command in COMMANDS.items():
            prefix = {"no": "", "optional": "<m>? ", "required": "<m> "}[command.match]
            row = next(row for row in rows if row.startswith(f"| `{prefix}{name}` |"))
            documented_fields = row.split(" | ")[1].replace("settings", room_settings)
            for field in command.schema.fields:
                self.assertIn(f"`{field}`", documented_fields)
        for code in ErrorCode:
            self.assertTrue(any(row.startswith(f"| `{code}` |") for row in rows), code)
        operations = (ROOT / "docs/operations.md").read_text()
        for name in FIELDS:
            self.assertRegex(operations, rf"(?m)^\| `--{name}[ `]")
