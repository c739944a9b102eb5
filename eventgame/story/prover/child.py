"""The process that runs one task on the symbolic search. It reads the task, and writes what that yields."""

import contextlib
import ctypes
import os
import pickle
import signal
import sys
import threading

from eventgame.story.prover.runner import OUT_OF_MEMORY, End, own_fault

# A node costs up to 32 bytes with its share of the tables, so a search stays under about 500 MB.
_MAX_NODES = 12_000_000
# This bounds the rest, such as the list of commands in a story of thousands of things.
_MAX_ADDRESS_BYTES = 2 * 1024**3
# Under a limit on address space: what Python and the threads need, and a node with room for the tables to grow.
_FIXED_BYTES = 300 * 1024 * 1024
_BYTES_PER_NODE = 64
_MIN_NODES = 500_000
_PR_SET_PDEATHSIG = 1


def _end_with_parent(parent: int) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() != parent:
            sys.exit(1)
    else:
        threading.Thread(target=_end_with_input, daemon=True).start()


def _end_with_input() -> None:
    """Slower than a signal, as it has to wait for the call under way."""
    os.read(0, 1)
    os._exit(1)


def _limit_memory() -> int:
    """Returns how many nodes there is room for."""
    limit = _MAX_ADDRESS_BYTES
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # an abort is expected, and should leave no file
        soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        limit = limit if soft == resource.RLIM_INFINITY else min(limit, soft)
        with contextlib.suppress(ValueError, OSError):  # macOS has no such limit
            resource.setrlimit(resource.RLIMIT_AS, (limit, hard))
    return max(_MIN_NODES, min(_MAX_NODES, (limit - _FIXED_BYTES) // _BYTES_PER_NODE))


def _send(result: object) -> None:
    sys.stdout.buffer.write(pickle.dumps(result))
    sys.stdout.buffer.flush()


def _work() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then ends this process
    task = pickle.load(sys.stdin.buffer)
    _end_with_parent(int(sys.argv[1]))
    # Otherwise each manager reserves 1 GB for a thread that a search on one core does not use.
    os.environ["OXIDD_STACK_SIZE"] = str(16 * 1024 * 1024)
    try:
        from eventgame.story.prover.bdd.symbolic import SymbolicSearch

        for result in task(SymbolicSearch(_limit_memory())):
            _send(result)
        _send(End())
    except MemoryError:  # which oxidd's own error is, too
        _send(End(OUT_OF_MEMORY))
    except Exception as error:
        _send(End(own_fault(error)))


if __name__ == "__main__":
    _work()
