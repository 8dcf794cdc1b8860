import random
import sys

from gamesrv.client import connect, run


async def main():
    client = await connect(sys.argv[1], player="tenliner")
    async for turn in client.play("connect4", matches=1):
        await turn.move(random.choice(turn.legal))
    await client.log_out()


run(main)
