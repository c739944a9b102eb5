"""A story's own language and sentences. tests/story/test_languages.py has the bundled languages."""

import json
import random
import re
import shutil

import pytest
from fluent.syntax import ast, parse, serialize
from fluent.syntax.visitor import Transformer

from eventgame.data.source import Malformed
from eventgame.engine import catalog, messages
from eventgame.engine.match import AddPlayer
from eventgame.engine.recorder import Recorder
from eventgame.events import Joined
from eventgame.formats.protocol import Code, ProtocolError
from eventgame.kind import Context
from eventgame.languages import GAME, PAGES, WORDS, bundled_file
from eventgame.story.prover.static_warnings import static_warnings
from eventgame.story.rules.all_actions import every_action
from eventgame.story.rules.commands import Trouble, Unclear, Which
from tests.processes import FIXTURES, ROOT, eventgame, replay_json
from tests.story.playing import Play, story

_GREEK = str.maketrans("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", "αβψδεφγηιξκλμνοπϙρστθωςχυζ" * 2)
TIN = '[things.tin]\nin = "hall"\nportable = true\n'


class Pseudo(Transformer):
    """Writes every sentence in Greek letters."""

    def visit_TextElement(self, node):
        return ast.TextElement(node.value.translate(_GREEK))

    def visit_StringLiteral(self, node):
        return ast.StringLiteral(node.value.translate(_GREEK))


def pseudo_files():
    return {name: serialize(Pseudo().visit(parse(bundled_file("en", name)))) for name in (GAME, PAGES)}


def beside(folder, text, files):
    (folder / "languages" / "xx").mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / "languages" / "xx" / name).write_text(content, encoding="utf-8")
    (folder / "story.toml").write_text(text.replace("format = 2", 'format = 2\nlanguage = "xx"', 1), encoding="utf-8")
    return folder / "story.toml"


def small(folder, files):
    return beside(folder, f'format = 2\nid = "t"\ntitle = "T"\nstart = "hall"\n[rooms.hall]\n{TIN}', files)


def test_no_sentence_bypasses_the_catalogue(tmp_path):
    """Under a language in Greek letters, a Latin word can only be the author's or the player's."""
    shutil.copytree(FIXTURES / "every-key-2", tmp_path / "every-key-2")
    text = (FIXTURES / "every-key-2.toml").read_text(encoding="utf-8").partition("[[tests]]")[0]
    text = text.replace("[rooms.yard]", '[rooms.yard]\n[rooms.pit]\ndark = "true"\nexits.up = "hall"')
    text = text.replace("exits.out", 'exits.down = "pit"\nexits.out')
    offer = catalog.open_game(str(beside(tmp_path, text, pseudo_files() | {WORDS: '[lists]\nspellings = ["λοοκ"]'})))
    edition, chance, recorder = offer.edition, random.Random(0), Recorder(offer.rules)
    strings = " ".join(
        re.findall(r'(?:text|say|name|alt|caption|intro|wrong|otherwise|topic|document|wall) = "(.*?)"', text)
    )
    ids = [*edition.things, *edition.rooms, *edition.own_verbs, "Rex Misha red blue green C D F clear deep cellar"]
    allowed = set(
        re.findall("[a-z]+", f"{strings} {' '.join(ids)} Too easy Light the slate Enter Level zorp wall".lower())
    )
    allowed -= {"the", "is", "not", "a"}
    own = [words for part in edition.hints.values() for stage in part.stages for _, words in stage.variants]
    own += re.findall(r'"([^"\n]*\b(?:[Tt]he|is|not|A|are)\b[^"\n]*)"', text)
    authors = re.compile(
        "|".join(re.sub(r"\\\{.*\\\}", ".*?", re.escape(each)) for each in sorted(own, key=len, reverse=True))
    )

    typed = [
        "look",
        "i",
        "help",
        "hint",
        "hint safe",
        "hint zorp",
        "x wall",
        "zorp",
        "again",
        "take all",
        "talk to porter",
    ]
    typed += ["take", "go", "enter code", "wait, then zorp", "take tin, then wait", "zorp?", "up", "down", "drop coin"]
    made_up = [Unclear(trouble, verb) for trouble in Trouble for verb in (None, "push", "eat", "take", "enter")]
    made_up += [Which("go", ("out", "down")), Which("take", ("tin", "lamp")), Which("zorp")]
    actions, said = list(every_action(edition)), set()
    for _ in range(1500):
        pool = chance.choice([typed, made_up, actions, [a for a in actions if "Do" not in type(a).__name__]])
        verified = recorder.replay.verify(recorder.replay.play(Context(1, recorder.at), chance.choice(pool)))
        message = messages.events(recorder.replay, verified, 2, with_view=True)
        recorder.replay.commit(verified)
        view = message["view"]
        said.update(
            [message["text"], message["action"], *view["verb_names"].values(), *(way["name"] for way in view["exits"])]
        )
    said.update(ProtocolError(code, "English").to_message(None, edition.language)["message"] for code in Code)
    said.add(
        messages.events(
            recorder.replay,
            recorder.replay.verify(Joined(recorder.replay.seq + 1, recorder.replay.at, 2, "Zorp", ())),
            1,
            with_view=False,
        )["text"]
    )
    said.add(recorder.match.prepare(AddPlayer(), recorder.at).verified.record.name)

    assert len(said) > 250
    leaks = {each for each in said if set(re.findall("[a-z]+", authors.sub("", each).lower())) - allowed}
    assert leaks == set()


