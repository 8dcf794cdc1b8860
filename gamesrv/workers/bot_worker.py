"""The entry point of a bot process: `python -m gamesrv.workers.bot_worker GAME_SPEC...`.

It reads pickled MoveRequests from stdin, and writes one line of JSON to stdout for each.
"""

import os
import pickle
import signal
import sys
import traceback
from random import Random

from gamesrv.protocol.wire import encode
from gamesrv.rules.game_types import GAME_ERRORS
from gamesrv.rules.move_request import compute_move
from gamesrv.rules.plugins import load_game_registry

# SIGALRM terminates a process that hangs in game code, even if the server has exited.
MOVE_TIMEOUT_SECONDS = 20


def main() -> None:
    # Redirect stdout to stderr, so that a game's print() cannot corrupt the replies.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    registry, random = load_game_registry(sys.argv[1:]), Random()
    os.nice(10)
    while True:
        try:
            request = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        signal.alarm(MOVE_TIMEOUT_SECONDS)
        try:
            line = encode({"action": dict(compute_move(registry, request, random))})
        except GAME_ERRORS:
            line = encode({"error": traceback.format_exc()})
        signal.alarm(0)
        replies.write(line + b"\n")
        replies.flush()


if __name__ == "__main__":
    main()
