"""Reading theme files, the names and pictures in them, and the cases that are made from them."""

import base64
import codecs
import json

import attrs
import pytest

from eventgame.data.source import MAX_SOURCE_BYTES, Malformed, Source
from eventgame.mystery.case import casefile
from eventgame.mystery.case.pictures import MAX_PICTURE_BYTES, MAX_PICTURES_BYTES
from eventgame.mystery.case.words import MURDER, Words
from eventgame.mystery.generator import house
from eventgame.mystery.generator.dice import Dice
from eventgame.mystery.generator.generate import generate
from eventgame.mystery.generator.tiers import TIERS
from eventgame.mystery.play import messages as m
from eventgame.mystery.play.english import english
from eventgame.mystery.play.parser import parse
from eventgame.mystery.play.rules import Edition
from eventgame.mystery.themes import bundled, starter, themefile
from tests.mystery.support import LODGE, Table, generated, read

PNG = b"\x89PNG\r\n\x1a\n"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink">{}</svg>'
FOUR = ["Ben", "Dev", "Gus", "Hal"]


def source(text, files=None):
    def beside(name):
        if name not in (files or {}):
            raise OSError("there is no such file")
        return files[name]

    return Source("Class 4.toml", text, beside)


def theme(text="", files=None, **keys):
    lines = "".join(f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in keys.items())
    return bundled.read(source(f'based_on = "cake"\n{lines}{text}', files))


def problems(text="", files=None, **keys):
    with pytest.raises(Malformed) as raised:
        theme(text, files, **keys)
    return [(problem.line, problem.message) for problem in raised.value.problems]


def silent(made, size=6):
    return house.silent_case(size, True, made, Dice("a test"))


@pytest.mark.parametrize("name", bundled.NAMES)
def test_a_bundled_theme_fits_every_tier_and_survives_plain_data_and_its_starter(name):
    whole = bundled.theme(name)
    assert whole.tiers == list(TIERS)
    assert themefile.from_tables(name, json.loads(json.dumps(themefile.tables(whole), sort_keys=True))) == whole
    assert bundled.read(Source(f"{name}.toml", starter.write(whole))) == whole


def test_a_manor_case_needs_nothing_new():
    written = casefile.tables(generated("easy", 1).case)
    assert written["format"] == 1
    assert not written.keys() & {"words", "pictures", "cover"}


def test_a_short_file_changes_only_what_it_names():
    made = theme(suspects=[*FOUR, "Ivy"])
    assert [suspect.name for suspect in made.suspects] == [*FOUR, "Ivy"]
    cake = bundled.theme("cake")
    assert attrs.evolve(made, suspects=cake.suspects) == attrs.evolve(cake, name="class-4")
    assert made.tiers == ["easy"]
    assert made.shortage("hard") == 'The tier hard needs 7 suspects, and the theme "class-4" has only 5.'


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_class_list_may_be_pasted_and_saved_by_notepad(encoding):
    text = 'based_on = "cake"\nsuspects = """\n Zoe\u0308\n\n\u202eMary\xa0 Jane\t\nBen\nDev\nGus\n"""\n'.replace(
        "\n", "\r\n"
    )
    made = bundled.read(Source.decode("class.toml", codecs.encode(text, encoding)))
    assert [(each.id, each.name) for each in made.suspects[:2]] == [("zoe", "Zoë"), ("mary-jane", "Mary Jane")]


def test_new_rooms_are_furnished_and_new_furniture_is_used():
    rooms = ["Class 3B", "library", "Ana's den", "dojo", "Year 6"]
    case = silent(theme(rooms=rooms))
    assert sorted(map(english(case).room, case.board.room_squares)) == sorted(
        ["Class 3B", "the library", "Ana's den", "the dojo", "Year 6"]
    )
    assert all(squares & sum(case.board.object_squares.values()) for squares in case.board.room_squares.values())
    made = theme('furniture = ["chair", "table", { name = "Lego tub", blocks = true, picture = "crate" }]')
    objects = {thing.id: thing.blocks for thing in silent(made, 9).board.objects}
    assert objects == {"chair": False, "table": True, "lego-tub": True}


