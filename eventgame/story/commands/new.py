"""`eventgame new`: write a small story to start from."""

import json
import re
import shlex
import string
import unicodedata
import zlib
from pathlib import Path

import click

from eventgame.cli.commands.schema import schema_text
from eventgame.cli.common import Failure, program, write_file
from eventgame.languages import bundled_codes, bundled_file
from eventgame.story.file.keys import schema
from eventgame.story.file.language import unknown_language
from eventgame.text import clean

_SCHEMA_FILE = "story.schema.json"


@click.command("new")
@click.argument("name")
@click.option("--language", default="en", metavar="CODE", help="The language of the story, such as es or fr.")
def command(name: str, language: str) -> None:
    """Write NAME.toml: a small story, with comments, that is ready to play and to prove.

    Beside it goes story.schema.json, with which an editor completes and explains the keys.
    """
    if (code := language.lower()) not in bundled_codes():
        raise Failure(unknown_language(language))
    words = re.sub(r"[\s_-]+", " ", Path(name).name.removesuffix(".toml")).strip(" .")
    if not words or not name.isprintable() or name.endswith("/"):
        raise Failure(f'"{name}" will not do as a name. Try one such as "lighthouse".')
    path = Path(name.removesuffix(".toml") + ".toml")
    template = string.Template(bundled_file(code, "new_story.toml"))
    title = json.dumps(words[0].upper() + words[1:], ensure_ascii=False)[1:-1]
    write_file(path, f"#:schema ./{_SCHEMA_FILE}\n\n{template.substitute(id=_id(words), title=title)}".encode())
    write_file(path.with_name(_SCHEMA_FILE), schema_text(schema()).encode(), overwrite=True)

    file, page = _as_argument(path), _as_argument(path.with_suffix(".html"))
    click.echo(f"Wrote {file}, and {_SCHEMA_FILE} for your editor. The story's comments explain each part. Next:")
    steps = {
        f"dev {file}": "to play it in a browser as you edit",
        f"check {file}": "to prove it fair",
        f"export {file} --out {page}": "to publish it",
    }
    for step, why in steps.items():
        click.echo(f"  {program()} {step:{max(map(len, steps))}}   {why}")


def _as_argument(path: Path) -> str:
    return clean(shlex.quote(f"./{path}" if str(path).startswith("-") else str(path)))


def _id(words: str) -> str:
    """Saves are found by the id, so names in other scripts must not all come to the same one."""
    plain = unicodedata.normalize("NFKD", words).encode("ascii", "ignore").decode().lower()
    found = "_".join(re.findall("[a-z0-9]+", plain))
    if not words.isascii() and not re.search("[a-z]", found):
        return f"story_{zlib.crc32(words.encode()):08x}"
    return found if found[:1].isalpha() else f"story_{found}".rstrip("_")
