"""Stories as plain dictionaries, and the way from one to a file or to a compiled story."""

import json

from eventgame.data.source import Source
from eventgame.story.file.reader import read_story


def inline(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{json.dumps(key)} = {inline(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(inline, value)) + "]"
    return json.dumps(value)


def to_toml(story):
    sections = [("", {key: value for key, value in story.items() if not isinstance(value, dict | list)})]
    for key, value in story.items():
        if key in ("rooms", "things"):
            sections += [(f"[{key}.{name}]", table) for name, table in value.items()]
        elif isinstance(value, dict):
            sections.append((f"[{key}]", value))
        elif isinstance(value, list):
            sections += [(f"[[{key}]]", table) for table in value]
    lines = []
    for heading, table in sections:
        lines += [heading, *(f"{json.dumps(key)} = {inline(value)}" for key, value in table.items())]
    return "\n".join(lines).lstrip() + "\n"


def compiled(story):
    """From a dictionary or from TOML."""
    return read_story(Source("story.toml", story if isinstance(story, str) else to_toml(story)))
