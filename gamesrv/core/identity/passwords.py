"""Hashes and verifies passwords, on a thread that does nothing else."""

import unicodedata
from collections.abc import Callable

import argon2

from gamesrv.core.client import Client
from gamesrv.core.thread_queue import RunInThread, ThreadWorkQueue
from gamesrv.util.addresses import get_address_key

# In lines of the rate limit.
HASHING_COST = 10

# Argon2id with 19 MiB and two passes: slow for an attacker, and light enough for a game server.
_argon2 = argon2.PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


class PasswordHasher:
    def __init__(self, run_in_thread: RunInThread) -> None:
        self._queue = ThreadWorkQueue(run_in_thread)

    async def hash_password(self, client: Client, password: str) -> str:
        return await self._run_in_thread(
            client, lambda: _argon2.hash(_normalize_password(password))
        )

    async def verify_password(self, client: Client, password: str, password_hash: str) -> bool:
        def compare_hashes() -> bool:
            try:
                return _argon2.verify(password_hash, _normalize_password(password))
            except argon2.exceptions.VerificationError:
                return False

        return await self._run_in_thread(client, compare_hashes)

    async def _run_in_thread[T](self, client: Client, work: Callable[[], T]) -> T:
        # The handler of a closed connection is never resumed, so it needs no result.
        pending = self._queue.submit(
            get_address_key(client.address), lambda: work() if client.is_open else None
        )
        client.charge(HASHING_COST)
        result: T = await pending
        return result


def _normalize_password(password: str) -> str:
    # Keyboards differ in how they send an accented letter.
    return unicodedata.normalize("NFKC", password)
