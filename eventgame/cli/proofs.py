"""The proofs that `serve` has already done, so that a restart need not wait for them again.

Each is an empty file, named by a digest of the edition and of the code that proved it. Only a whole proof is kept.
"""

import contextlib
import hashlib
import inspect
from pathlib import Path

import attrs
import msgpack

from eventgame.engine.catalog import Offer
from eventgame.kind import Outcome, Verdict
from eventgame.system.compat import state_folder


def vet_once(offer: Offer) -> Verdict:
    """The verdict on an offer that was read from a file."""
    record = state_folder() / "proofs" / _digest(offer)
    with contextlib.suppress(OSError):  # with no folder to keep them in, each start proves again
        if record.exists():
            return Verdict(Outcome.PROVED)
    verdict = offer.game.vet(offer.edition)
    if verdict.outcome is Outcome.PROVED:
        with contextlib.suppress(OSError):
            record.parent.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            record.parent.mkdir(exist_ok=True)
            record.touch()
    return verdict


def _digest(offer: Offer) -> str:
    assert offer.rules is not None
    digest = hashlib.sha256(msgpack.packb(attrs.astuple(offer.rules.saved, recurse=False)))
    module = Path(inspect.getfile(type(offer.game)))
    is_in_a_package = module.with_name("__init__.py").exists()
    for file in sorted(module.parent.rglob("*")) if is_in_a_package else [module]:
        if file.suffix in (".py", ".toml"):  # a test in a story is parsed by the words in a language's file
            digest.update(file.read_bytes())
    return digest.hexdigest()
