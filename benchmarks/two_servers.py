"""How long a player waits to hear a teammate who is on another server: python -m benchmarks.two_servers

Starts a PostgreSQL and two servers of its own, on loopback.
"""

import contextlib
import random
import statistics
import time

import click
import trio

from eventgame.client import Session, dialer
from tests.database import Postgres
from tests.processes import ServerProcess

TARGET_MS = 250


async def _hear(session, seq):
    while session.seq < seq:
        await session.receive()
    return time.perf_counter()


async def _pair(ports, number, commands, everyone_in, answers, delays):
    """Two players of one match take turns, at a person's pace. Both times run from the sending of a command."""
    dice = random.Random(number)
    one, other = (Session(dialer(port=port)) for port in ports)
    async with contextlib.aclosing(one), contextlib.aclosing(other):
        await trio.sleep(dice.uniform(0, everyone_in - trio.current_time()) / 2)
        welcome = await one.start("upstairs")
        await other.join(welcome["invites"]["play"])
        await _hear(one, other.seq)
        await trio.sleep_until(everyone_in)
        for _ in range(commands):
            await trio.sleep(dice.uniform(0, 2))
            seq, began = one.seq + 1, time.perf_counter()
            await one.send("look")
            answers.append(await _hear(one, seq) - began)
            delays.append(await _hear(other, seq) - began)
            one, other = other, one


async def _measure(ports, matches, commands):
    answers, delays, everyone_in = [], [], trio.current_time() + 1 + matches / 25
    async with trio.open_nursery() as nursery:
        for number in range(matches):
            nursery.start_soon(_pair, ports, number, commands, everyone_in, answers, delays)
    return answers, delays


def _summary(seconds):
    cuts = statistics.quantiles(seconds, n=100, method="inclusive")
    return (
        f"median {cuts[49] * 1000:.0f} ms, 99th percentile {cuts[98] * 1000:.0f} ms, worst {max(seconds) * 1000:.0f} ms"
    )


@click.command(help=__doc__)
@click.option("--matches", default=100, show_default=True, help="Each has a player on either server.")
@click.option("--commands", default=20, show_default=True, help="In each match, about one a second.")
def main(matches, commands):
    flags = ("--unchecked", "--no-web", "--rate", 0)
    with Postgres() as postgres:
        url = postgres.new_database()
        with ServerProcess(url, *flags) as one, ServerProcess(url, *flags) as other:
            answers, delays = trio.run(_measure, (one.port, other.port), matches, commands)
    late = sum(delay * 1000 > TARGET_MS for delay in delays)
    click.echo(f"{len(delays):,} commands in {matches:,} matches")
    click.echo(f"the player's own answer: {_summary(answers)}")
    click.echo(f"on the other server:     {_summary(delays)}; {late} past {TARGET_MS} ms")


if __name__ == "__main__":
    main()
