"""What a worker process runs. It ends when its input does, so it does not outlive a server that is killed.

It imports little, so that it is soon past the point where a Ctrl-C would give a traceback.
"""

import contextlib
import os
import pickle
import signal
import socket
import sys

LENGTH_BYTES = 8  # ahead of each reply


def _work(niceness: int) -> None:
    # These reach a whole group of processes. The server has commands to finish, and then ends its workers itself.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    os.nice(niceness)
    server = socket.socket(fileno=0)
    requests = server.makefile("rb")
    with contextlib.suppress(EOFError, pickle.UnpicklingError, ConnectionError):  # the server has gone
        while True:
            function, args = pickle.load(requests)
            try:
                reply = pickle.dumps(function(*args))
            except Exception as error:
                reply = pickle.dumps(error)
            server.sendall(len(reply).to_bytes(LENGTH_BYTES) + reply)
    os._exit(0)  # at once, since the next server may be waiting for files that this holds


if __name__ == "__main__":
    _work(int(sys.argv[1]))
