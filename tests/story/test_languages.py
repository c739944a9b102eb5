"""The bundled Spanish and French, played by typing. The stories and lines in `languages/` are model-written."""

import json
import random
import re
import string
from pathlib import Path

import pytest
import tomli

from eventgame import languages
from eventgame.data.source import Source
from eventgame.languages import ENGLISH, GAME, PAGES, WORDS, Language
from eventgame.languages.catalogue import entries, fill
from eventgame.languages.sentences import Name, say_in
from eventgame.story.file.messages import file_problems, missing_messages, missing_words
from eventgame.story.narration.words import verb_name
from eventgame.story.parser.language import grammar_of
from eventgame.story.parser.nouns import Surroundings
from eventgame.story.parser.sentence import verbs
from eventgame.story.rules.all_actions import every_action
from eventgame.story.rules.commands import Do, EnterCode, Go, Unclear, canonical
from eventgame.story.rules.decide import attempt, hints_on_offer, in_reach
from eventgame.story.rules.events import LockOpened, Reason
from tests.processes import eventgame
from tests.story.playing import GAME as STORY_GAME
from tests.story.playing import Play, story

FOLDER = Path(__file__).with_name("languages")
CODES = ["es", "fr"]
MUSEUMS = {code: story(FOLDER / f"{code}.toml") for code in CODES}
LINES = tomli.loads((FOLDER / "lines.toml").read_text(encoding="utf-8"))
CASES = [(code, case) for code in CODES for case in LINES[code]]
UNKNOWN = {
    "es": ["nunca", "sin", "jamás", "falso", "zorp", "ni", "tampoco", "o", "no"],
    "fr": ["pas", "jamais", "sans", "faux", "zorp", "moins", "ou", "non", "ne"],
}
# Ways to give a code at a lock called "la caja" or "le coffre".
WAYS = {
    "es": ["marcar {} en caja", "prueba con {}", "pon {} en la caja", "el código es {}", "{}", "di {}", "escribe {}"],
    "fr": ["tape {} sur le coffre", "essaie {}", "mets {} sur le coffre", "le code est {}", "{}", "dis {}", "entre {}"],
}

in_each_language = pytest.mark.parametrize("code", CODES)


def small(code, body):
    return Play(story(f'language = "{code}"\n{body}', format=2))


def vault(code, answer, more=""):
    name = {"es": "la caja", "fr": "le coffre"}[code]
    rooms = '[rooms.hall]\nexits.north = "yard"\n[rooms.yard]'
    return small(code, f'{rooms}\n[things.vault]\nname = "{name}"\nin = "hall"\nlock = {{ code = "{answer}"{more} }}')


def plain(text):
    return text.replace("\xa0", " ").replace("’", "'")


# The files.


@pytest.mark.parametrize("code", languages.bundled_codes())
def test_a_bundled_language_has_every_message_and_word_with_no_fault(code):
    assert (missing_messages(Language(code)), missing_words(Language(code))) == ([], [])
    for file in (GAME, PAGES):
        assert [*file_problems(Source(file, languages.bundled_file(code, file)), file)] == []


@in_each_language
def test_each_file_says_that_it_is_model_translated(code):
    for file in (GAME, PAGES, WORDS, "new_story.toml"):
        assert "model-translated" in languages.bundled_file(code, file).splitlines()[0]


@in_each_language
def test_no_list_of_the_parser_falls_back_on_english_and_an_author_may_copy_the_file(code, tmp_path):
    text = languages.bundled_file(code, WORDS)
    assert tomli.loads(text)["lists"].keys() == languages.words_of(ENGLISH)["lists"].keys()
    (tmp_path / "languages" / code).mkdir(parents=True)
    (tmp_path / "languages" / code / WORDS).write_text(text, encoding="utf-8")
    (tmp_path / "story.toml").write_bytes((FOLDER / f"{code}.toml").read_bytes())
    assert dict(story(tmp_path / "story.toml").language.own_files) == {WORDS: text}


@in_each_language
def test_each_sentence_needs_no_more_than_the_english_one_is_given(code):
    """One that cannot be filled in would be said in English."""
    english, own = (languages.bundled_file(each, GAME) for each in ("en", code))
    for message, entry in entries(english).items():
        given = set(re.findall(r"\$(\w+)", english[entry.span.start : entry.span.end]))
        given |= {"thing", "target"} if message.startswith("refused-") else set()
        arguments = {name + part: "x" for name in given for part in ("", "-gender", "-number")}
        assert fill(Language(code), GAME, message, arguments) is not None, message
    assert "'" not in re.sub("(?m)^#.*", "", own)


