"""Random requests from the whole command table, chosen so that many of them succeed."""

from gamesrv.commands import COMMANDS

NAMES = ["ann", "bob", "cy", "dee", "eve"]
GAMES = [
    "tic-tac-toe",
    "tic-tac-toe",
    "battleship",
    "pig",
    "pig",
    "dice",
    "race",
    "table",
    "chess",
    "tabletop",
    "tabletop",
    "score-race",
    "announcing",
]
CLOCKS = [None, {"seconds": 20, "increment": 1}, {"move_seconds": 10}]
WEIGHTS = {
    "game.action": 14,
    "game.type": 3,
    "lobby.ready": 8,
    "lobby.join": 8,
    "lobby.create": 3,
    "lobby.rematch": 3,
    "lobby.leave": 2,
    "lobby.start": 2,
    "lobby.accept": 2,
    "lobby.challenge": 2,
    "lobby.decline": 2,
    "lobby.kick": 3,
    "game.key": 3,
    "game.revoke": 2,
    "admin.account": 0.4,
    "admin.cancel": 0.3,
    **dict.fromkeys(("admin.kick", "admin.ban", "admin.abort", "admin.reset"), 0.15),
    "session.ignore": 0.3,
    "session.logout": 0.3,
    "session.unregister": 0.1,
}


class RandomRequestGenerator:
    def __init__(self, random, priority_commands):
        """`priority_commands` are generated 5 times as often as WEIGHTS specifies."""
        self.random = random
        self._exportable_match = "m1"
        self._weights = [
            WEIGHTS.get(name, 1) * (5 if name in priority_commands else 1) for name in COMMANDS
        ]

    def generate_request(self, case, session):
        """Return a command with its match id, and its data. `session` is None before login."""
        random = self.random
        name = random.choices(list(COMMANDS), self._weights)[0]
        if session is None and random.random() < 0.7:
            name = random.choice(["session.login", "session.login", "session.register"])
        command = COMMANDS[name]
        match = self._choose_match(case, session, name)
        room = case.room_registry.by_id.get(match)
        data = {
            field: self._choose_value(field, room)
            for field, schema in command.schema.fields.items()
            if schema["required"] or random.random() < self._get_field_probability(name, field)
        }
        if name == "game.action":
            data = self._choose_action(room, session)
        elif name.startswith("session.") and "password" in data:
            data["password"] = "pw" if random.random() < 0.95 else "wrong"
        if command.match == "no" or (command.match == "optional" and random.random() < 0.3):
            return name, data
        return f"{match} {name}", data

    def _get_field_probability(self, command, field):
        if field in (
            "cursor",
            "server_password",
            "account_token",
            "options",
            "address",
        ):
            return 0
        return {
            "session.login player": 1,
            "admin.ban seconds": 1,
            "admin.account existing": 0.8,
            "admin.account self_registered": 0.8,
            "session.login password": 0.6,
        }.get(f"{command} {field}", 0.2)

    def _choose_match(self, case, session, command):
        random = self.random
        latest_number = case.store.get_counter("match") or 1
        for room in case.room_registry.by_id.values():
            if room.match and room.game_type.can_export and not room.settings.private:
                self._exportable_match = room.id
        if command == "game.export" and random.random() < 0.5:
            return self._exportable_match
        candidates = list(case.room_registry.by_id)
        if session is not None and command in ("lobby.accept", "lobby.decline"):
            candidates = session.offered_ids
        elif session is not None and command not in ("lobby.join", "game.watch"):
            candidates = session.joined_ids
        if candidates and command != "lobby.rematch" and random.random() < 0.9:
            return random.choice(candidates)
        return f"m{random.randint(max(1, latest_number - 8), latest_number)}"

    def _choose_value(self, field, room):
        booleans = [True, False]
        return self.random.choice(
            {
                "player": NAMES,
                "game": GAMES,
                "password": ["pw", "pw", None],
                "new_password": ["pw"],
                "invite": [room.settings.invite if room else "guess"],
                "clock": CLOCKS,
                "countdown": [0, 3],
                "level": ["random"],
                "players": [self.random.sample(NAMES, count) for count in (2, 2, 3)],
                "move_seconds": [10, None],
                "wait_seconds": [0, 10],
                "cycles": [1, 2],
                "target": NAMES,
                "seconds": [5, 30],
                "report": [1, 2, 3],
                **dict.fromkeys(("bar", "display", "keep_tokens", "moderator"), booleans),
                "competition": [1, 2, 3, 4],
                **dict.fromkeys(("room", "existing", "check"), booleans),
                "id": [1, 2, *(key.id for key in (room.keys if room else ()))],
                "after": [0, 2],
                "other_names": [self.random.sample(NAMES, 1)],
                "self_registered": ["keep", "take_over"],
                **dict.fromkeys(("watch_only", "browser"), booleans),
                "data": [{"x": 1}],
                "classes": [["*"], ["A"], []],
                "kind": ["A.b"],
                "to": ["all", NAMES],
                "command": list(COMMANDS),
                **dict.fromkeys(("views", "watch", "ready", "ignore", "private"), booleans),
                **dict.fromkeys(("words", "take_over"), booleans),
                "text": ["text", "5", "roll", "place random"],
                **dict.fromkeys(("rated", "spectators", "rotate_host"), booleans),
            }.get(field, ["text"])
        )

    def _choose_action(self, room, session):
        random = self.random
        seat = room.get_seat(session.player.id) if room and session else None
        if random.random() < 0.15 or seat is None or room.match is None:
            return {"type": random.choice(["resign", "draw"])}
        if legal := room.match.get_view(seat).get("legal"):
            return {"type": "move", "move": random.choice(legal)}
        return {
            "battleship": {"type": "place", "ships": "random"},
            "dice": {"type": "move", "move": random.choice(["roll", "show", "cheat"])},
            "race": {"type": "finish", "score": random.randrange(3)},
            "score-race": {"type": random.choice(["start", "loaded"])},
            "tabletop": {"type": "say", "text": "/r d20"},
            "table": {"type": "put", "token": "elf", "at": 1},
        }.get(room.settings.game, {"type": "move", "move": 0})
