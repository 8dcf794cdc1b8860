from tests.support.cases import SocketTestCase


class TextPortHintTests(SocketTestCase):
    def test_only_plain_text_gets_text_port_hint(self):
        client, port = self.connect(), self.get_address("text")[1]
        for line, is_hint_expected in (
            ("help", True),
            ("quit", True),
            ("play connect4 bot", True),
            ("req 1 help", False),
            ('{"player":"ann"}', False),
        ):
            client.send(line)
            error = client.expect_event("session.error")
            self.assertEqual(error["code"], "BAD_LINE")
            self.assertEqual(str(port) in error["reason"], is_hint_expected, line)
