"""The text port with the real telnet and nc programs."""

import subprocess

from tests.support.cases import SubprocessTestCase
from tests.support.text_client import find_program, run_in_terminal


class RealClientTests(SubprocessTestCase):
    def setUp(self):
        super().setUp()
        self.start_server()

    def log_in(self, program, name):
        client = run_in_terminal(self, program)
        client.read_until("Your name: ")
        client.send_line(name, f"Hello, {name}.")
        return client

    def test_match_between_telnet_and_nc_completes(self):
        ann, bob = self.log_in("telnet", "ann"), self.log_in("nc", "bob")
        ann.send_line("play tic-tac-toe", "Waiting")
        bob.send_line("play tictactoe", "ann's turn")
        for ply, move in enumerate("14253"):
            client = (ann, bob)[ply % 2]
            client.read_until("Your turn.")
            client.send_line(f"9\x7f{move}", f"You: {move}")
        self.assertIn("  X X X\n  O O 6\n  7 8 9\n", bob.read_until("ann wins."))
        ann.send_line("quit", "Connection closed")

    def test_telnet_hides_password_and_restores_echo(self):
        ann = self.log_in("telnet", "ann")
        ann.send_line("register", "A password for ann: ")
        ann.send_line("swordfish", "The same again: ")
        ann.send_line("swordfish", "ann is registered.")
        self.assertIn("who", ann.send_line("who", "Here now: ann"))
        self.assertNotIn(b"swordfish", ann.screen)
        self.create_guest("ann", password="swordfish")

    def test_script_piped_through_nc_gets_all_replies(self):
        command = [find_program("nc"), "-N", *map(str, self.get_address("text"))]
        script = b"ann\r\nplay connect4 bot\r\n4\r\nresign\r\nquit\r\n"
        output = subprocess.run(command, input=script, capture_output=True, timeout=30).stdout
        self.assertRegex(output.decode(), r"(?s)You: 4.*You resign.*Goodbye")
