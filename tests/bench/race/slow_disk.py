"""twistd, with each commit taking 10 ms longer, as on a slow disk."""

import time

from twisted.scripts.twistd import run

from gamesrv.store.interface import Store

commit = Store.commit


def commit_slowly(store):
    result = commit(store)
    time.sleep(0.01)
    return result


if __name__ == "__main__":
    Store.commit = commit_slowly
    run()
