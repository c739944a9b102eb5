"""Liar's dice for two. Each player sees only their own dice, and bids on what both cups hold."""

import functools
import hashlib
import re
from collections.abc import Sequence

import attrs

from eventgame import About, BadOptions, Bundled, Context, Data, Due, Game, Shown, Turn, Vocabulary

HELP = """Bid on both cups together: "3 5" claims at least three fives. Ones are wild, and cannot be bid. Raise the \
count, or keep it and raise the face, or call "liar". Whoever is wrong loses a die, and the last to hold one wins."""


@attrs.frozen
class Setup:  # an edition
    dice: int  # in each cup
    seconds: int = 0  # for each turn; 0 is no limit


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


@attrs.frozen
class Tick:  # the server's command: start the first turn's clock, or end a turn that has run out
    pass


@attrs.frozen
class ClockSet:  # the event that gives a turn its deadline
    until: int


@attrs.frozen
class TimedOut:
    loser: int


REPLIES = {"help": HELP, "wait": "It is not your turn.", "low": f"That is no raise. {HELP}", "early": "Bid first."}
Command = Bid | Ask | Tick
Event = Bid | Told | Lifted | ClockSet | TimedOut


@attrs.frozen
class Table:
    seed: bytes
    dice: tuple[int, ...]  # how many each player has left
    turn: int | None = 1  # none once the game is over
    bid: Bid | None = None
    players: int = 0
    deadline: int | None = None  # of this turn, in milliseconds since 1970

    def cup(self, player: int) -> list[int]:
        """Chance comes from the match's secret seed, so a replay rolls the same. Each round has fewer dice."""
        roll = int.from_bytes(hashlib.sha256(self.seed + bytes([player, *self.dice])).digest())
        return sorted(roll // 6**die % 6 + 1 for die in range(self.dice[player - 1]))


class LiarsDice(Game[Setup, Table, Command, Event]):
    kind = "liars_dice"
    max_players = 2
    commands = Vocabulary[Command]({"bid": Bid, "ask": Ask, "tick": Tick})
    events = Vocabulary[Event]({"bid": Bid, "told": Told, "lifted": Lifted, "clock": ClockSet, "timed_out": TimedOut})

    def bundled(self) -> Sequence[Bundled]:
        return [Bundled("dice", "Liar's Dice")]

    def generate(self, game: str, options: Data, seed: bytes, at: int) -> Setup:
        dice, seconds = options.get("dice", 4), options.get("seconds", 0)
        are_numbers = type(dice) is int and type(seconds) is int
        if not (are_numbers and 1 <= dice <= 9 and 0 <= seconds <= 86400) or options.keys() - {"dice", "seconds"}:
            raise BadOptions('The options are "dice", from 1 to 9, and "seconds" for each turn, up to 86400.')
        return Setup(dice, seconds)

    def about(self, edition: Setup) -> About:
        return About("dice", "Liar's Dice")

    def dump(self, edition: Setup) -> Data:
        return attrs.asdict(edition)

    def load(self, content: Data, rules_version: int) -> Setup:
        return Setup(**content)  # a save with no "seconds" has no clock, so its commands give the events that they did

    def start(self, edition: Setup, seed: bytes) -> Table:
        return Table(seed, (edition.dice, edition.dice))

    def join(self, edition: Setup, state: Table, player: int) -> Table:
        return attrs.evolve(state, players=player)

    def parse(self, edition: Setup, state: Table, player: int, text: str, recent: Sequence[Command]) -> Command:
        if bid := re.fullmatch(r"\D*(\d{1,2})\D+(\d)\D*", text):
            return Bid(int(bid[1]), int(bid[2]))
        return Ask("liar" if "liar" in text.lower() else "help")

    def decide(self, edition: Setup, state: Table, context: Context, command: Command) -> tuple[Event, ...]:
        events = self._play(state, context, command)
        after = functools.reduce(functools.partial(self.evolve, edition), events, state)
        if edition.seconds and after.players == 2 and after.turn and after.deadline is None:
            return (*events, ClockSet(context.at + 1000 * edition.seconds))
        return events

    def _play(self, state: Table, context: Context, command: Command) -> tuple[Event, ...]:
        last = state.bid or Bid(0, 6)
        match command:
            case Tick() if context.player is None:
                return (TimedOut(state.turn),) if state.deadline and state.turn else ()
            case Tick():  # a client can send any command, but only the server may call time
                return (Told("help"),)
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

    def evolve(self, edition: Setup, state: Table, event: Event) -> Table:
        match event:
            case Bid():
                return attrs.evolve(state, bid=event, turn=2 if state.turn == 1 else 1, deadline=None)
            case Lifted(_, loser) | TimedOut(loser):
                dice = tuple(left - (player == loser) for player, left in enumerate(state.dice, 1))
                return Table(state.seed, dice, turn=loser if all(dice) else None, players=state.players)
            case ClockSet(until):
                return attrs.evolve(state, deadline=until)
            case Told():
                return state

    def due(self, edition: Setup, state: Table) -> Due[Command] | None:
        """A time in the past means at once: that starts the clock when the second player has joined."""
        return Due(state.deadline or 0, Tick()) if edition.seconds and state.players == 2 else None

    def finished(self, edition: Setup, state: Table) -> bool:
        return state.turn is None

    # Only these last three reach a client, so the secret is kept here: a viewer gets their own cup and no other.

    def view(self, edition: Setup, state: Table, viewer: int | None) -> Data:
        view = {"dice": list(state.dice), "turn": state.turn, "bid": state.bid and attrs.asdict(state.bid)}
        view |= {"players": state.players, "seconds": edition.seconds, "deadline": state.deadline}
        if state.turn is None:
            won = {"win": state.dice[viewer - 1] > 0} if viewer else {}
            return view | {"cup": [], "ending": won | {"text": f"Player {1 if state.dice[0] else 2} wins."}}
        return view | {"cup": state.cup(viewer) if viewer else [], "ending": None}

    def show(self, edition: Setup, turn: Turn[Table, Command, Event], viewer: int | None) -> Shown:
        events, table = [self.events.dump(event) for event in turn.events], self.greet(edition, turn.after, viewer)
        match turn.events[0]:
            case Bid(count, face):
                return Shown(events, table, f"bid {count} {face}")
            case Lifted(found, loser):
                cups = f"The cups come up: {turn.before.cup(1)} and {turn.before.cup(2)}. That makes {found}."
                return Shown(events, f"{cups} Player {loser} loses a die.\n{table}", "liar!")
            case TimedOut(loser):
                return Shown(events, f"Player {loser} ran out of time, and loses a die.\n{table}")
            case ClockSet():
                return Shown(events, f"The clock starts: {edition.seconds} seconds a turn.")
            case Told(reason):
                return Shown(events, f"{REPLIES[reason]}\n{table}" if viewer == turn.player else "")

    def greet(self, edition: Setup, state: Table, viewer: int | None, first: bool = False) -> str:
        view = self.view(edition, state, viewer)
        if view["ending"]:
            return "You win!" if view["ending"].get("win") else str(view["ending"]["text"])
        cup = f"You are player {viewer}, and hold {view['cup']}. " if view["cup"] else ""
        bid = f"The bid is {state.bid.count} × {state.bid.face}" if state.bid else "No bid yet"
        turn = "Your turn." if viewer == state.turn else f"Player {state.turn} is thinking."
        return f"{HELP}\n" * first + f"{cup}{bid}, on {sum(state.dice)} dice. {turn}"