def test_words_get_their_article_and_a_new_deed_replaces_both_forms():
    words = theme('[words]\nculprit = "The joker"\nvictim = "pie"\ndeed = "nibbled"').words
    assert words == Words("the joker", "the pie", "nibbled", "nibbled", victim_is_person=False)


def test_titles_and_a_rooms_furniture_may_be_one_on_each_line():
    titles = 'case_titles = """\nBarnaby Goes Missing\nGone, Again\n"""\n'
    rooms = '[[rooms]]\nname = "den"\nfurniture = """\nchair\nfish tank\n"""\n'
    rooms += "".join(f'[[rooms]]\nname = "{name}"\n' for name in FOUR)
    made = theme(titles + rooms)
    assert made.case_titles == (("Barnaby Goes Missing", "Gone, Again"),)
    assert made.rooms[0].furniture == ("chair", "fish-tank")
    assert [line for line, _ in problems(titles.replace("Again", "{}") + rooms.replace("tank", "tan"))] == [4, 10]


def test_a_letter_with_a_stroke_is_typed_and_shown_as_the_plain_one():
    names = {"lukasz": "Łukasz", "oystein": "Øystein", "duc": "Đức", "aesa": "Æsa", "thor": "Þór"}
    case = silent(theme(suspects=list(names.values())))
    for typed, name in names.items():
        assert parse(case, f"accuse {typed}") == parse(case, f"accuse {name}") == m.Accuse(typed)
        assert english(case).letters[typed] == typed[0].upper()


def test_a_proper_name_gets_no_article_and_a_common_verb_gets_its_participle():
    made = theme('[words]\nvictim = "Łatek"\ndeed = "drew on"', rooms=["Room B", "den", "pit", "bay", "nook"])
    assert (made.words.victim, made.words.deed_passive) == ("Łatek", "drawn on")
    assert english(silent(made)).room("room-b") == "Room B"


AWKWARD = [
    ["Zoë", "Émile", "O'Brien", "D’Arcy", "Mary Jane", "Jean-Luc", "李明", "Łukasz"],
    ["Mark", "Can", "An", "Do Yeon", "Will", "Col", "Rule", "Ok"],
    ["Sam", "Sam B", "Sam K.", "Samira", "Sami", "Mark Smith", "Xavier", "Cross Jr"],
    ["Victoria", "Lemon", "Jim Cake", "Set", "Lies", "Team", "محمد", "Clue"],
]


@pytest.mark.parametrize("names", AWKWARD, ids=lambda names: names[1])
def test_every_command_reaches_an_awkward_name(names):
    case = silent(theme(suspects=names), 9)
    words = english(case)
    assert read(casefile.write(case)) == case
    assert len(set(words.letters.values()) - {"X"}) == 9
    for person in case.people[:-1]:
        for name in (words.person(person), person):
            expected = {
                f"place {name} r1c2": m.Place(person, "r1c2"),
                f"{name} r1c2": m.Place(person, "r1c2"),
                f"pencil {name} r1c2 r3c4": m.Pencil(person, ("r1c2", "r3c4")),
                f"cross {name} r1c2": m.Cross(("r1c2",), person),
                f"cross r1c2 except {name}": m.Cross(("r1c2",), "", (person,)),
                f"honest {name}": m.Judge(m.Belief.HONEST, person),
                f"accuse {name}": m.Accuse(person),
                f"the cake thief is {name}": m.Accuse(person),
                f"where {name}": m.Look(person),
            }
            assert {line: parse(case, line) for line in expected} == expected
    assert (parse(case, "hint"), parse(case, "undo")) == (m.AskHint(), m.Undo(own=True))


