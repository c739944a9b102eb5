"""From a story file to a `Story`, or to every mistake in it; and to and from the form that a log saves."""

from collections.abc import Callable, Collection, Mapping

from eventgame.data.source import Malformed, Source
from eventgame.data.validator import quoted
from eventgame.data.vocabulary import BadData, Data
from eventgame.story.file import keys
from eventgame.story.file.keys import FORMAT
from eventgame.story.file.language import read_language
from eventgame.story.file.limits import MAX_REVISION
from eventgame.story.file.locks import read_code
from eventgame.story.file.media import Gallery
from eventgame.story.file.scope import Scope
from eventgame.story.file.syntax import parse_patterns, parse_promise
from eventgame.story.file.tables import StoryValidator, Table
from eventgame.story.file.templates import secrets_only
from eventgame.story.file.timing import read_timing
from eventgame.story.file.world import check_nesting, read_world
from eventgame.story.rules import codes
from eventgame.story.rules.commands import FREE_VERBS, built_in_verbs
from eventgame.story.rules.conditions import NEVER
from eventgame.story.rules.locks import Cooldown
from eventgame.story.rules.media import Picture
from eventgame.story.rules.model import AuthorTest, Ending, Hint, Rule, Story, Thing, Upgrade, Waiver, parts_of
from eventgame.story.rules.secrets import SecretPart


def read_story(source: Source) -> Story:
    """Raises `Malformed`."""
    return _read(source, None, {}, {}, None)


def dump_story(story: Story) -> Data:
    """The file's text, with all that was worked out from Unicode tables or from the files beside it."""
    saved = {"text": story.source.text, "codes": dict(story.folded), "images": dict(story.images)}
    more = {
        "forms": dict(story.forms),
        "language": [list(file) for file in story.language.own_files],
        "cooldown": (cooldown := story.contest_cooldown) and [cooldown.after, cooldown.seconds],
    }
    return saved | {key: value for key, value in more.items() if value}


def load_story(content: Data) -> Story:
    """The story that `dump_story` saved. Raises `BadData` or `Malformed`."""
    text, folded, images = content.get("text"), content.get("codes"), content.get("images")
    if not (isinstance(text, str) and isinstance(folded, dict) and isinstance(images, dict)):
        raise BadData("a saved story needs its text, codes and images")
    if not isinstance(forms := content.get("forms", {}), dict):
        raise BadData("a saved story's forms must be a map")
    if not all(isinstance(value, str) for value in (*folded.values(), *images.values(), *forms.values())):
        raise BadData("a saved story's codes, forms and images must be strings")
    files = content.get("language", [])
    if not (isinstance(files, list) and all(isinstance(f, list) and [*map(type, f)] == [str, str] for f in files)):
        raise BadData("a saved story's language must be a list of names and texts")
    cooldown = content.get("cooldown")
    if cooldown is not None and not (isinstance(cooldown, list) and [*map(type, cooldown)] == [int, int]):
        raise BadData("a saved story's cooldown must be two integers")

    def saved_fold(code: str) -> str:
        if code not in folded:
            raise BadData("a saved story lacks one of its folded codes")
        return str(folded[code])

    story = _read(Source("the saved story", text), saved_fold, images, forms, tuple(map(tuple, files)))
    return story if cooldown is None else story.with_cooldown(Cooldown(*cooldown))


def _read(
    source: Source,
    saved_fold: Callable[[str], str] | None,
    images: Mapping[str, str],
    forms: Mapping[str, str],
    language_files: tuple[tuple[str, str], ...] | None,
) -> Story:
    data = source.parse()
    version = data.get("format", FORMAT)
    if type(version) is int and version > FORMAT:
        message = f"this release reads formats up to {FORMAT}. Upgrade eventgame."
        raise Malformed([source.problem(("format",), message)])
    version = 1 if version == 1 else FORMAT
    scope = Scope(saved_fold or (codes.fold if version == 1 else codes.fold_with_marks), version, forms=dict(forms))
    validator = StoryValidator(source, scope)
    top = validator.table((), data, keys.STORY)
    if top.get("format", FORMAT) < 1:
        top.complain("format", f"must be 1 or {FORMAT}.")

    scope.language = read_language(top, language_files)
    gallery = Gallery(validator, dict(images))
    verbs = top.table("verbs")
    scope.declared_verbs, scope.synonyms = verbs.data, _synonyms(verbs)
    all_verbs = _check_verbs(top, verbs)
    variables, secrets, rooms, things = read_world(top, gallery, all_verbs)
    rules = tuple(_rule(table, things, gallery) for table in top.tables("rules", keys.RULE))
    hints = _hints(top, all_verbs)
    endings = _endings(top, gallery)
    timing = read_timing(top, gallery)
    revision = top.number("revision", 1, 1, MAX_REVISION)
    invariants = top.table("invariants")
    story = Story(
        source=Source(source.name, source.text),
        format=version,
        id=top.id("id"),
        title=top.words("title", ""),
        language=scope.language,
        author=top.words("author", ""),
        blurb=top.words("blurb", ""),
        cover=_cover(top, gallery),
        revision=revision,
        intro=top.text("intro"),
        start_room=top.checked("start", validator.scope.room),
        doomed=top.condition("doomed", NEVER),
        variables=variables,
        secrets=secrets,
        rooms=rooms,
        things=things,
        synonyms=validator.scope.synonyms,
        rules=rules,
        endings=endings,
        hints=hints,
        invariants={name: invariants.condition(name) for name in invariants.data},
        renamed=_renamed(top.table("renamed"), hints),
        upgrades=tuple(_upgrade(t, revision) for t in top.tables("upgrades", keys.UPGRADE)),
        waivers=_waivers(top.table("waive"), hints, endings, gallery.names, len(rules)),
        tests=_tests(top),
        timing=timing,
        folded=scope.folded,
        forms=scope.forms,
        images=gallery.names,
        assets=gallery.assets,
    )
    check_nesting(validator, story)
    if len(variables) == len(validator.scope.variables):  # or there is no start state to test
        _check_start(validator, story)
    if validator.problems:
        raise Malformed(validator.problems)
    return story


