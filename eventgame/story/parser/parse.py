"""A typed line to a command. Any text gives one, and none names a thing that is out of reach.

A line may hold several clauses. Each is parsed in the state that those before it will leave, so that "open the box
and take the key" can name a key that is not in reach yet.
"""

import functools
from collections.abc import Sequence

from eventgame.story.narration.scene import scene
from eventgame.story.narration.words import is_translated
from eventgame.story.parser.canonical import read_canonical_in_translation
from eventgame.story.parser.nouns import Surroundings, singles
from eventgame.story.parser.questions import left_open
from eventgame.story.parser.sentence import Sentence, gives_a_code, leads, verbs
from eventgame.story.parser.typed import Typed
from eventgame.story.rules.commands import (
    MAX_IN_A_LINE,
    Command,
    EnterCode,
    Help,
    Several,
    Single,
    Trouble,
    Unclear,
    Which,
)
from eventgame.story.rules.decide import play_in_order
from eventgame.story.rules.model import Story
from eventgame.story.rules.state import State

# No clause needs more, and the search for where one name ends and the next begins grows with the square.
MAX_WORDS = 40
_UNKNOWN_WORDS = (Trouble.NONSENSE, Trouble.MISSPELT, Trouble.EXTRA_WORDS, Trouble.QUESTION)


def parse(story: Story, state: State, text: str, recent: Sequence[Command]) -> Command:
    last = singles(recent[-1:])
    asked = left_open(story, last[-1]) if last else None
    if asked is None and (command := _parse_alone(story, scene(story, state), text)) is not None:
        return command
    return _parse(Surroundings(story, state, recent), text, asked)


# Players of one story type much the same things in much the same scenes.
@functools.lru_cache(maxsize=4096)
def _parse_alone(story: Story, state: State, text: str) -> Command | None:
    """None if the meaning depends on the player's earlier commands."""
    around = Surroundings(story, state, ())
    command = _parse(around, text, None)
    return None if around.has_looked_back else command


def _parse(around: Surroundings, text: str, asked: Which | None) -> Command:
    line = Typed.of(text, around.lexicon)
    if not line.words and asked is None:
        return Help() if "?" in text else Unclear()
    if len(line.words) > MAX_WORDS:
        return Unclear()
    command, rest = _first_command(around, line, asked)
    return command if rest is None and not isinstance(command, Several) else _several(around, command, rest)


def _several(around: Surroundings, command: Command, rest: Typed | None) -> Command:
    story, start, commands = around.story, around.state, list[Single]()
    earlier = [*around.look_back()][::-1]
    while True:
        # With a word unknown, nothing is done. But a guess stands, or the reply would tell that it was right.
        has_guessed = any(isinstance(each, EnterCode) for each in commands)
        if isinstance(command, Unclear) and command.trouble in _UNKNOWN_WORDS and not has_guessed:
            return command
        # "Go down to the cellar, and take the key", said in the cellar, is half done already.
        if rest is None or command != Unclear(Trouble.ALREADY_THERE, "go"):
            commands += singles([command])
        state = start
        for _, _, outcome in play_in_order(story, start, commands):
            state = outcome.after
        is_stopped = bool(commands) and (outcome.failed or state.ending is not None or len(commands) >= MAX_IN_A_LINE)
        if rest is None or is_stopped:
            is_single = len(commands) == 1 and rest is None
            return commands[0] if is_single else Several(tuple(commands[:MAX_IN_A_LINE]), rest.raw if rest else "")
        around = Surroundings(story, state, [*earlier, *commands])
        command, rest = _first_command(around, rest, None)


def _first_command(around: Surroundings, line: Typed, asked: Which | None) -> tuple[Command, Typed | None]:
    """The command of the line's first clause, and the rest of the line."""
    if is_translated(around.story):  # whose grammar does not know the canonical form, or the ", then" between two
        end = next((n for n in range(1, len(line.words) - 1) if line.words[n] == "then" and line.mark_before(n)), None)
        text = line.part(0, end).raw.removesuffix(",")
        if (command := read_canonical_in_translation(around.story, around.state, text)) is not None:
            return command, None if end is None else line.part(end + 1)
    clause, rest = _first_clause(around, line, asked)
    return Sentence(around, clause, asked).command(), rest


def _first_clause(around: Surroundings, line: Typed, asked: Which | None) -> tuple[Typed, Typed | None]:
    """The line up to the first separator that a command follows, and the rest. A code may hold a separator itself."""
    cuts = [cut for end in range(1, len(line.words)) if (cut := _cut_at(around, line, end)) is not None]
    if not cuts:
        return line, None
    for end, start in [(len(line.words), None), *reversed(cuts[1:])]:
        sentence = Sentence(around, line.part(0, end), asked)
        if sentence.gives_steps() or sentence.known_code() is not None:
            return line.part(0, end), None if start is None else line.part(start)
    return line.part(0, cuts[0][0]), line.part(cuts[0][1])


def _cut_at(around: Surroundings, line: Typed, end: int) -> tuple[int, int] | None:
    """Where a clause that ends here is followed by another, if it is."""
    words = line.words
    then, mark = around.grammar.phrase_lengths(words, end, "then"), line.mark_before(end)
    start = end + next(iter(then or around.grammar.phrase_lengths(words, end, "and")), 0)
    if (start == end and not mark) or start == len(words) or not _is_a_command(around, words[:end], is_first=True):
        return None
    is_firm = bool(then) or mark == "."
    if not is_firm:  # "and" and commas also join the entries of a list, and the parts of a code
        stops = (
            n
            for n in range(start + 1, len(words))
            if line.mark_before(n) or around.grammar.phrase_lengths(words, n, "and", "then")
        )
        entry = words[start : next(stops, None)]
        if around.things(entry) or (gives_a_code(around, words) and entry[0] in around.grammar.directions):
            return None
    follows_a_number = words[start].isdigit() and is_firm and not any(word.isdigit() for word in words[:end])
    return (end, start) if follows_a_number or _is_a_command(around, words[start:], is_first=False) else None


def _is_a_command(around: Surroundings, words: tuple[str, ...], *, is_first: bool) -> bool:
    """Whether the words begin as a command does. "In the kitchen" and "please" do not."""
    for lead in leads(around, words):
        first = words[lead]
        is_a_place = (first,) in around.grammar.words["in_room"] and len(words) > lead + 1
        if (
            verbs(around, words[lead:])
            or (first in around.grammar.directions and not is_a_place)
            or first in around.exits
        ):
            return True
        if is_a_place and any(verbs(around, words[n:]) for n in range(lead + 2, len(words))):
            return True
        if is_first and first.isdigit():
            return True
        if (
            not is_first and (first,) in around.grammar.words["towards"] and words[lead + 1 :]
        ):  # "go up and then into the kitchen"
            return around.is_a_room(words[lead + 1 :])
    return False
