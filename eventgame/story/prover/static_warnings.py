"""The warnings that can be told from a story's text, with no search."""

import json
import re
from collections import Counter
from collections.abc import Iterator

import attrs

from eventgame import languages
from eventgame.data.validator import quoted
from eventgame.story.narration.offered_verbs import named_verbs
from eventgame.story.prover.explain import finding
from eventgame.story.prover.report import Finding
from eventgame.story.prover.static_analysis import KnowledgeDetector
from eventgame.story.rules.all_actions import known_codes
from eventgame.story.rules.answers import is_given_in, lost_mark, shaped_form
from eventgame.story.rules.codes import Code, fold, fold_with_marks
from eventgame.story.rules.commands import EnterCode
from eventgame.story.rules.locks import Sort
from eventgame.story.rules.media import File
from eventgame.story.rules.model import Story, Thing, parts_of
from eventgame.story.rules.secrets import SecretPart, with_secrets
from eventgame.story.rules.sequences import read_steps
from eventgame.story.rules.state import State
from eventgame.story.rules.texts import Text

# Enough that what is true of only one draw, such as a hint that names one of the pets, does not pass by luck.
_DRAWS = 16
# Prose is searched with no regard to marks, so those that count in a code are spelt out in both.
_MARKS_AS_WORDS = str.maketrans({"#": " hashmark ", "♯": " hashmark ", "*": " starmark "})

_SVG = "http://www.w3.org/2000/svg"


def static_warnings(story: Story) -> list[Finding]:
    checks = (_veiled_locks, _hints_that_lack_codes, _lossy_codes, _no_clues, _unshown_secrets, _untappable)
    return [warning for check in (*checks, _untranslated, _blank_pictures) for warning in check(story)]


def locks_without_clues(story: Story) -> list[Thing]:
    return [thing for thing in story.things.values() if thing.lock and thing.lock.codes and not thing.lock.clues]


def _no_clues(story: Story) -> Iterator[Finding]:
    for thing in locks_without_clues(story) if story.format > 1 else ():
        message = "this code has no `clues`, so the proof takes it for known from the start."
        advice = (
            'Say what a player must have met to work it out, as in clues = "seen(note)". For a riddle, write "true".'
        )
        yield finding(story, "no-clues", thing.id, (*thing.where, "lock"), message, advice)


def _unshown_secrets(story: Story) -> Iterator[Finding]:
    outside_hints = attrs.evolve(story, hints={})
    shown = [
        *parts_of(tuple(parts_of(outside_hints, Text)), SecretPart),
        *parts_of(tuple(parts_of(story, File)), SecretPart),
    ]
    for thing in story.things.values():
        for part in (
            part for code in (thing.lock.secret_codes if thing.lock else ()) for part in code.text.secret_parts
        ):
            showing = [each for each in shown if each.secret is part.secret]
            digits = [place + 1 for place in part.digits if not any(place in each.digits for each in showing)]
            if digits or not showing:
                name = f"{part.secret.id}.{digits[0]}" if showing else part.name
                message = f"this code rests on {{{name}}}, which no text outside the hints shows."
                advice = "Put it in the text, the document or the picture of a clue."
                yield finding(story, "unshown-secret", thing.id, (*thing.where, "lock"), message, advice)
                break


def _untranslated(story: Story) -> Iterator[Finding]:
    language = story.language
    if not language.own_files or languages.base_code(language) in languages.bundled_codes():
        return
    from eventgame.story.file.messages import missing_messages, missing_words

    for kind, what, missing in (
        ("missing-message", "sentences", missing_messages(language)),
        ("missing-words", "lists of words", missing_words(language)),
    ):
        if missing:
            named = ", ".join(missing[:8]) + (f" and {len(missing) - 8} more" if len(missing) > 8 else "")
            message = f"English is used for the {what} that this language lacks: {named}."
            advice = f'Add them in languages/{language.code}/. "eventgame language en" writes the English ones out.'
            yield finding(story, kind, language.code, ("language",), message, advice)


def _blank_pictures(story: Story) -> Iterator[Finding]:
    for path, name in story.images.items():
        if story.assets.get(name) == b"":
            message, advice = f"{quoted(path)} is an empty file.", "Save it or copy it again."
        elif name.endswith(".svg") and story.assets.get(name) and _lacks_namespace(story.assets[name]):
            message = f'{quoted(path)} has no xmlns="{_SVG}" in its <svg> tag, so no browser will show it.'
            advice = "Add that to the tag."
        else:
            continue
        line = story.source.text.count("\n", 0, max(0, story.source.text.find(path))) + 1
        yield attrs.evolve(finding(story, "blank-picture", path, (), message, advice), line=line)


def _lacks_namespace(content: bytes) -> bool:
    """Only its first tag is read, and no entity is expanded."""
    text = re.sub(r"(?s)<!--.*?(?:-->|\Z)", "", content.decode(json.detect_encoding(content), errors="replace"))
    root = re.search(r"<svg\s[^<>]*|<svg>", text)
    return root is not None and re.search(r"\sxmlns\s*=", root[0]) is None


