"""Results of the strong bots against random play: python -m tests.bench.bots [GAMES [NAME...]]"""

import sys
import time
from collections import Counter
from random import Random

from gamesrv.rules.plugins import load_game_registry
from tests.support.bot_evaluation import play_against_random

if __name__ == "__main__":
    catalog, count = load_game_registry(()), int(sys.argv[1]) if sys.argv[1:] else 100
    for game in sys.argv[2:] or catalog.by_name:
        start_time, random = time.process_time(), Random(2027)
        results = Counter(
            play_against_random(catalog, game, index % 2, random) for index in range(count)
        )
        print(game, dict(results), f"{(time.process_time() - start_time) / count:.2f} s a game")
