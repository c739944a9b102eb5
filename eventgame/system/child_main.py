"""What a child process runs: it reads a call, makes it, and writes the result, until its input ends.

It imports little, so that it is soon past the point where a Ctrl-C would give a traceback.
"""

import contextlib
import os
import pickle
import signal
import sys
from types import GeneratorType


def _serve() -> None:
    # These reach a whole group of processes. The parent has work to finish, and then ends its children itself.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a stray print must not be taken for a reply

    def reply(result: object) -> None:
        replies.write(pickle.dumps(result))
        replies.flush()

    with contextlib.suppress(EOFError, pickle.UnpicklingError, OSError):  # the parent has gone
        while True:
            function, args = pickle.load(sys.stdin.buffer)
            try:
                result = function(*args)
                for each in result if isinstance(result, GeneratorType) else [result]:
                    reply(each)
            except Exception as error:
                reply(error)
    os._exit(0)  # at once, since the next server may be waiting for files that this holds


if __name__ == "__main__":
    _serve()
