"""The steps of a USC race, for the benchmarks that time them."""


def create_room(host):
    host.send("server.room.new", name="Race")
    return host.wait_for_packet("server.room.joined")["room"]["id"]


def join_room(game, room):
    game.send("server.room.join", id=room)
    game.wait_for_packet("server.room.joined")


def start_race(games):
    """`games[0]` is the host."""
    games[0].send("room.game.start")
    for game in games:
        game.wait_for_packet("game.started")
        game.send("room.sync.ready")


def exchange_scores(games, time):
    """Send a score from each of `games`, and read each one's scoreboard."""
    for game in games:
        game.send("room.score.update", time=time, score=time)
    for game in games:
        game.wait_for_packet("game.scoreboard")
