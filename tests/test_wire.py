import json

from hypothesis import given
from hypothesis import strategies as st
from twisted.trial.unittest import SynchronousTestCase

from gamesrv.protocol import wire
from gamesrv.protocol.errors import ErrorCode, Refusal
from gamesrv.protocol.wire import MalformedLineError, Request, parse

words = st.text(
    st.characters(categories=["L", "N", "P", "S"], exclude_characters=".{"), min_size=1, max_size=64
)
separators = st.text(" \t", min_size=1, max_size=3)
values = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**63) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=8,
)
objects = st.dictionaries(st.text(), values, max_size=4)
fragments = st.sampled_from(
    [b"REQ", b"PING", b" ", b"1", b"m4", b"a.b", b".", b"{", b"}", b'"', b":", b"[", b"\\", b"\xff"]
)


def create_nested_request(depth):
    return b'REQ 1 a.b {"x":%b%b}' % (b"[" * (depth - 1), b"]" * (depth - 1))


class ParseTests(SynchronousTestCase):
    @given(words, st.none() | words, words, objects, separators, st.booleans())
    def test_valid_request_round_trips(self, request_id, match, action, data, separator, escape):
        parts = ["REQ", request_id, match, f"game.{action}", json.dumps(data, ensure_ascii=escape)]
        line = separator.join(filter(None, parts)).encode()
        self.assertEqual(parse(line), Request(request_id, match, f"game.{action}", data))

    @given(st.binary() | st.lists(fragments | st.binary(max_size=2)).map(b"".join))
    def test_arbitrary_bytes_parse_or_raise_printable_error(self, line):
        try:
            self.assertIsInstance(parse(line), Request | str)
        except MalformedLineError as error:
            self.assertTrue(error.reason.isprintable())
            self.assertIs(error.code, ErrorCode.BAD_LINE)
            self.assertIn("REQ 1 session.login", error.hint)

    @given(objects)
    def test_reply_is_one_line_with_same_data(self, data):
        line = wire.format_reply("7", data)
        self.assertNotIn(b"\n", line)
        self.assertEqual(json.loads(line.removeprefix(b"RES 7 OK ")), data)

    def test_byte_order_mark_and_extra_whitespace_are_ignored(self):
        self.assertEqual(parse("\ufeff  REQ 1  a.b \t".encode()), Request("1", None, "a.b", {}))
        self.assertEqual(parse(b" PING "), "PING")

    def test_nesting_is_limited_to_32_levels(self):
        self.assertEqual(parse(create_nested_request(32)).command, "a.b")
        for depth in (33, 30_000):
            error = self.assertRaises(MalformedLineError, parse, create_nested_request(depth))
            self.assertIn("32", error.message)

    def test_id_is_limited_to_64_characters(self):
        self.assertEqual(parse(b"REQ %b a.b" % (b"x" * 64)).id, "x" * 64)
        error = self.assertRaises(MalformedLineError, parse, b"REQ %b a.b" % (b"x" * 65))
        self.assertIsNone(error.id)

    def test_json_syntax_advice_is_only_in_hint(self):
        error = self.assertRaises(MalformedLineError, parse, b'REQ 1 a.b {"x":NaN}')
        self.assertIn("NaN", error.hint)
        self.assertNotIn("NaN", error.message)
        self.assertEqual(error.reason, f"{error.message} {error.hint}")

    def test_malformed_line_reports_cause_and_request_id(self):
        # All of these have the code BAD_LINE, so only the text distinguishes the causes.
        for line, expected_text, request_id in [
            (b"hello", "not with 'hello'", None),
            (b"req 1 a.b", "in capitals", None),
            (b"PING me", "stands alone", None),
            (b"REQ", "needs an id", None),
            (b"REQ lobby.ready", "needs an id", None),
            (b"REQ \x1b[2J a.b", "printable", None),
            (b"REQ 1", "a command with a dot", "1"),
            (b"REQ 1 m1 m2 a.b", "a command with a dot", "1"),
            (b'REQ 1 a.b{"x":1}', "A space must come", "1"),
            (b"REQ 1 a.b [1]", "one JSON object", "1"),
            (b"REQ 1 a.b {} {}", "trailing", "1"),
            (b"REQ 1 a.b {x:1}", "double quotes", "1"),
            ("REQ 1 a.b {\u201cx\u201d:1}".encode(), "straight double quotes", "1"),
            (b'REQ 1 a.b {"x":NaN}', "no NaN", "1"),
            (b'REQ 1 a.b {"x":1e999}', "too large", "1"),
            (b'REQ 1 a.b {"x":%b}' % (b"9" * 5000), "too large", "1"),
            (rb'REQ 1 a.b {"x":"\ud800"}', "lone surrogate", "1"),
            (b'REQ 1 a.b {"x":"\xe9"}', "not UTF-8 (byte 17)", "1"),
        ]:
            error = self.assertRaises(MalformedLineError, parse, line)
            self.assertIn(expected_text, error.reason, line)
            self.assertEqual(error.id, request_id, line)


class FormatTests(SynchronousTestCase):
    def test_reply_and_event_formats(self):
        self.assertEqual(wire.format_reply("7", None), b"RES 7 OK {}")
        self.assertEqual(wire.format_event("m1", "a.b", {"x": [1, 2]}), b'EVT m1 a.b {"x":[1,2]}')
        self.assertEqual(wire.format_event(None, "a.b", {}), b"EVT a.b {}")

    def test_error_has_message_field_only_with_hint(self):
        self.assertEqual(
            wire.format_error_reply("7", Refusal(ErrorCode.LIMIT, "A.")),
            b'RES 7 ERR LIMIT {"reason":"A."}',
        )
        self.assertEqual(
            wire.format_error_reply("7", Refusal(ErrorCode.LIMIT, "A.", "B.")),
            b'RES 7 ERR LIMIT {"reason":"A. B.","message":"A."}',
        )

    def test_reason_is_truncated_and_control_characters_are_escaped(self):
        line = wire.format_error_reply("7", Refusal(ErrorCode.LIMIT, "\x1b[2J" + "x" * 70_000))
        self.assertTrue(line.startswith(rb'RES 7 ERR LIMIT {"reason":"\\x1b[2Jxxx'))
        self.assertLess(len(line), 700)
