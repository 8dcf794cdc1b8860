"""Scenarios that use dcss-api. That library can hang, so each runs in a process of its own."""

import json
import sys
from contextlib import suppress

from dcss_api import APIErr, WebtilePy

CRAWL_ID = "dcss-web-trunk"


def take_messages(client, name):
    messages = map(json.loads, iter(client.get_message, None))
    return [message for message in messages if message["msg"] == name]


def check_accounts(url):
    client = WebtilePy(url, 0)
    games = client.register_account("ann", "secret", None)
    assert {"connect4", "tic-tac-toe"} <= set(games) and len(set(games)) == len(games), games
    client.set_rc_file("connect4", "# é\nshow_more = false\n" * 20_000)
    cookie = client.request_cookie()
    client.disconnect()
    client = WebtilePy(url, 0)
    assert client.login_with_cookie(cookie) == games
    assert client.get_rc_file("connect4") == "# é\nshow_more = false\n" * 20_000
    assert WebtilePy(url, 0).register_account("ann", "secret", None) == games
    for log_in in (
        lambda new_client: new_client.login_with_cookie(cookie),
        lambda new_client: new_client.login_with_credentials("ann", "wrong"),
    ):
        try:
            log_in(WebtilePy(url, 0))
        except APIErr:
            continue
        raise AssertionError("a login with a used cookie or a wrong password succeeded")


def check_match(url):
    ann, bob = players = WebtilePy(url, 0), WebtilePy(url, 0)
    for client, name in zip(players, ("ann", "bob"), strict=True):
        client.register_account(name, "secret", None)
        client.start_game("connect4", "b", "i", "c")
    for client in (ann, bob, ann):
        client.read_until("input_mode", "mode", 1)
        client.write_key("4")
        client.write_key("key_enter")
    bob.save_game()
    bob.continue_game("connect4")
    assert take_messages(bob, "map")[-1]["view"]["board"][-3:] == ["...X...", "...O...", "...X..."]
    bob.quit_game()
    ann.read_until("game_ended", None, None)
    assert [take_messages(client, "game_ended")[-1]["reason"] for client in players] == [
        "won",
        "quit",
    ]


def check_crawl(url):
    """It runs against both the fake and the real game."""

    def take_turns(count):
        for _ in range(count):
            player.write_key("s")
            player.read_until("input_mode", "mode", 1)
        return [
            message["turn"] for message in take_messages(player, "player") if "turn" in message
        ][-1]

    def wait_for_command_mode():
        if not any(message["mode"] == 1 for message in take_messages(player, "input_mode")):
            player.read_until("input_mode", "mode", 1)

    player, spectator = WebtilePy(url, 0), WebtilePy(url, 0)
    assert CRAWL_ID in player.register_account("ann", "secret", None)
    player.set_rc_file(CRAWL_ID, "show_more = false\n")
    player.start_game(CRAWL_ID, "b", "i", "c")
    wait_for_command_mode()
    assert take_turns(2) == 2
    player.save_game()
    assert take_messages(player, "game_ended")[-1]["reason"] == "saved"
    player.continue_game(CRAWL_ID)
    wait_for_command_mode()
    assert take_turns(1) == 3
    spectator.write_json('{"msg":"watch","username":"ANN"}')
    spectator.read_until("map", None, None)
    player.quit_game()
    while not (end_messages := take_messages(spectator, "game_ended")):
        with suppress(APIErr):  # It raises at each of the player's prompts.
            spectator.read_until("game_ended", None, None)
    reasons = [
        message["reason"] for message in (*end_messages, *take_messages(player, "game_ended"))
    ]
    assert reasons == ["quit"] * 2, reasons


if __name__ == "__main__":
    globals()[sys.argv[1]](sys.argv[2])
