from collections import Counter
from hashlib import shake_256

from twisted.trial.unittest import SynchronousTestCase

from gamesrv.util.seeded_random import ShakeRandom


class ShakeRandomTests(SynchronousTestCase):
    def test_output_is_shake_256_of_seed_step_and_counter(self):
        random = ShakeRandom(b"seed", 5)
        for counter in (1, 2):
            block = shake_256(b"seed" + (5).to_bytes(8) + counter.to_bytes(8)).digest(8)
            self.assertEqual(random.getrandbits(64), int.from_bytes(block))

    def test_sequence_is_stable_across_python_versions(self):
        random, cards = ShakeRandom(b"seed", 5), list(range(8))
        random.shuffle(cards)
        values = [cards, random.randint(1, 100), random.choice("abcdef"), random.sample(cards, 2)]
        self.assertEqual(values, [[4, 5, 7, 6, 2, 0, 1, 3], 85, "b", [1, 3]])

    def test_randint_is_uniform(self):
        random = ShakeRandom(b"seed")
        counts = Counter(random.randint(1, 6) for _ in range(6000))
        self.assertEqual(sorted(counts), [1, 2, 3, 4, 5, 6])
        self.assertGreater(min(counts.values()), 900)
