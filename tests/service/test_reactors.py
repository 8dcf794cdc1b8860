"""The server under Twisted's other reactors."""

import re
import resource

from tests.support.cases import ANY_PORTS, SubprocessTestCase


class ReactorTests(SubprocessTestCase):
    def launch_reactor(self, name):
        twistd, *arguments = self.build_command(
            *ANY_PORTS, f"--data={self.data}", "--per-address=0"
        )
        self.launch_server([twistd, f"--reactor={name}", *arguments])
        return int(re.search(r"at most (\d+) connections", self.read_log())[1])

    def play_two_moves(self):
        players = self.create_guest("ann", "telnet"), self.create_guest("bob", "ws")
        self.play_moves(self.start_match("connect4", *players), players, [0, 1])
        self.assertNotIn("Traceback", self.read_log())

    def test_select_serves_exactly_the_announced_number_of_connections(self):
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 2048)), hard))
        self.addCleanup(resource.setrlimit, resource.RLIMIT_NOFILE, (soft, hard))
        max_connections = self.launch_reactor("select")
        self.assertIn(max_connections, range(900, 1024))
        self.wait_for_log("--reactor=kqueue")
        clients = [self.connect() for _ in range(max_connections - 2)]
        self.play_two_moves()
        self.assertEqual(self.open_client().expect_event("session.error")["code"], "LIMIT")
        clients[-1].login("cy")

    def test_stock_epoll_reactor_serves_a_match(self):
        self.launch_reactor("epoll")
        self.assertIn("epollreactor.EPollReactor", self.read_log())
        self.play_two_moves()

    def test_default_is_the_bounded_epoll_reactor(self):
        self.start_server()
        self.assertIn("BoundedEPollReactor", self.read_log())

    def test_poll_reactor_serves_a_match(self):
        self.launch_reactor("poll")
        self.play_two_moves()

    def test_asyncio_reactor_serves_a_match(self):
        self.launch_reactor("asyncio")
        self.play_two_moves()
