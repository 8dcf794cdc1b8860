"""Scenarios that together send every command of the line protocol."""

from random import Random

BOARD_GAMES = ("tic-tac-toe", "connect4", "reversi", "chess", "battleship")


def time_accounts(server):
    time_request, name, client = server.time_request, server.generate_name(), server.connect("ws")
    owner = {"player": name, "password": "first!"}
    token = time_request(client, "session.register", **owner)["account_token"]
    time_request(client, "session.login", "by token", account_token=token)
    client.expect_ok("session.logout")
    time_request(client, "session.login", "by password", **owner)
    time_request(
        client,
        "session.discard",
        account_token=time_request(client, "session.token", **owner)["account_token"],
    )
    time_request(
        client,
        "session.revoke",
        id=time_request(client, "session.tokens", **owner)["tokens"][0]["id"],
        **owner,
    )
    client.expect_ok("session.logout")
    time_request(client, "session.password", new_password="second!", **owner)
    time_request(client, "session.unregister", player=name, password="second!")


def time_queries(server):
    time_request, size, client = server.time_request, server.size, server.connect("ws")
    token = time_request(client, "session.login", "as a guest", player=server.generate_name())[
        "session_token"
    ]
    client = server.connect("ws")
    time_request(client, "session.resume", session_token=token)
    for command in ("session.help", "session.who", "lobby.games", "lobby.list"):
        time_request(client, command)
    time_request(client, "session.who", "of one player", player="member7")
    time_request(client, "lobby.ratings", game="connect4")
    time_request(client, "lobby.ratings", "a late page", game="connect4", cursor="0:1000:0")
    time_request(client, "session.ignore", player="pooled1")
    finished_match = f"m{size.finished // 2}"
    time_request(client, f"{finished_match} game.state", "of a finished match")
    time_request(client, f"{finished_match} game.history")
    time_request(client, f"{finished_match} game.history", "with views", views=True)
    time_request(client, "session.logout")


def time_messaging(server):
    time_request, client = server.time_request, server.create_guest(server.generate_name(), "ws")
    time_request(client, "lobby.listen", classes=["CHESS"])
    time_request(client, "lobby.relay", "to one", kind="CHESS.select", args=[4, 1], to=["pooled1"])
    time_request(
        client, "lobby.relay", "to all", kind="CHESS.select", args=[4, 1], to="all", drain_pool=True
    )
    time_request(client, "lobby.chat", "in the lobby", text="Hello", drain_pool=True)
    client.expect_ok("session.logout")


def time_host_actions(server):
    time_request = server.time_request
    host, guest = (server.create_guest(server.generate_name(), "ws") for _ in range(2))
    match = time_request(host, "lobby.create", game="connect4", drain_pool=True)["match"]
    time_request(guest, f"{match} lobby.join", "a room")
    time_request(host, f"{match} lobby.configure", name="Friendly")
    time_request(host, f"{match} lobby.extra", data={"colour": "red"})
    time_request(host, f"{match} lobby.host", player=guest.name)
    time_request(guest, f"{match} lobby.kick", player=host.name)
    time_request(guest, f"{match} lobby.leave")
    for answer in ("decline", "accept"):
        match = time_request(host, "lobby.challenge", player=guest.name, game="connect4")["match"]
        time_request(guest, f"{match} lobby.{answer}")
    time_request(host, f"{match} game.action", "resign", type="resign")
    time_request(host, f"{match} lobby.rematch")


def time_matches(server):
    time_request, random = server.time_request, Random(1)
    pair = [server.create_guest(server.generate_name(), "ws", views=True) for _ in range(2)]
    spectator = server.create_guest(server.generate_name(), "ws")
    for game in BOARD_GAMES:
        for client in pair:
            match = time_request(client, "lobby.join", "a quick match", game=game)["match"]
        for client in pair:
            time_request(client, f"{match} lobby.ready")
        time_request(spectator, f"{match} game.watch")
        for client in pair if game == "battleship" else ():
            client.expect_ok(f"{match} game.type", text="random")
        for _ in range(4):
            turn = time_request(spectator, f"{match} game.state")["turn"]
            mover = next(client for client in pair if client.name in turn)
            move = random.choice(mover.expect_ok(f"{match} game.state")["legal"])
            time_request(mover, f"{match} game.action", f"in {game}", type="move", move=move)
        time_request(spectator, f"{match} game.unwatch")
        time_request(mover, f"{match} game.type", text="resign")
        if game == "chess":
            time_request(spectator, f"{match} game.export")


def time_bot_match(server):
    host = server.create_guest(server.generate_name(), "ws")
    match = server.create_room("connect4", host)
    server.time_request(host, f"{match} lobby.bot", level="random")
    host.expect_ok(f"{match} lobby.ready")
    host.expect_event("game.start", after=("lobby.update",))
    for column in range(3):
        with server.measure_operation("A move, and a random bot's response"):
            host.move(match, column)
            host.expect_event("game.action")
    host.expect_ok("session.logout")


def time_seat_keys(server):
    host = server.create_account(server.generate_name(), "ws")
    match = server.create_room("tabletop", host)
    server.time_request(host, f"{match} lobby.start")
    key = server.time_request(host, f"{match} game.key")["id"]
    server.time_request(host, f"{match} game.keys")
    server.time_request(host, f"{match} game.revoke", id=key)


def time_admin_commands(server):
    time_request, admin = server.time_request, server.connect("admin")
    for command in ("status", "who", "matches", "backup", "reload", "sanctions"):
        time_request(admin, f"admin.{command}")
    time_request(admin, "admin.announce", text="Back in five minutes", drain_pool=True)
    name = time_request(admin, "admin.account", player=server.generate_name())["player"]
    time_request(admin, "admin.reset", player=name)
    time_request(admin, "admin.moderator", player=name)
    ann, bob = (server.create_guest(server.generate_name(), "ws") for _ in range(2))
    match = time_request(admin, "admin.match", game="chess", players=[ann.name, bob.name])["match"]
    time_request(admin, f"{match} admin.events")
    time_request(admin, f"{match} admin.abort")
    report = time_request(ann, "session.report", player=bob.name, reason="Insults")["report"]
    time_request(admin, "admin.reports")
    time_request(admin, "admin.resolve", report=report)
    for command in ("mute", "unmute", "kick"):
        time_request(admin, f"admin.{command}", player=bob.name)
    time_request(admin, "admin.ban", "a network", target="192.0.2.0/24")
    time_request(admin, "admin.unban", target="192.0.2.0/24")
    entrants = [f"member{n}" for n in range(30)]
    number = time_request(admin, "admin.compete", game="connect4", players=entrants)["competition"]
    time_request(admin, "lobby.competitions")
    for command in ("lobby.standings", "lobby.results", "admin.cancel"):
        time_request(admin, command, competition=number)


SCENARIOS = (
    time_accounts,
    time_queries,
    time_messaging,
    time_host_actions,
    time_matches,
    time_bot_match,
    time_seat_keys,
    time_admin_commands,
)
