"""One game of connect four with only the standard library: python socket_bot.py HOST PORT"""

import json
import random
import socket
import sys

connection = socket.create_connection((sys.argv[1], int(sys.argv[2])))


def send(command, **data):
    connection.sendall(f"REQ 1 {command} {json.dumps(data)}\n".encode())


send("session.login", player="plain", views=True)
send("lobby.join", game="connect4")
send("lobby.ready")
for line in connection.makefile(encoding="utf-8"):
    head, brace, rest = line.partition("{")
    words, data = head.split(), json.loads(brace + rest or "{}")
    if words == ["PING"]:
        connection.sendall(b"PONG\n")
    elif "ERR" in words or "session.error" in words:
        sys.exit(data["reason"])
    elif "game.over" in words:
        print("Winners:", *data["winners"])
        send("session.logout")
        connection.shutdown(socket.SHUT_WR)
    elif words[0] == "EVT" and data.get("legal"):
        send(f"{words[1]} game.action", type="move", move=random.choice(data["legal"]))