def test_hints_can_be_typed_through_a_case_with_awkward_names():
    made = theme(suspects=AWKWARD[1], rooms=["Room 12", "back room", "map room", "Mark's den", "corner", "look-out"])
    table = Table(Edition("mystery", *generate("medium", 1, made)))
    table.follow_hints()
    assert table.view["ending"]["win"]


def test_the_victim_answers_to_the_themes_word_and_a_verb_still_works_beside_its_namesake():
    case = silent(theme(suspects=[*FOUR, "Mark"], victims=["the Victoria sponge"]))
    assert parse(case, "place the cake r1c1") == m.Place("victoria-sponge", "r1c1")
    assert parse(case, "mark ben r1c1") == m.Pencil("ben", ("r1c1",))
    assert parse(case, "the thief is ben") == m.Accuse("ben")


def test_a_shared_initial_takes_nobody_elses_letter():
    letters = english(silent(theme(suspects=["Adam", "Ava", "Émile", "Vera", "Zed"], victims=["the pie"]))).letters
    assert letters == {"adam": "A", "ava": "B", "emile": "E", "vera": "V", "zed": "Z", "pie": "P"}


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("ben", 'players would type "ben" just like "Ben" on line 3'),
        ("Bén", 'just like "Ben" on line 3'),
        ("Kitchen", 'just like "kitchen" in the rooms of "cake"'),
        ("Cross", "reads as part of a command"),
        ("Row 3", "reads as part of a command"),
        ("R2C2", "reads as part of a command"),
        ("J.", "reads as part of a command"),
        ("🙂", "needs a letter"),
        ("N" * 33, "must have 1 to 32 characters"),
        ("a{b}", "curly brackets"),
    ],
)
def test_a_name_that_cannot_work_is_refused_on_its_own_line(name, message):
    ((line, found),) = problems('suspects = """\nBen\n\nDev\n' + name + '\nGus\nHal\n"""')
    assert line == 6
    assert message in found


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ('suspect = ["Ana"]', 2, 'Did you mean "suspects"?'),
        ('suspects = ["Ana"]', 2, "must have 5 to 100 entries, not 1"),
        ('suspects = "Ana, Ben, Cy, Di, Ed"', 2, "each name in quotes of its own"),
        ("victims = [\n7]", 3, "must be a string"),
        ('victims = [{ nam = "the pie" }]', 2, 'Did you mean "name"?'),
        ('victims = [{ name = "the pie", picture = "pie.png" }]', 2, 'cannot read "pie.png": there is no such file'),
        ('victims = [{ name = "the pie", picture = "lemon-cak" }]', 2, 'Did you mean "lemon-cake"?'),
        ('rooms = ["den", "pit", "bay", "nook",\n{ name = "hut", furniture = ["chiar"] }]', 3, 'Did you mean "chair"?'),
        ('furniture = [{ name = "box", blocks = "yes" }]', 2, "must be true or false"),
        ('furniture = [{ name = "box", letter = "." }]', 2, "must be one letter"),
        ("case_titles = [[], []]", 2, "must have 1 to 100 entries"),
        (f'case_titles = [["{"a" * 70}"], ["{"b" * 70}"]]', 2, "a title may have 120 characters"),
        ('[words]\nculprit = ""', 3, "must have 1 to 40 characters"),
        ('[words]\ndeed = "hid"\ntitle = "Ours"', 4, 'move "title" above the line [words]'),
        ("format = 2", 2, "reads only format 1"),
    ],
)
def test_a_mistake_is_reported_with_its_line(text, line, message):
    found = problems(text)
    assert found[0][0] == line
    assert message in found[0][1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('suspects = ["Ana", "Ben", "Cy", "Di", "Ed"]', 'begin with a line such as based_on = "cake"'),
        (starter.write(bundled.theme("cake")).replace("based_on", "#").replace("deed =", "#"), "has no deed."),
        ('based_on = "cakes"', 'Did you mean "cake"?'),
        (LODGE, "this is a game, not a theme"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_never_falls_back_on_the_murder(text, message):
    with pytest.raises(Malformed) as raised:
        bundled.read(source(text))
    assert message in str(raised.value)


@pytest.mark.parametrize(
    "content",
    [
        SVG.format("<script>alert(1)</script>"),
        SVG.format('<g onLoad="alert(1)"/>'),
        SVG.format('<a x:href="javascript:alert(1)"/>'),
        SVG.format('<a><set attributeName="href" to="javascript:alert(1)"/></a>'),
        SVG.format('<use href="data:image/svg+xml,%3Csvg/%3E"/>'),
        SVG.format("<foreignObject/>"),
        SVG.format('<iframe xmlns="http://www.w3.org/1999/xhtml"/>'),
        '<?xml-stylesheet href="#x" type="text/xsl"?>' + SVG.format(""),
        '<!DOCTYPE svg [<!ENTITY a "b">]>' + SVG.format(""),
        '<!DOCTYPE svg [<!ATTLIST svg onload CDATA "alert(1)">]>' + SVG.format(""),
        '<?xml version="1.0" encoding="nonsense"?>' + SVG.format(""),
        "<html></html>",
        SVG.format("<g>"),
        "GIF89a",
        "",
    ],
)
def test_a_picture_that_is_more_than_a_drawing_is_refused_in_a_theme_and_in_a_case(content):
    assert problems('cover = "a.svg"', {"a.svg": content.encode()})[0][1].startswith("cover: ")
    with pytest.raises(Malformed, match=r"pictures\.chair: "):
        casefile.read(source(LODGE.replace("= 1", "= 2") + '[pictures]\nchair = "a.svg"', {"a.svg": content.encode()}))


def test_a_drawing_from_an_editor_is_taken_and_kept_byte_for_byte():
    body = '<!-- é -->\r\n<use x:href="#a"/><image href="data:image/png;base64,AAAA"/>'
    doctype = '<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd">'
    content = f'\ufeff<?xml version="1.0"?>{doctype}{SVG.format(body)}'.encode()
    case = silent(theme('cover = "a.svg"', {"a.svg": content}))
    assert read(casefile.write(case)).cover.content == content


def test_pictures_have_limits_and_the_largest_theme_still_makes_a_case_file_that_opens():
    files = {f"{n}.png": (PNG + bytes([n])).ljust(MAX_PICTURE_BYTES, b"\xff") for n in range(7)}
    assert "Shrink it" in problems('cover = "a.png"', {"a.png": files["0.png"] + b"!"})[0][1]

    def cast(count):
        people = (f'{{ name = "Pupil {n}", picture = "{n}.png" }}' for n in range(count))
        bare = f'cover = ""\nvictims = ["the pie"]\nfurniture = ["chair"]\nrooms = {[*FOUR, "den", "pit"]}\n'
        return f"{bare}suspects = [{', '.join(people)}]"

    assert f"at most {MAX_PICTURES_BYTES:,}" in problems(cast(7), files)[0][1]
    case = silent(theme(cast(6), files), 7)
    written = casefile.write(case)
    assert sum(map(len, case.assets().values())) == MAX_PICTURES_BYTES
    assert len(written.encode()) < MAX_SOURCE_BYTES
    assert read(written) == case


def test_a_written_case_has_words_and_pictures_only_in_format_2():
    picture = base64.b64encode(PNG).decode()
    text = f'{LODGE}[words]\ndeed = "tickled"\n[pictures]\nvera = "data:image/png;base64,{picture}"\n'
    with pytest.raises(Malformed, match="Write format = 2"):
        read(text)
    case = read(text.replace("format = 1", "format = 2"))
    assert case.words == attrs.evolve(MURDER, deed="tickled", deed_passive="tickled")
    assert case.assets() == {case.picture_of("vera"): PNG}
    assert case.picture_of("vera").endswith(".png")
