"""Writes the fixture. In a checkout of 10b0aed: bin/test tests.tabletop.released.generate"""

import gzip
import json
from pathlib import Path

from tests.support.servers import ClockCase
from tests.tabletop.cases import AtTheTable

OUTPUT_DIRECTORY = Path(__file__).parent


def read_history(client, match):
    page = client.ok(f"{match} game.history", views=True)
    events = page["events"]
    while "next" in page:
        page = client.ok(f"{match} game.history", views=True, cursor=page["next"])
        events += page["events"]
    return events


class Generator(AtTheTable, ClockCase):
    def play_fight(self, prefix):
        """Actions whose results would differ if combatants followed their tokens."""
        first, second = f"{prefix}1", f"{prefix}2"
        torch = {"x": 400, "y": 100, "vision": {"light": True}}
        self.put("tokens", {"id": first, "name": "Assassin"} | torch, {"id": second} | torch)
        self.put(
            "combatants",
            {"id": first, "tokenId": first, "name": "Assassin", "initiative": 9},
            {"id": second, "tokenId": second, "initiative": 5},
        )
        self.act(self.gm, "fight", at=1)
        self.put("tokens", {"id": first, "name": "Beggar"})
        self.act(self.gm, "remove", kind="tokens", ids=[second])
        for _ in range(3):
            self.act(self.gm, "fight", step=1)
        self.act(self.gm, "remove", kind="combatants", ids=[second])
        self.act(self.gm, "remove", kind="tokens", ids=[first])
        self.act(self.gm, "fight", step=1)
        self.put("measurements", {"data": [1, 1, 9, 9]})
        self.put("areaEffects", {"x": 300, "y": 300})
        self.act(self.ann, "say", text="/r 2d20kh")

    def test_generate(self):
        self.open_table()
        self.put("maps", {"id": "cave", "losDaylight": 0})
        self.play_fight("before")
        self.world.lobby.rooms[self.match].match.save_snapshot()
        self.play_fight("after")
        self.put("tokens", {"id": "orc", "x": 450, "vision": {"light": True}})
        expected = {
            client.name: {"token": client.token, "history": read_history(client, self.match)}
            for client in (self.gm, self.ann)
        }
        self._resources.close()
        database = (self.data / "gamesrv.sqlite3").read_bytes()
        for name, content in [("database", database), ("expected", json.dumps(expected).encode())]:
            (OUTPUT_DIRECTORY / f"{name}.gz").write_bytes(gzip.compress(content, mtime=0))