def _untappable(story: Story) -> Iterator[Finding]:
    for thing in story.things.values():
        if thing.verbs is not None and (left_out := [v for v in named_verbs(story, thing) if v not in thing.verbs]):
            message = f'a rule names this with "{left_out[0]}", which is not in its `verbs`, so it can only be typed.'
            yield finding(story, "untappable", thing.id, (*thing.where, "verbs"), message, "Add the verb to the list.")


def _lossy_codes(story: Story) -> Iterator[Finding]:
    for thing in story.things.values():
        if thing.exact or (thing.lock is not None and thing.lock.sort in (Sort.NUMBER, Sort.SEQUENCE)):
            continue
        codes = known_codes(story, thing)
        decoys = [decoy for decoy, _ in thing.lock.replies] if thing.lock else []
        for written, code in (*_with_drawn_codes(story, thing), *zip(codes, codes, strict=True)):
            if code not in decoys and not code.is_stand_in and (mark := lost_mark(code)) is not None:
                message = f"{mark} in {quoted(code.text)} does not count, so {quoted(code.folded)} is taken for it too."
                where = (*thing.lock.where, "code") if thing.lock else thing.where
                better = (
                    "format = 2, in which it counts"
                    if mark.endswith('"')
                    else f"number = {quoted(written.text)} in place of the code"
                )
                better += " (with format = 2)" if story.format == 1 and not mark.endswith('"') else ""
                advice = f"If the mark matters, write {better}, or set exact = true on the lock."
                yield finding(story, "lossy-code", thing.id, where, message, advice)
                break


def _with_drawn_codes(story: Story, thing: Thing) -> Iterator[tuple[Code, Code]]:
    """Each code of a thing's lock as it is written, and as some matches draw it."""
    if thing.lock is not None:
        for state in _draws(story, thing):
            yield from zip(thing.lock.codes, thing.lock.drawn_codes(state), strict=True)


def _veiled_locks(story: Story) -> Iterator[Finding]:
    knowledge = KnowledgeDetector(story)
    for thing in story.things.values():
        if thing.lock and (known := knowledge.behind(thing.visible, for_code=bool(thing.lock.codes))):
            message = f"this lock is visible only by what the player knows: {known}."
            advice = "A player who has the answer some other way cannot try it. Be sure that is what you want."
            yield finding(story, "veiled-lock", thing.id, thing.visible.where, message, advice)


def _hints_that_lack_codes(story: Story) -> Iterator[Finding]:
    for hint in story.hints.values():
        for command in hint.promise:
            if not isinstance(command, EnterCode):
                continue
            thing = story.things[command.thing]
            last = hint.stages[-1]
            texts = (
                [last.joined(words for _, words in last.variants)] if last.separator else [w for _, w in last.variants]
            )
            shown = ((last.filled(text, state), state) for state in _draws(story, thing) for text in texts)
            if not all(_gives_code(text, thing, command.tried, state) for text, state in shown):
                message = f'the last stage does not give the code "{command.code}", which the hint promises.'
                where = (*hint.where, "stages", len(hint.stages) - 1)
                yield finding(story, "hint-lacks-code", hint.id, where, message, "Spell the code out there.")
                break


def _draws(story: Story, thing: Thing) -> Iterator[State]:
    """The start of a few matches, or of one if the thing's code is the same in all."""
    for number in range(_DRAWS if thing.lock and thing.lock.secret_codes else 1):
        yield with_secrets(story.start, story.secrets.values(), bytes([number]))


def _gives_code(text: str, thing: Thing, promised: Code, state: State) -> bool:
    lock = thing.lock
    if lock is None or not lock.accepts(promised):
        return promised.is_stand_in or _is_spelt_in(text, promised, thing)
    if lock.sort is Sort.NUMBER:
        numbers = re.findall(r"[-−]?[$€£]?\.?\d(?:[\d.,]| (?=\d{3}))*(?<=\d)", text)
        forms = (Code(each, shaped_form(each, lock, state) or "") for each in numbers)
        return any(lock.accepts(lock.as_written(code, state)) for code in forms)
    if lock.sort is Sort.SEQUENCE:  # its steps may have other words between them
        wanted, given = [fold_with_marks(step.shown(state)) for step in lock.steps], read_steps(text, lock, state)
        rest = iter(given)
        return Counter(wanted) <= Counter(given) if lock.any_order else all(step in rest for step in wanted)
    return any(_is_spelt_in(text, code, thing) for code in lock.drawn_codes(state))


def _is_spelt_in(text: str, code: Code, thing: Thing) -> bool:
    words = code.text
    if not thing.exact and {"#", "*"}.intersection(code.folded):
        text, words = text.translate(_MARKS_AS_WORDS), words.translate(_MARKS_AS_WORDS)
    return is_given_in(text, Code(words, fold(words)), thing.exact)
