"""A browser's request on a port that does not serve HTTP runs no command."""

import ssl

from twisted.trial.unittest import SynchronousTestCase

from gamesrv.net.sniffing import ProtocolSniffer, Verdict
from tests.support.cases import FakeClockTestCase, SocketTestCase
from tests.support.tls import TlsTransport, issue_certificate

LOGINS = {
    "telnet": b'\nREQ 1 session.login {"player":"eve"}\n',
    "text": b"\neve\n",
    "usc": b'\1{"topic":"user.auth","name":"eve","password":"","version":"v0.19"}\n',
}


def build_request(kind, method=b"POST", target=b"/"):
    return b"%b %b HTTP/1.1\r\nHost: localhost:4000\r\n\r\n%b" % (method, target, LOGINS[kind])


class SnifferTests(SynchronousTestCase):
    def classify_chunks(self, *chunks):
        sniffer = ProtocolSniffer()
        verdicts = map(sniffer.classify_input, chunks)
        return next((each for each in verdicts if each is not Verdict.UNDECIDED), None)

    def test_verdict_is_independent_of_fragmentation(self):
        for data, expected in [
            (b"POST /a?b=c HTTP/1.1\r\n", Verdict.FOREIGN),
            (b"\r\nVERSION-CONTROL http://localhost/a HTTP/1.0\n", Verdict.FOREIGN),
            (b"PRI * HTTP/2.0\r\n", Verdict.FOREIGN),
            (b"\x16\x03\x01", Verdict.FOREIGN),
            (b"POST\r\nGET / HTTP/1.1\r\n", Verdict.NATIVE),
            (b"GET /\n", Verdict.NATIVE),
            (b"say I use HTTP/1.1\n", Verdict.NATIVE),
            (b'REQ 1 a.b {"c":"GET / HTTP/1.1"}\n', Verdict.NATIVE),
            (b"\xff\xfd\x01", Verdict.NATIVE),
        ]:
            for index in range(len(data)):
                self.assertIs(self.classify_chunks(data[:index], data[index:]), expected, data)
            self.assertIs(self.classify_chunks(*(bytes([byte]) for byte in data)), expected, data)


class RejectionTests(FakeClockTestCase):
    def assert_rejected(self, kind, *chunks):
        transport = self.open_transport(kind)
        for chunk in chunks:
            transport.send(chunk)
        self.assertIsNone(self.session_registry.find_by_name("eve"), kind)
        self.assertFalse(transport.connected, kind)

    def test_each_body_logs_in_without_the_request_line(self):
        for kind in LOGINS:
            self.data = self.directory / kind
            self.start_server()
            self.open_transport(kind).send(build_request(kind).partition(b"\r\n\r\n")[2])
            self.assertIsNotNone(self.session_registry.find_by_name("eve"), kind)

    def test_request_with_any_method_is_rejected(self):
        for kind in LOGINS:
            for method in (b"POST", b"GET", b"OPTIONS", b"patch", b"REQ", b"X" * 2000):
                self.assert_rejected(kind, build_request(kind, method))

    def test_request_with_any_target_length_is_rejected(self):
        for kind in LOGINS:
            for length in (1010, 5000, 65_521, 65_523, 300_000):
                self.assert_rejected(kind, build_request(kind, target=b"/" * length))

    def test_request_in_any_fragmentation_is_rejected(self):
        for kind in LOGINS:
            request = build_request(kind)
            for index in range(1, 20):
                self.assert_rejected(kind, request[:index], request[index:])
            self.assert_rejected(kind, *(bytes([byte]) for byte in request))

    def test_tls_handshake_on_plaintext_port_is_rejected(self):
        output = ssl.MemoryBIO()
        client = ssl.create_default_context().wrap_bio(ssl.MemoryBIO(), output, False, "localhost")
        self.assertRaises(ssl.SSLWantReadError, client.do_handshake)
        client_hello = output.read()
        for kind, login in LOGINS.items():
            self.assert_rejected(kind, client_hello[:5] + login + client_hello[5:])

    def test_line_port_reports_bad_line(self):
        client = self.connect()
        client.transport.send(build_request("telnet"))
        self.assertEqual(client.expect_event("session.error")["code"], "BAD_LINE")
        self.assertTrue(client.is_closed())

    def test_method_name_is_a_valid_player_name(self):
        for name in ("get", "POST"):
            text_client = self.create_text_client(name)
            text_client.send_line("GET / HTTP/1.1")
            self.assertTrue(text_client.transport.connected)
            self.assertIsNotNone(self.session_registry.find_by_name(name))


class WrappedListenerTests(SocketTestCase):
    def test_request_is_rejected_behind_proxy_header_and_tls(self):
        root = issue_certificate(self.directory)
        self.start_server(
            certificate=str(self.directory / "chain.pem"),
            private_key=str(self.directory / "key.pem"),
            **dict.fromkeys(LOGINS, ("haproxy:tls:0",)),
        )
        for kind in LOGINS:
            transport = self.open_transport(kind)
            transport.send(b"PROXY TCP4 192.0.2.1 127.0.0.1 1000 2000\r\n")
            tls_link = TlsTransport(transport, root)
            tls_link.send(build_request(kind))
            while tls_link.receive():
                self.assertIsNone(self.session_registry.find_by_name("eve"), kind)
