"""A queue that is round-robin between owners, so that a flood delays mostly its own items."""

from collections import OrderedDict
from collections.abc import Hashable


class FairQueue[Item: Hashable]:
    def __init__(self) -> None:
        self._queues: OrderedDict[Hashable, OrderedDict[Item, None]] = OrderedDict()
        self._size = 0

    def __len__(self) -> int:
        return self._size

    def has_owner(self, owner: Hashable) -> bool:
        return owner in self._queues

    def add(self, owner: Hashable, item: Item) -> None:
        self._queues.setdefault(owner, OrderedDict())[item] = None
        self._size += 1

    def discard(self, owner: Hashable, item: Item) -> None:
        if item in self._queues.get(owner, ()):
            del self._queues[owner][item]
            self._size -= 1
            if not self._queues[owner]:
                del self._queues[owner]

    def pop(self) -> Item:
        owner, queue = next(iter(self._queues.items()))
        item = next(iter(queue))
        self._queues.move_to_end(owner)
        self.discard(owner, item)
        return item


class NestedFairQueue[Item: Hashable]:
    """Round-robin between groups, and within each group between its owners."""

    def __init__(self) -> None:
        self._groups: OrderedDict[Hashable, FairQueue[Item]] = OrderedDict()

    def add(self, group: Hashable, owner: Hashable, item: Item) -> None:
        self._groups.setdefault(group, FairQueue()).add(owner, item)

    def discard(self, group: Hashable, owner: Hashable, item: Item) -> None:
        if group in self._groups:
            self._groups[group].discard(owner, item)
            if not self._groups[group]:
                del self._groups[group]

    def pop(self) -> Item:
        group, queue = self._groups.popitem(last=False)
        item = queue.pop()
        if queue:
            self._groups[group] = queue
        return item