@in_each_language
def test_the_starter_story_is_proved_with_no_warning_and_won_by_typing_its_hints(code, tmp_path):
    file = tmp_path / "faro.toml"
    template = string.Template(languages.bundled_file(code, "new_story.toml"))
    file.write_text(template.substitute(id="faro", title="Faro"), encoding="utf-8")
    report = json.loads(eventgame("check", file, "--json").stdout)
    assert (report["verdict"], report["warnings"]) == ("proved", [])
    game = Play(file)
    assert game.story.language == Language(code)
    for _ in game.story.hints:
        game.walk(*(stage.shown(game.state) for stage in hints_on_offer(game.story, game.state)[0].stages))
    assert game.view["ending"]["win"]


# Typing.


@pytest.mark.parametrize(("code", "case"), CASES, ids=[f"{code}: {case['means']}" for code, case in CASES])
def test_a_line_does_what_it_means(code, case):
    def played(line):
        game = Play(MUSEUMS[code], *case.get("after", ()))
        assert not isinstance(game.parse(line), Unclear), line
        return game.send(line), game.shown("look").text, type(game.recent[-2])

    for line in case["typed"]:
        assert (line, played(line)) == (line, played(case["means"]))


WINS = {
    "es": """abre el baúl y saca la moneda; dale la moneda al portero; pregúntale por el fantasma;
        habla con el portero; el sótano; prueba con el 079 por favor; ve a la izquierda; marca 2,50 en la balanza;
        la respuesta es una sombra; agarrá el rubí; vuelvo; suba; arriba, arriba, izquierda; rojo azul;
        mira la llave y tómala; bajad; abro la puerta con la llave y voy al norte""",
    "fr": """ouvre la malle et sors la pièce; donne-la au gardien; demande-lui pour le fantôme; parle au gardien;
        le sous-sol; le code est 079; va à gauche; tape 2,50 sur la balance; la réponse est une ombre;
        ramassez le rubis; je reviens; montons; haut, haut, gauche; rouge bleu; regarde la clé et prends-la;
        je descends; j'ouvre la porte avec la clé puis je vais au nord""",
}


@in_each_language
def test_the_story_is_won_by_free_typing(code):
    game = Play(MUSEUMS[code])
    for line in WINS[code].split(";"):
        reasons = {event.get("reason") for event in game.shown(line.strip()).events}
        assert reasons <= {None, "ambiguous"}, line
    assert game.view["ending"]["win"]
    assert game.state.opened == {"trunk", "safe", "scales", "sphinx", "panel", "casket", "door"}


@in_each_language
@pytest.mark.parametrize("walk", [[], ["open trunk", "take coin", "go left"], ["go up"]])
def test_the_canonical_form_means_itself(code, walk):
    museum = MUSEUMS[code]
    game = Play(museum, *walk)
    for action in every_action(museum, [name for name in museum.things if in_reach(museum, game.state, name)]):
        outcome = attempt(museum, game.state, action)
        if not outcome.refused or outcome.stopped_by is not None:
            parsed = game.parse(canonical(action))
            if isinstance(action, EnterCode):
                assert attempt(museum, game.state, parsed).events == outcome.events
            else:
                assert parsed == action


@in_each_language
def test_canonical_commands_may_share_a_line(code):
    line = "open trunk, then enter 079 on safe, then take iron_key, then go up"
    assert canonical(Play(MUSEUMS[code]).parse(line)) == line


@in_each_language
def test_every_direction_can_be_typed_as_it_is_shown_and_by_its_initial(code):
    ways = [
        name.removeprefix("direction-") for name in entries(languages.bundled_file(code, GAME)) if "direction-" in name
    ]
    game = small(code, "[rooms.hall]\n" + "".join(f'exits.{way} = "hall"\n' for way in ways))
    for way in game.view["exits"]:
        assert game.parse(way["name"]) == game.parse(game.shown(Go(way["id"])).action) == Go(way["id"])
    assert [game.parse(each).exit for each in ("n", "s", "e", "o", "ne", "no", "se", "so")] == [
        *("north", "south", "east", "west", "northeast", "northwest", "southeast", "southwest")
    ]


