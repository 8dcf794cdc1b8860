"""Generate tests/store/formatN: the data that a release stores, and its responses about that data.

Install the release, with the extras chess and tabletop, in a virtualenv of its own. Then run:

    python -m tests.store.generate_fixture VIRTUALENV COMMIT

The release runs under twistd, and is used only through its sockets and its gamesrv command.
"""

import argparse
import csv
import json
import re
import shutil
import subprocess
import tempfile
import time
import urllib.request
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.store.fixtures import (
    dump_fixture,
    get_running_matches,
    play_first_legal_move,
    request_all_pages,
    resume_sessions,
)
from tests.support.client import Client
from tests.support.transports import SocketTransport
from tests.tabletop.dungeon import TOKENS, create_uvtt_file
from tests.webtiles.client import WebtilesClient

TIMEOUT_SECONDS = 30
MIXED_SCRIPT_NAME = "\N{CYRILLIC SMALL LETTER O}scar"
OPPONENTS = ("ann", "bob", "cy", "dee")
ACCOUNTS = (*OPPONENTS, "veteran", "unbeaten", "drawer1", "drawer2", "moderator", "gm", "oscar")
GUESTS = ("guest", "spectator", "absent", "muted")
FIRST_SEAT_WINS = (3, 4, 3, 4, 3, 4, 3)
SECOND_SEAT_WINS = (3, 4, 3, 4, 3, 4, 0, 4)


