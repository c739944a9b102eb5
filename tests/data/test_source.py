import pytest

from eventgame.data.source import MAX_SOURCE_BYTES, Malformed, Source

TEXT = '''\
title = """one
[not.a.table]
two = 2"""   # [nor.this]
a.b."c.d" = 1.5
[[rules]]
do = [
    "x",  # ]
    { when = 'y', more = [1, 2] },
]
[[rules]]
on = "café"
[[rules.text]]
[[rules.text]]
say = 1
'''


@pytest.mark.parametrize(
    ("where", "line"),
    [
        (("title",), 1),
        (("a", "b", "c.d"), 4),
        (("rules", 0), 5),
        (("rules", 0, "do", 0), 7),
        (("rules", 0, "do", 1, "more", 1), 8),
        (("rules", 1, "on"), 11),
        (("rules", 1, "missing"), 10),
        (("rules", 1, "text", 1, "say"), 14),
        (("not",), 1),
    ],
)
def test_a_value_is_found_on_its_line(where, line):
    assert Source("f", TEXT).line(where) == line


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_an_editor_saved_it(encoding, newline):
    assert Source.decode("f", TEXT.replace("\n", newline).encode(encoding)).text == TEXT


@pytest.mark.parametrize(
    ("data", "error"),
    [
        (TEXT.encode("cp1252"), "f:11: this is not UTF-8 text"),
        (b"a = 1\nb = \n", "f:2: not valid TOML"),
        ("a = 1\nb = “x”\n".encode(), "f:2: .*curly quotes"),
        (b"lock = { code = 0451 }", "f:1: .*A code needs quotes"),
        (b"win = True", "f:1: .*in lower case"),
        (b"a = " + b"[" * 5000, "f:1: nested more than 32"),
        (b"a" + b".a" * 5000 + b" = 1", "f:1: nested more than 32"),
        (b"a = " + b"9" * 5000, "not valid TOML"),
        (b" " * (MAX_SOURCE_BYTES + 1), "f: a game file may hold at most"),
        ("a = 1\nb\xa0= 2\n".encode(), "f:2: .*no-break space"),
        (b"```toml\na = 1\n```\n", "f:1: .*Markdown"),
        (b'image = "pictures\\hall.svg"', "f:1: .*backslash"),
    ],
    ids=[
        "cp1252",
        "syntax",
        "curly",
        "zero",
        "capital",
        "brackets",
        "dots",
        "digits",
        "size",
        "space",
        "fence",
        "path",
    ],
)
def test_a_bad_file_gets_its_line_and_cause(data, error):
    with pytest.raises(Malformed, match=error):
        Source.decode("f", data).parse()


def test_toml_1_1_is_read_on_every_python():
    source = Source("f", 'exits = {\n  north = { to = "garden", },  # a comment\n  south = "a\\x41",\n}\n')
    assert source.parse() == {"exits": {"north": {"to": "garden"}, "south": "aA"}}
    assert source.line(("exits", "south")) == 3
