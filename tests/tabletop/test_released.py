"""A snapshot and a journal that the released version stored, under the current rules."""

import gzip
import json
from pathlib import Path
from types import SimpleNamespace

from tests.support.cases import FakeClockTestCase
from tests.tabletop.cases import TabletopFixture

FIXTURE_DIRECTORY = Path(__file__).parent / "released"


def read_history(client, match):
    page = client.expect_ok(f"{match} game.history", views=True)
    events = page["events"]
    while "next" in page:
        page = client.expect_ok(f"{match} game.history", views=True, cursor=page["next"])
        events += page["events"]
    return events


def read_fixture(name):
    return gzip.decompress((FIXTURE_DIRECTORY / f"{name}.gz").read_bytes())


def strip_new_fields(view):
    return {name: value for name, value in view.items() if name != "torches"}


class ReleasedTableTests(TabletopFixture, FakeClockTestCase):
    match = "m1"

    def setUp(self):
        super().setUp()
        self.data = self.directory / "released"
        self.data.mkdir()
        (self.data / "gamesrv.sqlite3").write_bytes(read_fixture("database"))
        self.start_server()
        self.expected = json.loads(read_fixture("expected"))
        self.gm, self.ann = (
            self.resume_session(SimpleNamespace(name=name, token=self.expected[name]["token"]))
            for name in ("gm", "ann")
        )

    def test_views_are_unchanged(self):
        for client in (self.gm, self.ann):
            expected_view = self.expected[client.name]["history"][-1]["data"]["view"]
            self.assertEqual(strip_new_fields(self.get_view(client)), expected_view)

    def test_history_has_same_events_and_views(self):
        for client in (self.gm, self.ann):
            history = read_history(client, self.match)
            for event in history:
                event["data"]["view"] = strip_new_fields(event["data"]["view"])
            self.assertEqual(history, self.expected[client.name]["history"])

    def test_cascading_actions_after_old_journal_survive_restart(self):
        self.put_items("combatants", {"id": "orc", "tokenId": "orc", "initiative": 1})
        self.put_items("tokens", {"id": "orc", "name": "Elf"})
        view = self.get_view(self.gm)
        self.assertEqual(view["combatants"]["orc"]["name"], "Elf")
        self.start_server()
        self.assertEqual(self.get_view(self.resume_session(self.gm)), view)
