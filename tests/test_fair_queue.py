from twisted.trial.unittest import SynchronousTestCase

from gamesrv.util.fair_queue import FairQueue, NestedFairQueue


class FairQueueTests(SynchronousTestCase):
    def test_pop_is_round_robin_by_owner_and_fifo_within_owner(self):
        queue = FairQueue()
        for item in ("a1", "a2", "a3", "b1", "c1", "b2"):
            queue.add(item[0], item)
        queue.discard("c", "c1")
        queue.discard("c", "c1")
        self.assertEqual([queue.pop() for _ in range(len(queue))], ["a1", "b1", "a2", "b2", "a3"])
        self.assertFalse(queue.has_owner("a"))


class NestedFairQueueTests(SynchronousTestCase):
    def test_pop_is_round_robin_by_group_then_by_owner(self):
        queue = NestedFairQueue()
        for item in ("a1x", "a1y", "a1z", "a2x", "a3x", "b1x", "b1y"):
            queue.add(item[0], item[1], item)
        queue.discard("a", "1", "a1z")
        popped = [queue.pop() for _ in range(6)]
        self.assertEqual(popped, ["a1x", "b1x", "a2x", "b1y", "a3x", "a1y"])
