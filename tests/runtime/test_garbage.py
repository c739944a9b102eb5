from types import SimpleNamespace

import trio

from eventgame.runtime import garbage


async def test_a_full_collection_waits_until_memory_has_grown(monkeypatch, autojump_clock):
    full_at = []

    def collect(generation=2):
        if generation == 2:
            full_at.append(trio.current_time())

    def blocks():
        return 1000 if trio.current_time() < 1500 else 1300

    monkeypatch.setattr(
        garbage, "gc", SimpleNamespace(freeze=lambda: None, set_threshold=lambda _: None, collect=collect)
    )
    monkeypatch.setattr(garbage, "sys", SimpleNamespace(getallocatedblocks=blocks))
    with trio.move_on_after(3100):
        await garbage.collect_garbage()
    assert full_at == [1800]