@pytest.mark.parametrize(
    ("code", "up", "down", "lines"),
    [("es", "arriba", "abajo", ["sube", "vuelve"]), ("fr", "haut", "bas", ["monte", "reviens"])],
)
def test_an_exit_may_have_an_id_in_the_language(code, up, down, lines):
    rooms = f'[rooms]\nhall.exits = {{ {up} = "loft", n = "hall" }}\nloft.exits = {{ {down} = "hall", n = "loft" }}'
    assert small(code, rooms).walk(*lines).recent == [Go(up), Go(down)]


@in_each_language
def test_every_verb_can_be_typed_as_it_is_shown(code):
    game = Play(MUSEUMS[code], "take book")
    names = game.view["verb_names"]
    for verb in ("look", "inventory", "hint", "help", "wait"):
        assert canonical(game.parse(names[verb])) == verb
    assert canonical(game.parse(names["again"])) == "take book"
    assert game.parse(game.shown(Do("enter", "trunk")).action) == Do("enter", "trunk")
    built_in = ["examine book", "take keys", "open trunk", "close trunk", "use book on table", "ask porter about stars"]
    for command in (*built_in, "press bell", "push table", "pull rope"):
        assert canonical(game.parse(game.shown(command).action)) == command


@in_each_language
def test_every_listed_verb_is_known_and_every_english_id_has_a_word_that_means_it(code):
    game, grammar = small(code, ""), grammar_of(Language(code))
    around = Surroundings(game.story, game.state, ())
    for phrase, senses in grammar.verbs.items():
        assert set(senses) <= {verb.sense for verb in verbs(around, phrase) if verb.start == len(phrase)}, phrase
    for verb in grammar.translations.keys() - {"close", "read"}:
        if " " not in verb:
            game = small(code, f'[things.bell]\nin = "hall"\n[[rules]]\non = "{verb} bell"')
            assert verb_name(game.story, verb) != verb
            assert game.parse(f"{verb_name(game.story, verb)} bell") == Do(verb, "bell")


@in_each_language
def test_whatever_a_sentence_says_to_type_is_understood(code):
    blanks = {"CÓDIGO": "123", "CODE": "123", "LUGAR": "attic", "LIEU": "attic", "ALGUIEN": "porter"}
    blanks |= {"PERSONNE": "porter", "ALGO": "cellar", "SUJET": "cellar", "{ $name }": "safe"}
    text = plain(re.sub("(?m)^#.*", "", languages.bundled_file(code, GAME)))
    quoted = [each.strip() for each in re.findall("«(.*?)»", text)]
    examples = plain(say_in(Language(code), "help-commands")).splitlines()[1:-1]
    examples = [each.strip() for line in examples for each in re.split("[,()]", line) if each.strip()]
    for line in [*quoted, *examples]:
        for blank, word in blanks.items():
            line = line.replace(blank, word)
        line = re.sub("OBJETO?", "book", re.sub("OBJETO?$", "safe", line))
        if "$" not in line:
            game = Play(MUSEUMS[code], "examine book")
            assert not isinstance(game.parse(f"{line} book" if line == "x" else line), Unclear), line


# Agreement and contractions.


