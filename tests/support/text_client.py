"""A client of the text port, connected directly or through a real telnet or nc process."""

import os
import pty
import select
import shutil
import subprocess
import time
from contextlib import suppress

from twisted.trial.unittest import SkipTest

from tests.support.transports import TIMEOUT_SECONDS, ReadTimeoutError

PACKAGES = {
    "nc": "netcat-openbsd",
    "nginx": "nginx libnginx-mod-stream",
    "systemd-analyze": "systemd",
    "systemd-socket-activate": "systemd",
}


class TextClient:
    def __init__(self, transport):
        self.transport = transport
        self.screen = b""
        """All bytes received."""
        self._read_offset = 0

    def send_line(self, line, expected=None):
        """Send `line`, and return `read_until(expected)`."""
        self.transport.send((line.encode() if isinstance(line, str) else line) + b"\n")
        return self.read_until(expected)

    def read_until(self, expected=None):
        """Return the output up to and including `expected`; if None (fake clock only), all."""
        if expected is None:
            with suppress(ReadTimeoutError):
                while data := self.transport.receive():
                    self.screen += data
            return self._consume_output(len(self.screen))
        expected_bytes = expected.replace("\n", "\r\n").encode()
        while (index := self.screen.find(expected_bytes, self._read_offset)) < 0:
            try:
                data = self.transport.receive()
            except ReadTimeoutError:
                data = b""
            assert data, f"{expected!r} is not in:\n{self._consume_output(len(self.screen))}"
            self.screen += data
        return self._consume_output(index + len(expected_bytes))

    def _consume_output(self, end):
        output, self._read_offset = self.screen[self._read_offset : end], end
        return output.decode(errors="replace").replace("\r\n", "\n")


class PtyTransport:
    """The primary side of a pseudo-terminal."""

    def __init__(self, descriptor, iterate_reactor):
        self._descriptor, self._iterate_reactor = descriptor, iterate_reactor

    def send(self, data):
        os.write(self._descriptor, data.replace(b"\n", b"\r"))

    def receive(self):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not select.select([self._descriptor], [], [], 0.001)[0]:
            if time.monotonic() > deadline:
                raise ReadTimeoutError
            self._iterate_reactor()
        # The terminal inserts a CR before each LF.
        return os.read(self._descriptor, 1 << 16).replace(b"\r\r", b"\r")


def find_program(program):
    if path := shutil.which(program) or shutil.which(program, path="/usr/sbin"):
        return path
    raise SkipTest(f"needs {program}: apt-get install {PACKAGES.get(program, program)}")


def run_in_terminal(case, program, kind="text"):
    """Return a TextClient for `program`, run in a pseudo-terminal against the listener `kind`."""
    primary, secondary = pty.openpty()
    case.addCleanup(os.close, primary)
    case.addCleanup(os.close, secondary)
    command = ["setsid", "--ctty", find_program(program), *map(str, case.get_address(kind))]
    process = subprocess.Popen(command, stdin=secondary, stdout=secondary, stderr=secondary)
    case.addCleanup(process.wait)
    case.addCleanup(process.kill)
    return TextClient(PtyTransport(primary, getattr(case, "iterate_reactor", lambda: None)))
