"""`eventgame language`: write a language's files beside a story, to translate or to change."""

from pathlib import Path

import click

from eventgame.cli.common import Failure, write_file
from eventgame.languages import GAME, PAGES, WORDS, Language, base_code, bundled_codes, bundled_file
from eventgame.story.file.language import language_code


@click.command("language")
@click.argument("code")
def command(code: str) -> None:
    """Write languages/CODE/: the engine's sentences and words, for a story in this folder to use.

    They are in that language if eventgame has it, and otherwise in English, to be translated.
    """
    if (usual := language_code(code)) is None:
        raise Failure(f'"{code}" is not the code of a language. Give one such as "de" or "pt-BR".')
    folder, base = Path("languages", usual), base_code(Language(usual))
    try:
        folder.mkdir(parents=True)
    except OSError as error:
        raise Failure(f"{folder}: {error.strerror}") from None
    for name in (GAME, PAGES, WORDS):
        write_file(folder / name, bundled_file(base if base in bundled_codes() else "en", name).encode())
    click.echo(f'Wrote {GAME}, {PAGES} and {WORDS} in {folder}. A story beside it uses them with language = "{usual}".')