@pytest.mark.parametrize(
    ("code", "lines", "said"),
    [
        ("es", ["open trunk", "open trunk"], "El baúl ya está abierto."),
        ("es", ["open drawers", "open drawers"], "Los cajones ya están abiertos."),
        ("es", ["close curtains"], "Las cortinas ya están cerradas."),
        ("es", ["close wardrobe"], "El arca ya está cerrada."),
        ("es", ["open door"], "La puerta está cerrada y no cede."),
        ("es", ["open trunk", "look"], "el baúl (abierto), la moneda de oro (dentro del baúl)"),
        ("es", ["open trunk", "examine trunk"], "Dentro del baúl: la moneda de oro."),
        ("es", ["take book", "use book on table"], "Pones el libro sobre la mesa."),
        ("es", ["toma el lirbo"], "¿Te refieres al libro?"),
        ("es", ["ask porter about stars"], "preguntar al portero por las estrellas"),
        ("fr", ["open trunk", "open trunk"], "La malle est déjà ouverte."),
        ("fr", ["close drawers"], "Le tiroir est déjà fermé."),
        ("fr", ["close wardrobe"], "C'est déjà fermé."),
        ("fr", ["open curtains", "open curtains"], "C'est déjà ouvert."),
        ("fr", ["open door"], "La porte est verrouillée."),
        ("fr", ["go up", "open casket"], "Une serrure t'empêche d'ouvrir l'écrin."),
        ("fr", ["examine keys"], "Les ciseaux n'ont rien de particulier."),
        ("fr", ["prends le lirve"], "Tu veux parler du livre ?"),
        ("fr", ["ouvre l'armiore"], "Tu veux parler de l'armoire ?"),
        ("fr", ["ask porter about stars"], "parler au gardien des étoiles"),
        ("fr", ["prends l'armoire zorp"], "J'ai compris « prends l'armoire », mais pas « zorp »"),
    ],
)
def test_sentences_agree_and_contract(code, lines, said):
    shown = Play(MUSEUMS[code], *lines[:-1]).shown(lines[-1])
    assert said in plain(f"{shown.action}\n{shown.text}")


@pytest.mark.parametrize(
    ("code", "name", "said"),
    [
        ("es", "El Greco", "¿Te refieres a El Greco?"),
        ("es", "el mapa de el Dorado", "¿Te refieres al mapa de el Dorado?"),
        ("fr", "une clé", "Tu veux parler d'une clé ?"),
        ("fr", "les clés", "Tu veux parler des clés ?"),
        ("fr", "Anne", "Tu veux dire Anne ?"),
    ],
)
def test_only_a_names_own_article_is_contracted(code, name, said):
    assert plain(say_in(Language(code), "advice-meant-thing", thing=Name(name))) == said


# What the parser holds to in English.


@in_each_language
def test_a_right_code_with_any_known_filler_opens_the_lock(code):
    game, chance = Play(MUSEUMS[code]), random.Random(1)
    start, fillers = game.state, languages.listed(languages.words_of(Language(code))["words"]["filler"])
    for filler in fillers:
        for way in WAYS[code]:
            other = chance.choice(fillers)
            lines = [f"{filler} {way}", f"{way} {filler}", f"{other}, {way}, {filler}", way.format(f"{{}} {filler}")]
            game.state, line = start, chance.choice(lines).format("079")
            assert (line, game.send(line)[0]) == (line, LockOpened("safe"))


@in_each_language
def test_a_code_may_be_any_word_that_the_parser_has_a_use_for(code):
    words = languages.words_of(Language(code))
    phrases = [
        each
        for table in ("verbs", "words", "directions")
        for listed in words[table].values()
        for each in languages.listed(listed)[:2]
    ]
    phrases += {"es": ["sal y pimienta", "ábrela", "toma todo"], "fr": ["sel et poivre", "prends-la", "l'est"]}[code]
    for phrase in dict.fromkeys(phrases):
        edition = vault(code, phrase).story
        asking = {"es": "marca el código", "fr": "tape le code"}[code]
        for lines in ([WAYS[code][0]], [WAYS[code][5]], [asking, "{}"], ["enter {} on vault"]):
            game = Play(edition)
            assert [LockOpened("vault")] in [game.send(line.format(phrase)) for line in lines], (phrase, lines)


@in_each_language
@pytest.mark.parametrize(("right", "wrong"), [("1903", "1904"), ("luna", "lupa"), ("mar azul", "mar gris")])
def test_with_unknown_words_round_it_a_code_is_not_judged(code, right, wrong):
    edition = vault(code, right).story
    for way in WAYS[code]:
        for padded in [pattern for word in UNKNOWN[code] for pattern in (f"{word} CODE", f"CODE {word}")]:
            replies = []
            for answer in (right, wrong):
                game, line = Play(edition), way.format(padded.replace("CODE", answer))
                shown = game.shown(line)
                assert isinstance(game.recent[-1], Unclear), line
                replies.append((shown.text.replace(answer, "CODE"), shown.events))
            assert replies[0] == replies[1]


@pytest.mark.parametrize(
    ("code", "lines"),
    [
        ("es", ["hola", "zorp", "entra en la caja", "entra en la cocina", "marca el código", "mirar", "norte"]),
        ("fr", ["salut", "zorp", "entre dans le coffre", "tape le code", "regarder", "nord"]),
    ],
)
def test_a_stray_word_or_a_known_command_costs_no_guess(code, lines):
    game = vault(code, "luna")
    for line in lines:
        game.send(line)
    assert not any(isinstance(command, EnterCode) for command in game.recent)


