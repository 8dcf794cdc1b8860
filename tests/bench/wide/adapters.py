"""Scenarios for the adapters, HTTP and TLS."""

from tests.bench import usc_race
from tests.support.client import Client
from tests.support.tls import TlsTransport
from tests.tabletop.cases import WsEventClient
from tests.usc.usc_client import UscClient
from tests.webtiles.client import WebtilesClient


def time_text(server):
    with server.measure_operation("Text: connecting and giving a name"):
        ann = server.create_text_client(server.generate_name())
    bob = server.create_text_client(server.generate_name())
    for word, end in (("who", "Here now"), ("list", "such as"), ("ratings connect4", "member")):
        with server.measure_operation(f"Text: {word}"):
            ann.send_line(word, end)
    for text_client in (ann, bob):
        text_client.send_line("play tic-tac-toe", "tic-tac-toe, ")
    ann.read_until("Your turn.")
    with server.measure_operation("Text: a move"):
        ann.send_line("5", "You: ")


def time_usc(server):
    with server.measure_operation("USC: signing in"):
        host = UscClient(server.open_transport("usc")).sign_in("racer")
    games = [host, *(UscClient(server.open_transport("usc")).sign_in("racer") for _ in range(7))]
    room = usc_race.create_room(host)
    for game in games[1:]:
        with server.measure_operation("USC: joining a room"):
            usc_race.join_room(game, room)
    usc_race.start_race(games)
    for time in range(10):
        with server.measure_operation("USC: eight scores, and their scoreboard"):
            usc_race.exchange_scores(games, time)


def time_webtiles(server):
    with server.measure_operation("Webtiles: connecting, with the lobby's batch"):
        ann = WebtilesClient(server.open_transport("ws"))
    bob = WebtilesClient(server.open_transport("ws"))
    for viewer in (ann, bob):
        viewer.register(server.generate_name()).play("tic-tac-toe")
    with server.measure_operation("Webtiles: a move"):
        ann.send_line("5")
        ann.wait_for_message("map", seq=2)


def time_wsevent(server):
    if not hasattr(server, "gm"):
        server.open_table()
    with server.measure_operation("WSEvent: connecting"):
        client = WsEventClient(server.open_transport("ws"), server.create_key(server.ann))
    client.expect_event("clientConnected", after=("app",))
    tokens = server.get_view(server.ann)["tokens"]
    name, token = next(item for item in tokens.items() if item[1].get("owner") == 1)
    for state, label, answer in ((1, "position", "tokenMoved"), (2, "end", "lineOfSightUpdated")):
        with server.measure_operation(f"WSEvent: a drag's {label}"):
            client.send(
                "tokenMoved", {"id": name, "x": token["x"] + 1, "y": token["y"], "state": state}
            )
            client.expect_event(answer, after=("tokenMoved", "tokenUpdated", "tokensUpdated"))


def time_tls(server):
    with server.measure_operation("TLS: connecting"):
        client = Client(TlsTransport(server.open_transport("tls"), server.authority), "telnet")
        client.expect_event("session.welcome")
    with server.measure_operation("TLS: logging in"):
        client.login(server.generate_name())


def time_http(server):
    for path in ("/", "/healthz"):
        with server.measure_operation(f"HTTP: {path}"):
            server.assertEqual(server.send_http_request(path)[0], 200)
    with server.measure_operation("HTTP: /metrics"):
        server.scrape_metrics()


SCENARIOS = (time_text, time_usc, time_webtiles, time_wsevent, time_tls, time_http)