def _check_start(validator: StoryValidator, story: Story) -> None:
    for ending in story.endings.values():
        if ending.when.holds(story.start):
            validator.complain(ending.when.where, f"the ending {quoted(ending.id)} already holds at the start.")


def _cover(top: Table, gallery: Gallery) -> Picture:
    cover = gallery.picture(top, "cover")
    if any(parts_of(cover, SecretPart)):
        top.complain("cover", "is shown before any match begins, so it cannot hold a secret.")
    return cover


def _synonyms(verbs: Table) -> dict[str, str]:
    synonyms: dict[str, str] = {}
    for verb in verbs.data:
        for where, text in verbs.strings(verb):
            phrase = " ".join(text.lower().split())
            if phrase == verb:
                continue
            if not phrase:
                verbs.validator.complain(where, "a synonym must not be empty.")
            elif phrase in (*built_in_verbs(verbs.validator.scope.format), *FREE_VERBS) or phrase in verbs:
                verbs.validator.complain(where, f"{quoted(phrase)} is a verb itself, and cannot be a synonym.")
            elif synonyms.setdefault(phrase, verb) != verb:
                verbs.validator.complain(where, f"{quoted(phrase)} is already a synonym of {quoted(synonyms[phrase])}.")
    return synonyms


def _check_verbs(top: Table, verbs: Table) -> set[str]:
    """Return every verb of the story. It reads the raw patterns, so that a mistake in one is not reported twice."""
    quiet = Table(StoryValidator(top.validator.source, Scope(str, FORMAT)), (), top.data)
    patterns = [text for t in quiet.tables("rules", keys.RULE) for key in ("on", "after") for _, text in t.strings(key)]
    named = {*built_in_verbs(top.validator.scope.format), *(verb for text in patterns for verb in text.split()[:1])}
    for verb in verbs.data:
        if verb not in named and verb not in FREE_VERBS:
            advice = top.validator.scope.nearest(verb, named)
            verbs.complain(verb, f"there is no verb {quoted(verb)}: no rule names it.{advice}")
    return named


def _rule(table: Table, things: Mapping[str, Thing], gallery: Gallery) -> Rule:
    validator = table.validator
    if "on" in table and "after" in table:
        table.complain("after", 'a rule has "on" or "after", not both.')
    elif "on" not in table and "after" not in table:
        validator.complain(table.where, 'a rule needs "on" or "after".')
    for key in ("otherwise", "refuse"):
        if key in table and "after" in table:
            table.complain(key, 'only an "on" rule can refuse. An "after" rule runs once the command has succeeded.')
    for key in ("do", "say"):
        if key in table and "refuse" in table and "after" not in table:
            table.complain(key, f'a refusal changes nothing, so a rule with "refuse" cannot have "{key}".')

    patterns = []
    for key in ("on", "after"):
        table.not_empty(key)
        for where, text in table.strings(key):
            for pattern in validator.check(where, parse_patterns, text, validator.scope) or ():
                patterns.append(pattern)
                if isinstance(pattern.first, codes.Code):
                    target = things.get(str(pattern.second))
                    read_code(validator, where, pattern.first.text, target is not None and target.exact)
    return Rule(
        after="after" in table,
        patterns=tuple(patterns),
        when=table.condition("when"),
        do=table.effects("do"),
        say=table.text("say"),
        otherwise=table.optional_text("otherwise"),
        refuse=table.optional_text("refuse"),
        media=gallery.media(table),
        where=table.where,
    )