def test_a_story_may_word_one_sentence_its_own_way():
    body = '[messages]\ntaken = "Yoink: { CAPITAL($thing) }!"\n'
    body += 'refused_already_held = """\nYou have {thing}.\n  Truly."""\n'
    game = Play(story(f'{body}terminal-word-quit = "bye"\n{TIN}', format=2))
    assert [game.says("take tin") for _ in range(2)] == ["Yoink: The tin!", "You have the tin.\nTruly."]
    assert messages.welcome(Recorder(game.rules).replay, "", 1, first=True)["labels"] == {"terminal-word-quit": ["bye"]}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('language = "xx"', "The languages are en"),
        ('language = "Spanish"', 'a code such as "es"'),
        ('messages.takn = "."', 'Did you mean "taken"?'),
        ('messages.taken = "{thng}"', "It has $thing"),
        ('messages.taken = "{ $thing"', "not valid Fluent"),
        ('messages.taken = "{ LOUD($thing) }"', '"LOUD" is not'),
        ("messages.taken = 1", "must be a string"),
        ('messages.taken = "' + "{" * 2000 + '"', "nested too deeply"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_language_or_sentence_is_an_error_with_its_line(line, message):
    with pytest.raises(Malformed) as raised:
        story(line, format=2)
    (problem,) = raised.value.problems
    assert (problem.line, message in problem.message) == (5, True)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (GAME, "done = Fertig.\ntaken = { $ding }", "no placeholder"),
        (GAME, "done = Fertig.\ntaken Du nimmst", "not valid Fluent"),
        (GAME, "\ndone\xa0= Fertig.", "no-break space"),
        (PAGES, "\nerror-storag = Voll.", 'Did you mean "error-storage"?'),
        (WORDS, "[verbs]\ntake = 1", "must be a string"),
        (WORDS, '[verbs]\ntak = "nimm"', 'Did you mean "take"?'),
        (WORDS, '[grammar.take]\n"<nope> {a}" = "thing"', "of [words]"),
        (WORDS, '[grammar.take]\n"{a}" = "thng"', 'Did you mean "thing"?'),
        (WORDS, "[verbs]\ntake = nimm", "not valid TOML"),
    ],
)
def test_a_mistake_in_a_languages_file_names_that_file_and_line(tmp_path, name, text, message):
    with pytest.raises(Malformed) as raised:
        story(small(tmp_path, {name: text}))
    (problem,) = raised.value.problems
    assert (problem.file, problem.line, message in problem.message) == (f"languages/xx/{name}", 2, True)


def test_what_a_language_lacks_is_english_with_a_warning_and_a_save_needs_no_folder(tmp_path):
    files = {GAME: "taken = Du nimmst { $thing }.\nname-with-article = { $name }", WORDS: '[verbs]\ntake = "nimm"'}
    file, save = small(tmp_path, files), tmp_path / "save.msgpack"
    assert [each.name for each in static_warnings(story(file))] == ["missing-message (xx)", "missing-words (xx)"]
    said = eventgame("play", file, "--save", save, typed=["nimm tin", "wait"]).stdout
    assert ("Du nimmst tin." in said, "Time passes." in said) == (True, True)
    shutil.rmtree(tmp_path / "languages")
    assert replay_json(save)["ok"]
    assert "Du nimmst tin." in eventgame("replay", save).stdout


def test_the_files_that_the_command_writes_are_a_whole_language(tmp_path):
    assert eventgame("language", "xx", cwd=tmp_path).returncode == 0
    assert static_warnings(story(small(tmp_path, {}))) == []
    assert [eventgame("language", code, cwd=tmp_path).returncode for code in ("xx", "../up")] == [2, 2]
    refused = eventgame("new", "tale", "--language", "xx", cwd=tmp_path)
    assert (refused.returncode, "languages/xx/" in refused.stderr, (tmp_path / "tale.toml").exists()) == (
        2,
        True,
        False,
    )


def test_a_log_replays_after_its_languages_catalogue_has_changed(tmp_path):
    """In another process, whose Spanish has other sentences, other words and another decimal mark."""
    lock = '[things.caja]\nin = "hall"\nlock = { number = "2500" }\n'
    recorder = Recorder(Play(story(f'language = "es"\n{TIN}{lock}', format=2)).rules)
    for line in ("coge tin", "marca 2.500 en caja"):
        assert "refused" not in json.dumps(recorder.send(line).events, default=repr).lower()
    (tmp_path / "save.msgpack").write_bytes(recorder.log())
    package = tmp_path / "eventgame"
    shutil.copytree(ROOT / "eventgame", package, ignore=shutil.ignore_patterns("games", "pages"))
    (package / "languages" / "es" / WORDS).write_text("")
    (package / "languages" / "es" / GAME).write_text("taken = ¡Zas!", encoding="utf-8")
    said = eventgame("replay", "save.msgpack", cwd=tmp_path, env={"PYTHONPATH": tmp_path})
    assert (said.returncode, "¡Zas!" in said.stdout, "You unlock" in said.stdout) == (0, True, True)
