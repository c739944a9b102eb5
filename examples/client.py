"""Usage: python client.py HOST:PORT (start GAME | join INVITE | resume TOKEN) [NAME]"""

import json
import re
import socket
import sys
import threading
from typing import Any

FIELDS = {"start": "game", "join": "invite", "resume": "token"}
UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")  # what a terminal would obey


def say(text: str) -> None:
    print(UNSAFE.sub("\ufffd", text), end="\n\n", flush=True)


def send(server: socket.socket, **message: Any) -> None:
    server.sendall(json.dumps(message).encode() + b"\n")


def send_typed_lines(server: socket.socket) -> None:
    with open(0, errors="replace", closefd=False) as keyboard:
        for line in filter(str.strip, keyboard):
            send(server, type="command", text=line.strip())
    send(server, type="ping")  # answers come in order, so its pong says that every command has had its own


def play(address: str, how: str, what: str, name: str | None = None) -> str | None:
    host, _, port = address.rpartition(":")
    with socket.create_connection((host, int(port))) as server, server.makefile("rb") as lines:
        send(server, type=how, protocol=1, name=name, **{FIELDS[how]: what})
        welcome = None
        for message in map(json.loads, lines):
            if message["type"] == "welcome":
                welcome = message
                invites = [f"\nInvite to {role}: {invite}" for role, invite in message.get("invites", {}).items()]
                say(f"{message['title']}\nToken to resume: {message['token']}{''.join(invites)}\n\n{message['text']}")
                threading.Thread(target=send_typed_lines, args=[server], daemon=True).start()
            elif message["type"] == "events" and welcome:
                is_other = message.get("player") not in (None, welcome["player"])
                say((f"[{message['name']}: {message['action']}]\n" if is_other else "") + message["text"])
            elif message["type"] == "error":
                say(message["message"])
                if not welcome:
                    return "No game was opened."
            elif message["type"] == "pong":
                return None
    return "The server closed the connection."


if __name__ == "__main__":
    try:
        sys.exit(play(*sys.argv[1:]) if len(sys.argv) in (4, 5) and sys.argv[2] in FIELDS else __doc__)
    except (OSError, ValueError, OverflowError, KeyboardInterrupt) as error:
        sys.exit(f"{sys.argv[1]}: {str(error) or 'interrupted'}")