def _new_id(table: Table, taken: Collection[str]) -> str:
    if (name := table.id("id")) and name in taken:
        table.complain("id", f"the id {quoted(name)} is used twice.")
    return name


def _endings(top: Table, gallery: Gallery) -> dict[str, Ending]:
    endings: dict[str, Ending] = {}
    for table in top.tables("endings", keys.ENDING):
        name, win = _new_id(table, endings), table.get("win", False)
        when = table.condition("when", NEVER, clocks=not win)
        endings[name] = Ending(name, when, win, table.text("text"), gallery.media(table), table.where)
    return endings


def _hints(top: Table, verbs: Collection[str]) -> dict[str, Hint]:
    validator = top.validator
    hints: dict[str, Hint] = {}
    for table in top.tables("hints", keys.HINT):
        name = _new_id(table, hints)
        table.not_empty("stages")
        entries: list[object] = table.get("stages", [])
        stages = tuple(validator.text((*table.at("stages"), n), stage) for n, stage in enumerate(entries))
        parsed = [
            validator.check(at, parse_promise, text, validator.scope, verbs) for at, text in table.strings("promise")
        ]
        promise = tuple(command for command in parsed if command is not None)
        hints[name] = Hint(name, table.words("topic", ""), table.condition("when"), stages, promise, table.where)
    return hints


def _tests(top: Table) -> tuple[AuthorTest, ...]:
    validator, tests = top.validator, dict[str, AuthorTest]()
    for table in top.tables("tests", keys.TEST):
        if (name := table.words("name", "")) and name in tests:
            table.complain("name", f"two tests are called {quoted(name)}.")
        commands = []
        for where, text in table.strings("commands"):
            typed = text.strip().removeprefix("!").strip()
            if not typed:
                validator.complain(where, "a command must not be empty.")
            elif (template := validator.check(where, secrets_only, typed, validator.scope, "test")) is not None:
                commands.append((template, not text.lstrip().startswith("!")))
        tests[name] = AuthorTest(name, tuple(commands), table.condition("expect", clocks=True), table.where)
    return tuple(tests.values())


def _renamed(table: Table, hints: Collection[str]) -> dict[str, str]:
    scope = table.validator.scope
    shared = {*scope.rooms, *scope.things, *scope.variables, *scope.secrets}
    options = {option for variable in scope.variables.values() if variable for option in variable.options}
    renamed = {}
    for old in table.data:
        table.validator.is_id(table.at(old), old)
        new = table.checked(
            old, lambda word: scope.known(word, "room, thing, variable or hint", shared, hints, options)
        )
        if old in shared or (old in hints and new not in shared):
            table.complain(old, f"the old id {quoted(old)} is still in use.")
        renamed[old] = new
    return renamed


def _upgrade(table: Table, story_revision: int) -> Upgrade:
    revision = table.number("revision", 1, 1, MAX_REVISION)
    if revision > story_revision:
        table.complain("revision", f"is past the story's own revision, {story_revision}. Raise that too.")
    return Upgrade(revision, table.condition("when"), table.effects("do"), table.where)


def _waivers(
    table: Table, hints: Collection[str], endings: Collection[str], pictures: Collection[str], rules: int
) -> tuple[Waiver, ...]:
    scope = table.validator.scope
    of_things: tuple[str, ...] = ("hidden-lock", "unreached-thing", "unopened-lock", "veiled-lock", "lossy-code")
    of_things += ("no-clues", "unshown-secret", "untappable")
    subjects: dict[str, tuple[str, Collection[str]]] = {
        **dict.fromkeys(of_things, ("thing", scope.things)),
        **dict.fromkeys(("broken-hint", "unreached-hint", "hint-lacks-code"), ("hint", hints)),
        **dict.fromkeys(("missing-message", "missing-words"), ("language", [scope.language.code])),
        "blank-picture": ("picture", pictures),
        "unreached-room": ("room", scope.rooms),
        "unreached-ending": ("ending", endings),
        "unreached-rule": ("rule", [f"rules[{number}]" for number in range(1, rules + 1)]),
    }
    waivers = []
    for key in table.data:
        kind, _, subject = key.partition(":")
        if kind in subjects and subject:
            table.validator.check(table.at(key), scope.known, subject, *subjects[kind])
        elif key != "doomed-but-winnable":
            advice = scope.nearest(kind, subjects) if kind not in subjects else ""
            waivable = '"hidden-lock:THING", "broken-hint:HINT" and warnings such as "lossy-code:THING"'
            table.complain(key, f"only {waivable} can be waived.{advice}")
        waivers.append(Waiver(kind, subject or None, table.words(key, "?"), table.at(key)))
    return tuple(waivers)