def test_an_article_before_a_code_is_not_the_lock_last_named():
    body = '[things]\nmalle = { in = "hall", lock.code = "12" }\ncoffre = { in = "hall", lock.code = "079" }'
    game = small("fr", body).walk("regarde la malle")
    assert game.refusal("essaie avec le 079") is Reason.AMBIGUOUS
    assert game.send("le coffre") == [LockOpened("coffre")]


@in_each_language
def test_an_unknown_word_never_turns_a_command_into_another(code):
    commands = {
        "es": "toma el libro; toma todo menos las tijeras; pulsa el timbre; ve a la izquierda; abre el baúl",
        "fr": "prends le livre; prends tout sauf les ciseaux; appuie sur le bouton; va à gauche; ouvre la malle",
    }
    compound = {"es": "toma el libro y ve arriba", "fr": "prends le livre et va en haut"}[code]
    for command in [*commands[code].split(";"), compound]:
        words = command.split()
        for place in range(len(words) + 1):
            for unknown in UNKNOWN[code]:
                game = Play(MUSEUMS[code])
                before, line = game.state, " ".join([*words[:place], unknown, *words[place:]])
                game.send(line)
                assert (line, game.state) == (line, before)


@pytest.mark.parametrize(
    ("code", "hidden", "ways"),
    [
        ("es", ["moneda", "rubí", "fantasma", "gem", "coin"], ["toma la {}", "{}", "pregunta al portero por {}"]),
        ("fr", ["rubis", "sphinx", "fantôme", "gem", "coin"], ["prends le {}", "{}", "parle au gardien du {}"]),
    ],
)
def test_no_reply_tells_what_is_out_of_reach_from_what_does_not_exist(code, hidden, ways):
    for way in [*ways, "take {}", "examine {}", "use book on {}", "enter 079 on {}", WAYS[code][6].format("079 {}")]:
        replies = set()
        for word in [*hidden, "zorp"]:
            shown = Play(MUSEUMS[code]).shown(way.format(word))
            replies.add((shown.text.replace(word, "X"), shown.action, json.dumps(shown.events)))
        assert len(replies) == 1, way


# No English.


def words_in(text):
    return set(re.findall(r"[^\W\d_]{2,}", text.lower()))


def prose_of(code):
    """The words of a language's sentences, less Fluent's own."""
    text = languages.bundled_file(code, GAME)
    return words_in(re.sub(r"(?m)^#.*|^[\w-]+ =|\$[\w-]+|\[[\w-]+\]|[A-Z]+\(", " ", text))


def names_in(data):
    """All that a page would show of a view or an event."""
    if isinstance(data, dict):
        yield from data.get("verb_names", {}).values()
        yield from (data[key] for key in ("name", "text", "title") if isinstance(data.get(key), str))
    for each in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        yield from names_in(each)


@in_each_language
def test_no_english_reaches_the_player(code):
    museum, chance = MUSEUMS[code], random.Random(1)
    shared = {"es": "no has encender", "fr": "code codes on question invariant place as or moment porter force allumer"}
    ids = words_in(" ".join([*museum.things, *museum.rooms, *museum.directions, *museum.rules_by_verb]))
    english = (prose_of("en") | ids) - words_in(shared[code]) - {"sphinx"}
    assert prose_of(code) & english == set()

    typed = [line for case in LINES[code] for line in case["typed"]]
    typed += [" ".join(phrase) for phrase in grammar_of(museum.language).verbs]
    actions, game, seen = [*every_action(museum)], Play(museum), []
    for line in WINS[code].split(";"):
        before, recent = game.state, [*game.recent]
        for given in [*chance.sample(typed, 40), *chance.sample(actions, 40), "help", "hint", "hint 1", "zorp", line]:
            game.state, game.recent = before, [*recent]
            shown = game.shown(given)
            others = STORY_GAME.show(museum, game.turn, 2)
            seen += [shown.text, shown.action, others.text, *names_in(shown.events)]
        seen += names_in(game.view)
    assert game.view["ending"]["win"]
    assert {text for text in seen if words_in(text) & english} == set()
