"""The samples in etc/ against the real programs; proxies' addresses; IPv6; changing user."""

import contextlib
import os
import pwd
import re
import signal
import socket
import subprocess
import time

from twisted.trial.unittest import SkipTest

from tests.support.cases import ANY_PORTS, ROOT, SCRIPTS, SocketTestCase, SubprocessTestCase
from tests.support.client import Client
from tests.support.text_client import find_program
from tests.support.tls import TlsTransport, issue_certificate
from tests.support.transports import TIMEOUT_SECONDS, SocketTransport
from tests.web.test_http import HANDSHAKE


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class SampleTestCase(SubprocessTestCase):
    def load_sample(self, name):
        """Return the sample with this test's paths, and write its commented settings as config."""
        text = (ROOT / "etc" / name).read_text().replace("/etc/gamesrv", str(self.directory))
        settings = "\n".join(re.findall(r"(?m)^#([a-z-]+ = .*)", text))
        (self.directory / "gamesrv.toml").write_text(re.sub("8080|4000", "0", settings))
        return text

    def connect_when_listening(self, port, **options):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while True:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.02)
        transport = SocketTransport(("127.0.0.1", port), **options)
        self.addCleanup(transport.close)
        return transport


class ProxyTests(SampleTestCase):
    def check_proxy(self, sample, *command):
        root, text = issue_certificate(self.directory), self.load_sample(sample)
        self.launch_server(
            self.build_command("--config=gamesrv.toml", "--text=0", f"--data={self.data}")
        )
        public = {"ws": find_free_port(), "telnet": find_free_port()}
        text = re.sub(r".*\[::\].*\n", "", text)
        text = re.sub(r":?\b443\b", f"127.0.0.1:{public['ws']}", text)
        text = re.sub(r":?\b992\b", f"127.0.0.1:{public['telnet']}", text)
        text = text.replace(":8080", f":{self.ports['web']}").replace(
            ":4000", f":{self.ports['telnet']}"
        )
        (self.directory / "proxy.conf").write_text(
            text.replace("/var/log/nginx", str(self.directory))
        )
        proxy = self.spawn_process(*command)

        def connect_client(kind, source, **handshake):
            return Client(
                TlsTransport(self.connect_when_listening(public[kind], source=source), root),
                kind,
                **handshake,
            )

        forged_headers = {"X-Forwarded-For": "192.0.2.1", "Origin": "https://localhost"}
        players = (
            connect_client("ws", "127.0.0.7", headers=forged_headers).login("ann"),
            connect_client("telnet", "127.0.0.8").login("bob"),
        )
        self.play_moves(self.start_match("connect4", *players), players, [0, 1])
        self.assertEqual(
            [each["address"] for each in self.run_admin("who")], ["127.0.0.7", "127.0.0.8"]
        )
        self.assertNotIn("Traceback", self.read_log())

        def send_request(path, headers=""):
            transport = TlsTransport(self.connect_when_listening(public["ws"]), root)
            transport.send(f"GET {path} HTTP/1.1\r\nHost: games.example\r\n{headers}\r\n".encode())
            return transport.receive()

        def send_secrets():
            for path in ("/t/1-SECRET/ws", "/socket?server_password=SECRET"):
                # Without a backend, HAProxy closes during the handshake.
                with contextlib.suppress(OSError):
                    send_request(path, f"{HANDSHAKE}Referer: https://games.example{path}\r\n")

        self.assertIn(b" 200 ", send_request("/"))
        self.assertIn(
            b" 101 ", send_request("/ws", f"Origin: https://games.example\r\n{HANDSHAKE}")
        )
        send_secrets()
        self.process.kill()
        self.process.wait()
        send_secrets()
        proxy.terminate()
        proxy.wait()
        logs = [path.read_text() for path in self.directory.glob("*.log")]
        self.assertNotIn("SECRET", "".join([proxy.stdout.read(), self.read_log(), *logs]))

    def test_nginx_sample_forwards_addresses_and_logs_no_secret(self):
        if os.geteuid() != 0:
            raise SkipTest("needs root, as nginx writes to system directories")
        directives = f"daemon off; master_process off; pid {self.directory}/nginx.pid;"
        command = [find_program("nginx"), "-c", self.directory / "proxy.conf", "-g"]
        self.check_proxy(
            "nginx.conf", *command, f"{directives} error_log {self.directory}/error.log info;"
        )
        statuses = re.findall(r" status=(\d+)", (self.directory / "gamesrv.log").read_text())
        self.assertEqual(statuses, ["502", "502"])

    def test_haproxy_sample_forwards_addresses_and_logs_no_secret(self):
        self.check_proxy("haproxy.cfg", find_program("haproxy"), "-db", "-f", "proxy.conf")


