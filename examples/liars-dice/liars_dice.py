"""Liar's dice for two. Each player sees only their own dice, and bids on what both cups hold."""

import hashlib
import re
from collections.abc import Sequence

import attrs

from eventgame import About, BadOptions, Bundled, Context, Data, Game, Shown, Turn, Vocabulary

HELP = """Bid on both cups together: "3 5" claims at least three fives. Ones are wild, and cannot be bid. Raise the \
count, or keep it and raise the face, or call "liar". Whoever is wrong loses a die, and the last to hold one wins."""


@attrs.frozen
class Bid:  # a command, and the event when it is allowed
    count: int
    face: int


@attrs.frozen
class Ask:  # a command: "liar", or "help"
    what: str


@attrs.frozen
class Told:  # an event that changes nothing: the key of one of the REPLIES
    reason: str


@attrs.frozen
class Lifted:  # the event of a call
    found: int
    loser: int


REPLIES = {"help": HELP, "wait": "It is not your turn.", "low": f"That is no raise. {HELP}", "early": "Bid first."}
Command = Bid | Ask
Event = Bid | Told | Lifted


@attrs.frozen
class Table:
    seed: bytes
    dice: tuple[int, ...]  # how many each player has left
    turn: int | None = 1  # none once the game is over
    bid: Bid | None = None

    def cup(self, player: int) -> list[int]:
        """Chance comes from the match's secret seed, so a replay rolls the same. Each round has fewer dice."""
        roll = int.from_bytes(hashlib.sha256(self.seed + bytes([player, *self.dice])).digest())
        return sorted(roll // 6**die % 6 + 1 for die in range(self.dice[player - 1]))


class LiarsDice(Game[int, Table, Command, Event]):  # an edition is just the number of dice in a cup
    kind = "liars_dice"
    max_players = 2
    commands = Vocabulary[Command]({"bid": Bid, "ask": Ask})
    events = Vocabulary[Event]({"bid": Bid, "told": Told, "lifted": Lifted})

    def bundled(self) -> Sequence[Bundled]:
        return [Bundled("dice", "Liar's Dice")]

    def generate(self, game: str, options: Data, seed: bytes, at: int) -> int:
        if type(dice := options.get("dice", 4)) is not int or not 1 <= dice <= 9 or options.keys() - {"dice"}:
            raise BadOptions('The only option is "dice", a number from 1 to 9.')
        return dice

    def about(self, edition: int) -> About:
        return About("dice", "Liar's Dice")

    def dump(self, edition: int) -> Data:
        return {"dice": edition}

    def load(self, content: Data, rules_version: int) -> int:
        return int(content["dice"])

    def start(self, edition: int, seed: bytes) -> Table:
        return Table(seed, (edition, edition))

    def parse(self, edition: int, state: Table, player: int, text: str, recent: Sequence[Command]) -> Command:
        if bid := re.fullmatch(r"\D*(\d{1,2})\D+(\d)\D*", text):
            return Bid(int(bid[1]), int(bid[2]))
        return Ask("liar" if "liar" in text.lower() else "help")

    def decide(self, edition: int, state: Table, context: Context, command: Command) -> tuple[Event, ...]:
        last = state.bid or Bid(0, 6)
        match command:
            case Ask(what) if what != "liar":
                return (Told("help"),)
            case _ if context.player is None or context.player != state.turn:
                return (Told("wait"),)
            case Bid(count, face) if 2 <= face <= 6 and (count, face) > (last.count, last.face):
                return (command,)
            case Bid():
                return (Told("low"),)
            case _ if state.bid is None:
                return (Told("early"),)
        found = sum(die in (1, last.face) for die in state.cup(1) + state.cup(2))
        return (Lifted(found, loser=context.player if found >= last.count else 3 - context.player),)

    def evolve(self, edition: int, state: Table, event: Event) -> Table:
        match event:
            case Bid():
                return attrs.evolve(state, bid=event, turn=2 if state.turn == 1 else 1)
            case Lifted(_, loser):
                dice = tuple(left - (player == loser) for player, left in enumerate(state.dice, 1))
                return Table(state.seed, dice, turn=loser if all(dice) else None)
            case Told():
                return state

    def finished(self, edition: int, state: Table) -> bool:
        return state.turn is None

    # Only these last three reach a client, so the secret is kept here: a viewer gets their own cup and no other.

    def view(self, edition: int, state: Table, viewer: int | None) -> Data:
        view = {"dice": list(state.dice), "turn": state.turn, "bid": state.bid and attrs.asdict(state.bid)}
        if state.turn is None:
            won = {"win": state.dice[viewer - 1] > 0} if viewer else {}
            return view | {"cup": [], "ending": won | {"text": f"Player {1 if state.dice[0] else 2} wins."}}
        return view | {"cup": state.cup(viewer) if viewer else [], "ending": None}

    def show(self, edition: int, turn: Turn[Table, Command, Event], viewer: int | None) -> Shown:
        events, table = [self.events.dump(event) for event in turn.events], self.greet(edition, turn.after, viewer)
        match turn.events[0]:
            case Bid(count, face):
                return Shown(events, table, f"bid {count} {face}")
            case Lifted(found, loser):
                cups = f"The cups come up: {turn.before.cup(1)} and {turn.before.cup(2)}. That makes {found}."
                return Shown(events, f"{cups} Player {loser} loses a die.\n{table}", "liar!")
            case Told(reason):
                return Shown(events, f"{REPLIES[reason]}\n{table}" if viewer == turn.player else "")

    def greet(self, edition: int, state: Table, viewer: int | None, first: bool = False) -> str:
        view = self.view(edition, state, viewer)
        if view["ending"]:
            return "You win!" if view["ending"].get("win") else str(view["ending"]["text"])
        cup = f"You are player {viewer}, and hold {view['cup']}. " if view["cup"] else ""
        bid = f"The bid is {state.bid.count} × {state.bid.face}" if state.bid else "No bid yet"
        turn = "Your turn." if viewer == state.turn else f"Player {state.turn} is thinking."
        return f"{HELP}\n" * first + f"{cup}{bid}, on {sum(state.dice)} dice. {turn}"
