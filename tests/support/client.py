"""A client of the line protocol, which shares no code with the server."""

import json
from collections import deque
from contextlib import suppress
from typing import NamedTuple

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.uri import parse_uri

from tests.support.transports import ReadTimeoutError


class ConnectionClosedError(AssertionError):
    """The server has closed the connection."""


class Reply(NamedTuple):
    id: str
    code: str
    data: dict


class Event(NamedTuple):
    match: str | None
    command: str
    data: dict


class TelnetFraming:
    def __init__(self, transport):
        self._transport = transport
        self._partial_line = b""

    def encode_line(self, line):
        return line + b"\n"

    def read(self):
        data = self._transport.receive()
        if not data:
            raise ConnectionClosedError
        *lines, self._partial_line = (self._partial_line + data).split(b"\r\n")
        return lines


class WebSocketFraming:
    def __init__(self, transport, headers=(), extensions=None, path="/ws"):
        self._transport = transport
        self.protocol = ClientProtocol(parse_uri(f"ws://localhost{path}"), extensions=extensions)
        request = self.protocol.connect()
        request.headers.update(headers)
        self.protocol.send_request(request)
        self.answers_pings = True
        self.control_frames = []
        transport.send(self.take_output())
        self._handshake_messages = []
        while self.protocol.state is State.CONNECTING and not self.protocol.handshake_exc:
            self._handshake_messages += self._receive()

    def encode_line(self, line):
        self.protocol.send_text(line)
        return self.take_output()

    def take_output(self):
        return b"".join(self.protocol.data_to_send())

    def read(self):
        buffered, self._handshake_messages = self._handshake_messages, []
        return buffered or self._receive()

    def _receive(self):
        data = self._transport.receive()
        if not data:
            raise ConnectionClosedError
        self.protocol.receive_data(data)
        frames = [event for event in self.protocol.events_received() if isinstance(event, Frame)]
        self.control_frames += [frame.opcode for frame in frames if frame.opcode != Opcode.TEXT]
        if (output := self.take_output()) and self.answers_pings:
            with suppress(OSError):
                self._transport.send(output)
        return [bytes(frame.data) for frame in frames if frame.opcode == Opcode.TEXT]


FRAMINGS = {"telnet": TelnetFraming, "admin": TelnetFraming, "ws": WebSocketFraming}


class Client:
    def __init__(self, transport, kind, **handshake):
        self.transport = transport
        self.framing = FRAMINGS[kind](transport, **handshake)
        self.name = self.token = None
        self.transcript = []
        self.events = []
        self._lines = deque()
        self._request_count = 0

    def send(self, line, settle=True):
        self.transport.send(
            self.framing.encode_line(line.encode() if isinstance(line, str) else line), settle
        )

    def read_line(self):
        while not self._lines:
            self._lines.extend(self.framing.read())
        line = self._lines.popleft()
        assert len(line) <= 65536 and b"\n" not in line
        self.transcript.append(line.decode())
        return self.transcript[-1]

    def read_message(self):
        """Return the next Reply or Event, or "PING" or "PONG"."""
        line = self.read_line()
        head, brace, data = line.partition(" {")
        tag, *words = head.split(" ")
        if tag == "RES":
            return Reply(words[0], words[-1], json.loads(brace + data))
        if tag == "EVT":
            return Event(words[0] if len(words) > 1 else None, words[-1], json.loads(brace + data))
        return line

    def read_reply(self):
        """Return the next reply. Events that precede it are queued in `events`."""
        while not isinstance(message := self.read_message(), Reply):
            self._queue_event(message)
        return message

    def send_request(self, command, /, **data):
        """Send a request without running the reactor, and return its id."""
        self._request_count += 1
        self.send(f"REQ {self._request_count} {command} {json.dumps(data)}", settle=False)
        return str(self._request_count)

    def request(self, command, /, **data):
        request_id = self.send_request(command, **data)
        reply = self.read_reply()
        assert reply.id == request_id, reply
        return reply

    def expect_ok(self, command, /, **data):
        reply = self.request(command, **data)
        assert reply.code == "OK", reply
        return reply.data

    def expect_error(self, code, command, /, **data):
        """Send a request that must fail with `code`, and return the error's `reason`."""
        reply = self.request(command, **data)
        assert reply.code == code, reply
        return reply.data["reason"]

    def expect_event(self, command, *, after=()):
        """Return the data of the next event, which must be `command`.

        `after` lists the commands of the events that may precede it. Those are consumed.
        """
        while True:
            while not self.events:
                self._queue_event(self.read_message())
            if (event := self.events.pop(0)).command == command:
                return event.data
            assert event.command in after, f"expected {command}, but got {event}"

    def expect_match_event(self, match, command, *, after=()):
        """Like `expect_event`, but events that do not belong to `match` stay queued."""
        other_events = []
        while True:
            while not self.events:
                self._queue_event(self.read_message())
            if (event := self.events.pop(0)).match != match:
                other_events.append(event)
            elif event.command == command:
                self.events[:0] = other_events
                return event.data
            else:
                assert event.command in after, f"expected {command}, but got {event}"

    def take_events(self):
        """Consume and return all events that the server has sent so far."""
        self.send("PING")
        while (message := self.read_message()) != "PONG":
            self._queue_event(message)
        events, self.events = self.events, []
        return events

    def is_closed(self):
        """Read all input. On a real socket that stays open, this blocks for TIMEOUT_SECONDS."""
        try:
            while True:
                self._queue_event(self.read_message())
        except ConnectionClosedError:
            return True
        except ReadTimeoutError:
            return False

    def login(self, name, **data):
        self.name, self.token = (
            name,
            self.expect_ok("session.login", player=name, **data)["session_token"],
        )
        return self

    def move(self, match, move, **data):
        return self.expect_ok(f"{match} game.action", type="move", move=move, **data)

    def close(self):
        self.transport.close()

    def _queue_event(self, message):
        assert not isinstance(message, Reply), f"unexpected reply: {message}"
        if isinstance(message, Event):
            self.events.append(message)