class SystemdTests(SampleTestCase):
    def test_units_pass_systemd_verify_and_security_checks(self):
        analyze, units = find_program("systemd-analyze"), []
        for name in ("gamesrv.service", "gamesrv.socket"):
            units.append(self.directory / name)
            units[-1].write_text(self.load_sample(name).replace("/opt/gamesrv/bin", str(SCRIPTS)))
        for check in (
            ["verify", *units],
            ["security", "--offline=true", "--threshold=20", units[0]],
        ):
            result = subprocess.run([analyze, *check], capture_output=True, text=True)
            self.assertEqual((result.returncode, result.stderr), (0, ""), result.stdout)

    def test_socket_activation_works_with_unit_command(self):
        command = re.search(r"ExecStart=(.*)", self.load_sample("gamesrv.service"))[1]
        command = command.replace("/opt/gamesrv/bin", str(SCRIPTS)).replace(
            "/var/lib/gamesrv", str(self.data)
        )
        self.load_sample("gamesrv.socket")
        ports = [find_free_port() for _ in range(3)]
        listen = [f"--listen=[::ffff:127.0.0.1]:{port}" for port in ports]
        self.spawn_process(
            find_program("systemd-socket-activate"),
            *listen,
            "--fdname=gamesrv.socket",
            *command.split(),
        )
        players = (
            Client(self.connect_when_listening(ports[0]), "telnet").login("ann"),
            Client(self.connect_when_listening(ports[2]), "ws").login("bob"),
        )
        self.start_match("connect4", *players)
        self.assertEqual([each["address"] for each in self.run_admin("who")], ["127.0.0.1"] * 2)


class UserTests(SubprocessTestCase):
    def test_daemon_binds_privileged_port_then_switches_user(self):
        if os.geteuid() != 0:
            raise SkipTest("needs root")
        nobody = pwd.getpwnam("nobody").pw_uid
        os.chown(self.directory, nobody, -1)
        runner = [SCRIPTS / "twistd", "--uid=nobody", "--logfile=log"]
        subprocess.run(
            [*runner, "gamesrv", *ANY_PORTS[1:], "--telnet=923"],
            cwd=self.directory,
            check=True,
            timeout=30,
        )
        pid, self.log_file = (
            int((self.directory / "twistd.pid").read_text()),
            self.directory / "log",
        )
        self.addCleanup(os.kill, pid, 9)
        self.wait_for_ports()
        self.start_match("connect4", self.create_account("ann"), self.create_guest("bob", "ws"))
        self.data = self.directory / "gamesrv-data"
        self.assertEqual(self.run_admin("status")["playing"], 1)
        self.assertEqual({path.stat().st_uid for path in self.data.iterdir()}, {nobody})
        self.assertNotIn("Traceback", self.read_log())
        self.log_file.rename(self.directory / "moved")
        for name in ("log", "log.1"):
            os.kill(pid, signal.SIGUSR1)
            deadline = time.monotonic() + TIMEOUT_SECONDS
            while not (self.directory / name).exists():
                self.assertLess(time.monotonic(), deadline)

    def test_inaccessible_data_directory_is_reported_before_fork(self):
        if os.geteuid() != 0:
            raise SkipTest("needs root")
        command = [SCRIPTS / "twistd", "--uid=nobody", "gamesrv", *ANY_PORTS]
        result = subprocess.run(
            command, cwd=self.directory, capture_output=True, text=True, timeout=30
        )
        self.assertRegex(result.stderr, r"^gamesrv: cannot use the data directory .*denied\n$")


class AddressTests(SocketTestCase):
    def get_client_address(self, forwarded_for, source="127.0.0.1"):
        client = Client(
            self.open_transport("ws", source=source),
            "ws",
            headers={"X-Forwarded-For": forwarded_for},
        )
        client.login(name := f"p{len(self.factory.connections)}")
        return str(self.session_registry.find_by_name(name).address)

    def test_forwarded_for_is_ignored_by_default(self):
        self.assertEqual(self.get_client_address("192.0.2.1"), "127.0.0.1")

    def test_forwarded_for_is_read_from_right_past_trusted_proxies(self):
        self.start_server(trusted_proxy=("127.0.0.1", "10.0.0.0/8"))
        self.assertEqual(self.get_client_address("192.0.2.9, 2001:db8::1 ,10.1.1.1"), "2001:db8::1")
        self.assertEqual(self.get_client_address("192.0.2.9, unknown"), "127.0.0.1")
        self.assertEqual(self.get_client_address("192.0.2.9", source="127.0.0.2"), "127.0.0.2")

    def test_forwarded_for_entry_may_have_port(self):
        self.start_server(trusted_proxy=("::ffff:127.0.0.1", "10.0.0.0/8"))
        for header, expected in [
            ("203.0.113.7:51234", "203.0.113.7"),
            ("[2001:db8::1]:51234", "2001:db8::1"),
            ("[2001:db8::1]", "2001:db8::1"),
            ("2001:db8::1:80", "2001:db8::1:80"),
            ("192.0.2.9, 203.0.113.7:1,, 10.1.1.1:2,", "203.0.113.7"),
            ("192.0.2.9, 203.0.113.7:x", "127.0.0.1"),
        ]:
            self.assertEqual(self.get_client_address(header), expected, header)

    def test_haproxy_port_admits_only_trusted_proxies(self):
        self.start_server(telnet=("haproxy:0",), trusted_proxy=("127.0.0.2",))
        self.assertTrue(self.open_client().is_closed())
        self.connect(source="127.0.0.2")

    def test_ipv6_client_is_subject_to_network_ban(self):
        self.start_server(bind="::1", ban=("::/64",))
        for kind in ("telnet", "ws"):
            self.connect(kind).expect_error("BANNED", "session.login", player="ann")
