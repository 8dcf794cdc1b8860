"""Thousands of connections, which send requests on demand and discard their input."""

import json
import select
import socket
from itertools import batched

# Longer than the interval at which the server batches lobby.changed.
IDLE_SECONDS = 0.3


class ConnectionPool:
    def __init__(self, address, size):
        self._poll = select.epoll()
        self.members = [socket.create_connection(address) for _ in range(size)]
        self._by_descriptor = {member.fileno(): member for member in self.members}
        for member in self.members:
            self._poll.register(member, select.EPOLLIN)

    def send_request(self, members, command, data=lambda index: {}):
        """Send `command` from each of `members`, in batches of 100."""
        for batch in batched(enumerate(members), 100, strict=False):
            for index, member in batch:
                member.sendall(f"REQ 1 {command} {json.dumps(data(index))}\n".encode())
            for _, member in batch:
                received = b""
                while b"RES 1 " not in received:
                    received += member.recv(1 << 16)
                assert b"RES 1 OK" in received, received

    def drain(self):
        while ready := self._poll.poll(IDLE_SECONDS):
            for descriptor, _ in ready:
                assert self._by_descriptor[descriptor].recv(1 << 20), "a connection was closed"

    def close_all(self):
        self._poll.close()
        for member in self.members:
            member.close()
