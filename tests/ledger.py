"""The promise as a check: what was acknowledged is never lost or applied twice, and everyone sees one order."""

from eventgame.engine import catalog, messages
from eventgame.events import Played
from eventgame.formats.logfile import LogReader
from eventgame.reducer import Replay


class Ledger:
    """All that one client sent and was told. Add each command to `commands`, and pass each message to `hear`."""

    def __init__(self):
        self.commands = []  # less those that got an error, so that the nth has the id n
        self.heard = []
        self.match = self.player = self.token = self.seq = None
        self.last_id = 0

    def hear(self, message):
        self.heard.append(message)
        if message["type"] == "welcome":
            if self.match is None:
                self.match, self.player, self.token, self.seq = map(message.get, ("match", "player", "token", "seq"))
            assert message["seq"] >= self.seq, f"record {self.seq} was heard, but the log ends at {message['seq']}"
            assert message["last_id"] >= self.last_id, f"command {self.last_id} was acknowledged, and then lost"
            self.last_id = message["last_id"]
        elif message["type"] == "events":
            assert message["seq"] == self.seq + 1, f"record {message['seq']} came after {self.seq}"
            self.seq += 1
            if message.get("player", 0) == self.player:
                self.last_id = max(self.last_id, message["id"])
        elif message["type"] == "error":
            assert message["id"] > self.last_id, f"command {message['id']} was both recorded and refused"
            del self.commands[message["id"] - 1]


def audit(log, ledgers):
    """Check a log's bytes against its clients, whose every command has been answered. Returns the records."""
    reader = LogReader.of(log)
    replay, records = Replay(reader.header, catalog.load_rules), []
    told = {}
    for ledger in ledgers:
        for message in ledger.heard:
            if "seq" in message:
                told.setdefault(message["seq"], []).append((ledger.player, message))
    for record in reader:
        records.append(record)
        verified = replay.apply(record)
        for viewer, message in told.pop(record.seq, ()):
            _check_message(replay, verified, viewer, message)
    assert not told, f"records {sorted(told)} were heard, but the log ends at {replay.seq}"
    for ledger in ledgers:
        if ledger.player is not None:
            _check_commands(ledger, [r for r in records if isinstance(r, Played) and r.player == ledger.player])
    return records


def _check_message(replay, verified, viewer, message):
    if message["type"] == "welcome":
        expected = {"view": replay.view(viewer), "last_id": replay.players[viewer].last_id if viewer else 0}
        message = {key: message[key] for key in expected}
    else:
        expected = messages.events(replay, verified, viewer, with_view="view" in message)
    assert message == expected, f"at record {replay.seq} a client was told {message}, but the log gives {expected}"


def _check_commands(ledger, records):
    sent, played = len(ledger.commands), len(records)
    assert sent == played, f"player {ledger.player} sent {sent} commands, and the log holds {played}"
    for command, record in zip(ledger.commands, records, strict=True):
        if isinstance(command, str):
            same = record.typed == command
        else:  # the record may have more fields, which the server settled, and lacks those that it ignored
            shared = (command.keys() & record.command.keys()) - {"folded"}
            same = record.typed is None and all(command[key] == record.command[key] for key in shared)
        assert same, f"command {record.id} of player {ledger.player} was {command!r}, but the log holds {record}"
