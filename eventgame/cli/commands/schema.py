"""`eventgame schema`: print the JSON Schema of game files, for editors."""

import json
import pkgutil

import click

from eventgame import presentation
from eventgame.cli.common import Failure
from eventgame.data.vocabulary import Data

_DRAFT = "http://json-schema.org/draft-07/schema#"


@click.command("schema")
@click.argument("kind", required=False)
def command(kind: str | None) -> None:
    """Print a JSON Schema, with which an editor completes, explains and checks the keys of a game file.

    With a KIND, such as story or case, it is for that sort of file alone, which gives better completion. Save it
    beside the file, as schema.json say, and begin the file with the line: #:schema ./schema.json
    """
    installed = presentation.installed().items()
    schemas = {name: pkgutil.resolve_name(shown.schema)() for name, shown in installed if shown.schema}
    by_title = {each["title"]: each for each in schemas.values()}
    chosen: Data | None
    if kind is None:
        chosen = {"title": "game", "description": "A game file for eventgame.", "anyOf": [*schemas.values()]}
    elif (chosen := (schemas | by_title).get(kind)) is None:
        raise Failure(f'There is no schema "{kind}". The schemas are: {", ".join(by_title)}.')
    click.echo(schema_text(chosen), nl=False)


def schema_text(schema: Data) -> str:
    return json.dumps({"$schema": _DRAFT, **schema}, indent=1) + "\n"
