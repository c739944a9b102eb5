"""Runs one task on the symbolic search, in the child process that `runner` starts for it."""

import os
from collections.abc import Iterator

from eventgame.story.prover.runner import OUT_OF_MEMORY, End, T, Task, own_fault
from eventgame.system import compat

# A node costs up to 32 bytes with its share of the tables, so a search stays under about 500 MB.
_MAX_NODES = 12_000_000
# This bounds the rest, such as the list of commands in a story of thousands of things.
_MAX_ADDRESS_BYTES = 2 * 1024**3
# Under a limit on address space: what Python and the threads need, and a node with room for the tables to grow.
_FIXED_BYTES = 300 * 1024 * 1024
_BYTES_PER_NODE = 64
_MIN_NODES = 500_000


def search(task: Task[T], parent: int) -> Iterator[T | End]:
    """What the task yields, and then an `End`."""
    compat.end_with_parent(parent)
    # Otherwise each manager reserves 1 GB for a thread that a search on one core does not use.
    os.environ["OXIDD_STACK_SIZE"] = str(16 * 1024 * 1024)
    try:
        from eventgame.story.prover.bdd.symbolic import SymbolicSearch

        nodes = (compat.limit_memory(_MAX_ADDRESS_BYTES) - _FIXED_BYTES) // _BYTES_PER_NODE
        yield from task(SymbolicSearch(max(_MIN_NODES, min(_MAX_NODES, nodes))))
        yield End()
    except MemoryError:  # which oxidd's own error is, too
        yield End(OUT_OF_MEMORY)
    except Exception as error:
        yield End(own_fault(error))
