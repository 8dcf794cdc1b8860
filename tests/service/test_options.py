import os
import re
from pathlib import Path

from gamesrv.service.config import FIELDS
from gamesrv.service.options import Options
from gamesrv.settings import Settings
from tests.support.cases import ROOT, ServerTestCase


def parse_options(*arguments):
    options = Options()
    options.parseOptions(arguments)
    return options.settings


class OptionTests(ServerTestCase):
    def write_config(self, content):
        path = self.directory / "gamesrv.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return f"--config={path}"

    def get_error(self, *arguments):
        line = self.assertRaises(SystemExit, parse_options, *arguments).code
        self.assertRegex(line, r"\Agamesrv: [^\n]+\Z")
        return line

    def test_defaults_match_documentation(self):
        settings = parse_options()
        self.assertEqual(
            (settings.telnet, settings.text, settings.web), (("4000",), ("4001",), ("8080",))
        )
        self.assertEqual(
            (settings.bind, settings.rate, settings.per_address), ("127.0.0.1", 100, 256)
        )
        self.assertEqual(
            (settings.ping_interval, settings.ping_timeout, settings.grace), (60, 120, 120)
        )
        self.assertEqual(Path(settings.data), Path.cwd() / "gamesrv-data")

    def test_repeated_listener_option_replaces_only_its_default(self):
        settings = parse_options("--telnet", "23", "--telnet=unix:x", "--grace", "0.5")
        self.assertEqual((settings.telnet, settings.web), (("23", "unix:x"), ("8080",)))
        self.assertEqual(settings.grace, 0.5)

    def test_boolean_options_accept_off_and_false(self):
        settings = parse_options("--guests", "OFF", self.write_config("registration = false"))
        self.assertEqual((settings.guests, settings.registration), (False, False))

    def test_command_line_overrides_file_even_with_default_value(self):
        config = self.write_config('rate = 5\nper-address = 7\ntelnet = [23, "off"]\nweb = 80')
        settings = parse_options("--rate=100", config, "--telnet=24")
        self.assertEqual((settings.rate, settings.per_address), (100, 7))
        self.assertEqual((settings.telnet, settings.web), (("24",), ("80",)))

    def test_paths_in_file_are_relative_to_file(self):
        settings = parse_options(self.write_config('data = "d"\ngame = ["a.py", "b:C"]'))
        self.assertEqual(settings.data, str(self.directory / "d"))
        self.assertEqual(settings.game, (str(self.directory / "a.py"), "b:C"))
        self.assertEqual(parse_options("--data=~/d").data, os.path.expanduser("~/d"))  # noqa: PTH111

    def test_file_may_have_bom_and_crlf(self):
        settings = parse_options(
            self.write_config('\ufeff# hi\r\nping_interval = "5"\r\nbind = " ::1 "\r\n')
        )
        self.assertEqual((settings.ping_interval, settings.bind), (5, "::1"))

    def test_sample_config_has_every_default(self):
        sample = (ROOT / "etc/gamesrv.toml").read_text()
        active = re.sub(r"(?m)^#(?=[a-z-]+ = )", "", sample)
        self.assertEqual(len(re.findall(r"(?m)^[a-z-]+ = ", active)), len(FIELDS))
        self.assertEqual(
            parse_options(self.write_config(active)),
            Settings(data=str(self.directory / "gamesrv-data")),
        )

    def test_invalid_option_error_names_cause(self):
        for arguments, cause in [
            (["--telent=1"], "Did you mean --telnet?"),
            (["--rate"], "--rate requires argument"),
            (["--rate=fast"], "--rate cannot be 'fast': expected a number"),
            (["--rate=-1"], ">= 0"),
            (["--rate=nan"], "--rate cannot be 'nan'"),
            (["--per-address=1.5"], "a whole number"),
            (["--ping-interval=0"], "> 0"),
            (["--data="], "--data cannot be ''"),
            (["--data=~no-such-user/d"], "no-such-user"),
            (["--config=~no-such-user/c"], "no-such-user"),
            (["--guests=maybe"], "expected on or off"),
            (["4000"], "unexpected argument '4000'"),
            (["--config=missing.toml"], "missing.toml: No such file"),
        ]:
            self.assertIn(cause, self.get_error(*arguments))

    def test_invalid_file_error_names_cause(self):
        for content, cause in [
            ("rate = ", "not valid TOML"),
            ("rat = 1", "unknown key 'rat'. Did you mean rate?"),
            ("Rate = 1", "Did you mean rate?"),
            ("[gamesrv]\nrate = 1", "in no [section]"),
            ("rate = true", "rate cannot be"),
            ("web = [[80]]", "web cannot be"),
            ('data = "a\\u0000b"', "data cannot be"),
            ("per_address = 1\nper-address = 2", "set twice"),
            ("rate = 1".encode("utf-16"), "not UTF-8"),
        ]:
            self.assertIn(cause, self.get_error(self.write_config(content)))
