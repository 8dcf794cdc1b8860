"""Abusive clients of the soak's own loopback server, in a separate process.

python abusive_clients.py TELNET WEB TLS CONNECTIONS SECONDS BEHAVIOUR...
"""

import asyncio
import os
import socket
import ssl
import sys
from contextlib import asynccontextmanager, suppress
from itertools import count

HANDSHAKE = (
    b"GET /ws HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n"
)
FLOODS = (
    b"REQ 1 session.help\n",
    b"REQ 1 session.who\n",
    b"nonsense\n",
    b"PING\n",
    b"\n",
    b"\xff\xfd\x01",
)


class AbusiveClient:
    names = count()
    tls_context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    tls_context.check_hostname, tls_context.verify_mode = False, ssl.CERT_NONE

    def __init__(self, ports, source, index):
        self.telnet, self.web, self.tls = ports
        self.source = source
        self.index = index

    @asynccontextmanager
    async def open_connection(self, port, **options):
        reader, writer = await asyncio.open_connection(
            "127.0.0.1", port, local_addr=(self.source, 0), **options
        )
        try:
            yield reader, writer
        finally:
            writer.transport.abort()

    def format_login(self):
        return b'REQ 1 session.login {"player":"x%d-%d"}\n' % (os.getpid(), next(self.names))

    async def write_continuously(self, port, prefix, repeated, reads=True):
        async def discard_input():
            while await reader.read(1 << 16):
                pass
            writer.transport.abort()

        async with self.open_connection(port) as (reader, writer):
            writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1 << 16)
            reader_task = asyncio.create_task(discard_input()) if reads else None
            try:
                writer.write(prefix)
                while not writer.is_closing():
                    writer.write(repeated * (30_000 // len(repeated)))
                    await writer.drain()
                    await asyncio.sleep(0.01)
            finally:
                if reader_task and not reader_task.cancel():
                    reader_task.exception()

    async def flood_lines(self):
        if self.index % 7 == 6:
            async with self.open_connection(self.web) as (reader, writer):
                writer.write(HANDSHAKE)
                await reader.read(1)
                while True:
                    writer.write(b"\x81\x84\0\0\0\0PING\x89\x80\0\0\0\0" * 1000)
                    await writer.drain()
                    await asyncio.sleep(0.1)
        await self.write_continuously(self.telnet, self.format_login(), FLOODS[self.index % 7])

    async def send_unterminated_lines(self):
        if self.index % 10 == 0:
            await self.write_continuously(self.telnet, b"", b"x")
        async with self.open_connection(self.telnet) as (reader, writer):
            writer.write(b"x" * 65_000)
            await reader.read()

    async def never_read(self):
        await self.write_continuously(
            self.telnet, self.format_login(), b"REQ 1 session.help\n", reads=False
        )

    async def stall_handshake(self):
        port, start = [(self.tls, b"\x16\x03\x01\x3f\xff"), (self.web, HANDSHAKE[:-2] + b"X: ")][
            self.index % 2
        ]
        async with self.open_connection(port) as (_, writer):
            writer.write(start + b"x" * 8000)
            while not writer.is_closing():
                await asyncio.sleep(1)
                writer.write(b"x")

    async def guess_passwords(self):
        guess = b'REQ 1 session.login {"player":"victim%d","password":"guess"}\n' % (
            self.index % 10
        )
        await self.write_continuously(self.telnet, b"", guess)

    async def reconnect_continuously(self):
        port, line, options = [
            (self.telnet, self.format_login(), {}),
            (self.web, HANDSHAKE, {}),
            (self.tls, HANDSHAKE, {"ssl": self.tls_context}),
        ][self.index % 3]
        async with self.open_connection(port, **options) as (reader, writer):
            writer.write(line)
            await reader.read(1)

    async def repeat_behaviour(self, behaviour):
        while True:
            with suppress(OSError):
                await getattr(self, behaviour)()
            await asyncio.sleep(0.01)


async def run_clients(ports, connection_count, seconds, behaviours):
    """Each behaviour uses separate source addresses, with 200 connections per address."""
    tasks = [
        asyncio.create_task(
            AbusiveClient(
                ports, f"127.1.{behaviour_index}.{1 + index // 200}", index
            ).repeat_behaviour(behaviour)
        )
        for behaviour_index, behaviour in enumerate(behaviours)
        for index in range(connection_count * (4 if behaviour == "send_unterminated_lines" else 1))
    ]
    print("Started", flush=True)
    done, _ = await asyncio.wait(tasks, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    for task in done:
        task.result()
    os._exit(0)


if __name__ == "__main__":
    # These clients simulate other machines, so they must not take CPU time from the server.
    os.nice(19)
    *ports, connection_count, seconds = map(int, sys.argv[1:6])
    asyncio.run(run_clients(ports, connection_count, seconds, sys.argv[6:]))
