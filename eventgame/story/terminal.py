"""What the terminal knows of a story: its headings, and the words that it can complete."""

from eventgame.data.vocabulary import Data
from eventgame.presentation import Drawing

_VERBS = ("look", "examine", "take", "open", "use", "enter", "go", "wait", "inventory", "hint", "again", "help")


class StoryDrawing(Drawing):
    def heading(self, view: Data) -> str:
        return str(view["room"]["name"])

    def completions(self, view: Data, first: bool) -> list[str]:
        things = [thing["name"] for thing in (*view["things"], *view["inventory"])]
        verbs = view["verb_names"].values() if "verb_names" in view else [*_VERBS, *view["verbs"]]
        exits = (way["name" if "verb_names" in view else "id"] for way in view["exits"])
        return [word.lower() for word in (*(verbs if first else things), *exits)]

    def claims(self, view: Data, word: str) -> bool:
        exits = [way["id"] for way in view["exits"]]
        return word in (*view["bare_verbs"], *exits) or (word == "exit" and "out" in exits)