def wait_until(condition):
    """Return the first true result of `condition`."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"condition is still false after {TIMEOUT_SECONDS} seconds")
        time.sleep(0.02)
    return result


class Server:
    def __init__(self, virtualenv, data_directory, ports, resources):
        self.virtualenv = virtualenv
        self.data_directory = data_directory
        self.ports = ports
        self._resources = resources

    def open_transport(self, address, **options):
        transport = SocketTransport(address, **options)
        self._resources.callback(transport.close)
        return transport

    def connect(self, **options):
        return Client(self.open_transport(("127.0.0.1", self.ports["telnet"]), **options), "telnet")

    def connect_operator(self):
        return Client(self.open_transport(str(self.data_directory / "admin.sock")), "admin")

    def run_admin_command(self, *arguments):
        command = [self.virtualenv / "bin/gamesrv", "admin", "--data", self.data_directory]
        subprocess.run([*command, *arguments], check=True, cwd=self.data_directory.parent)

    def upload_map(self, match, token, content):
        url = f"http://127.0.0.1:{self.ports['web']}/upload/{match}?name=Crypt"
        request = urllib.request.Request(url, content, {"Authorization": f"Bearer {token}"})
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(request, timeout=TIMEOUT_SECONDS) as response:
            return json.load(response)


@contextmanager
def run_server(virtualenv, data_directory):
    """Yield a Server. It gets SIGKILL before its clients disconnect."""
    log_path = data_directory.with_suffix(".log")
    command = [virtualenv / "bin/twistd", "--nodaemon", "--pidfile=", "gamesrv", "--rate=0"]
    command += ["--telnet=0", "--web=0", "--text=off", f"--data={data_directory}"]
    with ExitStack() as resources:
        log = resources.enter_context(log_path.open("wb"))
        # The working directory must not be a checkout, which would shadow the installed release.
        process = subprocess.Popen(command, stdout=log, stderr=log, cwd=data_directory.parent)

        def read_ports():
            assert process.poll() is None, log_path.read_text()
            listeners = re.findall(r"Listening on \S+:(\d+) \(--(\w+)\)", log_path.read_text())
            ports = {option: int(port) for port, option in listeners}
            return ports.keys() >= {"telnet", "web"} and ports

        try:
            yield Server(virtualenv, data_directory, wait_until(read_ports), resources)
        finally:
            process.kill()
            process.wait()
    assert "Traceback" not in log_path.read_text(), log_path.read_text()


class Scenario:
    """Makes a server store each kind of record, and records in `manifest` what tests need."""

    def __init__(self, server):
        self.server = server
        self.operator = server.connect_operator()
        self.clients = {}
        self.players_by_match = {}
        self.manifest = {
            "passwords": {},
            "account_tokens": {},
            "session_tokens": {},
            "next_actions": [],
        }

    def create_all_records(self):
        self.create_players()
        self.create_webtiles_records()
        self.play_rated_matches()
        self.create_competitions()
        self.start_board_games()
        self.start_persistent_games()
        self.create_waiting_rooms()
        self.create_moderation_records()
        self.create_unseen_result()

    def log_in(self, name, **credentials):
        client = self.clients[name] = self.server.connect()
        response = client.expect_ok("session.login", **credentials or {"player": name})
        self.manifest["session_tokens"][name] = response["session_token"]

    def register_account(self, name):
        password = f"{name}!"
        reply = self.server.connect().request("session.register", player=name, password=password)
        # Only releases with format 2 or older accept this name.
        if name == MIXED_SCRIPT_NAME and reply.code == "BAD_DATA":
            return
        assert reply.code == "OK", reply
        self.manifest["passwords"][name] = password
        self.manifest["account_tokens"][name] = [reply.data["account_token"]]
        if name == "ann":
            token = self.server.connect().expect_ok(
                "session.token", player=name, password=password, label="A browser"
            )["account_token"]
            self.manifest["account_tokens"][name].append(token)
        if name == "bob":
            self.log_in(name, player=name, password=password)
        else:
            self.log_in(name, account_token=self.manifest["account_tokens"][name][-1])

    def create_players(self):
        for name in (*ACCOUNTS, MIXED_SCRIPT_NAME):
            self.register_account(name)
        input_path = self.server.data_directory.with_name("class.csv")
        output_path = input_path.with_name("tokens.csv")
        input_path.write_text("student1\n")
        self.server.run_admin_command("accounts", input_path, "--output", output_path)
        (row,) = csv.DictReader(output_path.read_text("utf-8-sig").splitlines())
        self.manifest["account_tokens"]["student1"] = [row["token"]]
        self.log_in("student1", account_token=row["token"])
        for name in GUESTS:
            self.log_in(name)
        self.clients["ann"].expect_ok("session.ignore", player="drawer1")
        self.clients["guest"].expect_ok("lobby.listen", classes=["CHESS"])
        self.manifest["ignore"] = {"player": "ann", "ignored": "drawer1"}

    def create_webtiles_records(self):
        link = self.server.open_transport(("127.0.0.1", self.server.ports["web"]))
        viewer = WebtilesClient(link).register("crawler")
        self.manifest["passwords"]["crawler"] = "crawler!"
        rc_file = {"game_id": "connect4", "contents": "# Zo\xeb's options\nshow_more = false\n"}
        viewer.send("set_rc", **rc_file)
        viewer.send("set_login_cookie")
        cookie = viewer.wait_for_message("login_cookie")["cookie"]
        self.manifest["webtiles"] = {"player": "crawler", "cookie": cookie, "rc_file": rc_file}

    def create_room(self, game, names, **settings):
        response = self.clients[names[0]].expect_ok("lobby.create", game=game, **settings)
        for name in names[1:]:
            self.clients[name].expect_ok("lobby.join", invite=response["invite"])
        self.players_by_match[response["match"]] = list(names)
        return response["match"]

    def start_match(self, game, names, moves=(), **settings):
        match = self.create_room(game, names, **settings)
        for name in names[1:]:
            self.clients[name].expect_ok(f"{match} lobby.ready")
        self.clients[names[0]].expect_ok(f"{match} lobby.start")
        for index, move in enumerate(moves):
            self.clients[names[index % len(names)]].move(match, move)
        return match

    def send_action(self, name, match, action_type, /, **fields):
        return self.clients[name].expect_ok(f"{match} game.action", type=action_type, **fields)

    def add_next_action(self, name, match, action_type="move", **fields):
        action = {"type": action_type, **fields}
        self.manifest["next_actions"].append({"player": name, "match": match, "action": action})

    def play_rated_matches(self):
        for index in range(15):
            names = ["veteran", OPPONENTS[index % len(OPPONENTS)]]
            is_first, is_winner = index % 2 == 0, index % 3 != 2
            moves = FIRST_SEAT_WINS if is_first == is_winner else SECOND_SEAT_WINS
            self.start_match("connect4", names if is_first else names[::-1], moves, rated=True)
        for opponent in OPPONENTS:
            self.start_match("connect4", ["unbeaten", opponent], FIRST_SEAT_WINS, rated=True)
        for _ in range(30):
            match = self.start_match("connect4", ["drawer1", "drawer2"], [3], rated=True)
            for name in ("drawer2", "drawer1"):
                self.send_action(name, match, "draw")
        checkmate = ["e4", "e5", "Bc4", "Nc6", "Qh5", "Nf6", "Qxf7#"]
        self.start_match("chess", ["ann", "bob"], checkmate, rated=True, clock={"seconds": 600})

    def start_competition(self, names, finished_game_count):
        competition = self.operator.expect_ok(
            "admin.compete", game="tic-tac-toe", players=names, move_seconds=3600, wait_seconds=600
        )["competition"]
        for _ in range(finished_game_count):
            match = wait_until(lambda: get_running_matches(self.operator, competition))[0]
            while play_first_legal_move(self.clients, match):
                pass
        return competition

    def create_competitions(self):
        finished = self.start_competition(["ann", "bob"], finished_game_count=2)
        running = self.start_competition(["cy", "dee", "student1"], finished_game_count=2)
        match = wait_until(lambda: get_running_matches(self.operator, running))[0]
        play_first_legal_move(self.clients, match)
        self.manifest["competitions"] = {"finished": finished, "running": running}
        for competition in (finished, running):
            for result in self.operator.expect_ok("lobby.results", competition=competition)[
                "results"
            ]:
                self.players_by_match[result["match"]] = result["players"]

    def start_board_games(self):
        clock = {"seconds": 900, "increment": 30}
        match = self.start_match(
            "chess", ["ann", "bob"], ["d4", "Nf6", "c4"], rated=True, clock=clock
        )
        self.send_action("ann", match, "draw")
        self.add_next_action("bob", match, move="e6")
        self.clients["spectator"].expect_ok(f"{match} game.watch")
        self.manifest["spectator"] = {"player": "spectator", "match": match}
        spectator = self.server.connect()
        spectator.expect_ok("session.login", player="cy", password="cy!", watch_only=True)
        spectator.expect_ok(f"{match} game.watch")

        match = self.start_match(
            "connect4", ["guest", "oscar"], [3, 3], clock={"move_seconds": 600}
        )
        self.add_next_action("guest", match, move=2)

        name = MIXED_SCRIPT_NAME if MIXED_SCRIPT_NAME in self.clients else "oscar"
        match = self.start_match("tic-tac-toe", ["guest", name], [4], private=True)
        self.add_next_action(name, match, move=0)

        match = self.start_match("battleship", ["bob", "guest"])
        for name in ("bob", "guest"):
            self.send_action(name, match, "place", ships="random")
        for name in ("bob", "guest"):
            self.clients[name].move(match, [4, 4])
        self.add_next_action("bob", match, move=[5, 5])

        match, client = self.create_room("reversi", ["veteran"]), self.clients["veteran"]
        client.expect_ok(f"{match} lobby.bot", level="random")
        client.expect_ok(f"{match} lobby.start")
        client.move(match, "d3")
        legal_moves = wait_until(lambda: client.expect_ok(f"{match} game.state")["legal"])
        self.add_next_action("veteran", match, move=legal_moves[0])
        self.manifest["bot_match"] = match

    def start_persistent_games(self):
        table, race = self.start_table(), self.start_race()
        # A backup takes a snapshot of each persistent game. Later actions stay in the journal.
        self.operator.expect_ok("admin.backup")
        self.send_action("ann", table, "door", id=self.door_id, state="open")
        self.send_action("ann", table, "drop", id="ann", x=425, y=275)
        self.send_action("guest", table, "say", text="/r 2d20kh+3")
        self.send_action("gm", table, "fight", step=1)
        self.add_next_action("ann", table, "drop", id="ann", x=375, y=225)
        self.send_action("dee", race, "finish", score=9100, combo=40, clear=2)
        self.add_next_action("guest", race, "finish", score=8700)

    def start_table(self):
        match, game_master = self.start_match("tabletop", ["gm"]), self.clients["gm"]
        for name in ("ann", "guest"):
            self.clients[name].expect_ok(f"{match} lobby.join")
            self.players_by_match[match].append(name)
        self.server.upload_map(match, self.manifest["session_tokens"]["gm"], create_uvtt_file())
        view = game_master.expect_ok(f"{match} game.state")["view"]
        (self.door_id,) = (key for key, wall in view["walls"].items() if wall["type"] == "door")
        items_by_kind = {
            "maps": [{"id": view["map"]["id"], "fogOfWar": True, "losDaylight": 0}],
            "walls": [{"data": [700, 400, 800, 400], "type": "secretDoor", "door": "closed"}],
            "tokens": [TOKENS[0] | {"vision": {"light": True}}, *TOKENS[1:]],
            "fog": [
                {"data": [0, 0, 800, 0, 800, 600, 0, 600]},
                {"data": [0, 500, 100, 500, 0, 600], "covers": True},
            ],
            "combatants": [
                {"id": f"combatant{index}", "tokenId": token["id"], "initiative": 20 - index}
                for index, token in enumerate(TOKENS)
            ],
        }
        for kind, items in items_by_kind.items():
            self.send_action("gm", match, "put", kind=kind, items=items)
        self.send_action("gm", match, "fight", started=True)
        key = self.clients["ann"].expect_ok(f"{match} game.key", label="tablet")["token"]
        self.manifest["table"] = {"match": match, "image": view["map"]["image"], "seat_key": key}
        return match

    def start_race(self):
        match = self.start_match("score-race", ["dee"], options={"countdown": 0})
        self.clients["guest"].expect_ok(f"{match} lobby.join")
        self.players_by_match[match].append("guest")

        def get_phase():
            return self.clients["dee"].expect_ok(f"{match} game.state")["view"]["phase"]

        self.send_action("dee", match, "pick", name="Etude", level=12)
        self.send_action("dee", match, "start")
        wait_until(lambda: get_phase() == "loading")
        for name in ("dee", "guest"):
            self.send_action(name, match, "loaded")
        wait_until(lambda: get_phase() == "racing")
        return match

    def create_waiting_rooms(self):
        match = self.create_room("reversi", ["oscar"], name="Club night", password="sesame")
        self.manifest["waiting_room"] = {"match": match, "password": "sesame"}
        response = self.clients["unbeaten"].expect_ok(
            "lobby.challenge", player="veteran", game="chess"
        )
        self.players_by_match[response["match"]] = ["unbeaten"]
        self.manifest["challenge"] = {"match": response["match"], "player": "veteran"}

    def create_moderation_records(self):
        self.operator.expect_ok("admin.moderator", player="moderator")
        self.clients["muted"].expect_ok("lobby.chat", text="Cheap watches!")
        self.clients["guest"].expect_ok("session.report", player="muted", reason="Spam")
        self.clients["moderator"].expect_ok("admin.mute", player="muted", reason="Spam")
        self.operator.expect_ok("admin.ban", target="spammer", reason="Spam")
        self.operator.expect_ok("admin.ban", target="192.0.2.0/24", reason="Abuse")
        self.manifest["moderation"] = {
            "moderator": "moderator",
            "muted_name": "muted",
            "banned_name": "spammer",
            "banned_address": "192.0.2.7",
        }

    def create_unseen_result(self):
        match = self.start_match("tic-tac-toe", ["absent", "guest"], [4, 0])
        self.clients["absent"].close()
        wait_until(
            lambda: not self.clients["guest"].expect_ok("session.who", player="absent")["online"]
        )
        self.send_action("guest", match, "resign")
        self.manifest["unseen_result"] = {"player": "absent", "match": match}

    def list_requests(self):
        """Yield each read-only request as (player, command, data). None is the operator."""
        for match, names in self.players_by_match.items():
            for name in names:
                yield name, f"{match} game.state", {"room": True}
                yield name, f"{match} game.history", {}
        for match in (self.manifest["spectator"]["match"], self.manifest["table"]["match"]):
            yield "spectator", f"{match} game.state", {}
            yield "spectator", f"{match} game.history", {}
        yield "gm", f"{self.manifest['table']['match']} game.keys", {}
        yield "ann", "session.tokens", {"password": self.manifest["passwords"]["ann"]}
        for name in self.clients:
            yield "guest", "session.who", {"player": name}
        for game in ("chess", "connect4"):
            yield "guest", "lobby.ratings", {"game": game}
        yield "guest", "lobby.list", {}
        yield "guest", "lobby.competitions", {}
        for competition in self.manifest["competitions"].values():
            yield "guest", "lobby.standings", {"competition": competition}
            yield "guest", "lobby.results", {"competition": competition}
        yield None, "admin.sanctions", {}
        yield None, "admin.reports", {}


def record_responses(server, scenario):
    clients = resume_sessions(server.connect, scenario.manifest["session_tokens"])
    clients[None] = server.connect_operator()
    assert clients[None].expect_ok("admin.status")["set_aside"] == []
    responses = []
    for name, command, data in scenario.list_requests():
        # A waiting room has no history.
        if clients[name].request(command, **data).code != "WRONG_STATE":
            response = request_all_pages(clients[name], command, data)
            responses.append(
                {"player": name, "command": command, "data": data, "response": response}
            )
    return responses


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("virtualenv", type=Path, help="where the release is installed")
    parser.add_argument("commit", help="the release's commit, for the manifest")
    parser.add_argument("--parent-directory", type=Path, default=Path(__file__).parent)
    arguments = parser.parse_args()
    virtualenv = arguments.virtualenv.absolute()
    with tempfile.TemporaryDirectory() as temporary_directory:
        data_directory = Path(temporary_directory, "data")
        with run_server(virtualenv, data_directory) as server:
            scenario = Scenario(server)
            scenario.create_all_records()
        # Resuming changes the data, so the responses come from a copy.
        copy_directory = data_directory.with_name("copy")
        shutil.copytree(data_directory, copy_directory, ignore=shutil.ignore_patterns("*.sock"))
        start_time = time.monotonic()
        with run_server(virtualenv, copy_directory) as server:
            responses = record_responses(server, scenario)
        manifest = {
            "commit": arguments.commit,
            # The matches' clocks ran for at most this long before a response was recorded.
            "recording_seconds": round(time.monotonic() - start_time, 1),
            **scenario.manifest,
            "responses": responses,
        }
        print(dump_fixture(data_directory, manifest, arguments.parent_directory))


if __name__ == "__main__":
    main()
