"""The themes that a server offers, as the plain data of a kind's setup and back."""

from collections.abc import Sequence

from eventgame.data.source import Source, suggest
from eventgame.data.vocabulary import Data
from eventgame.kind import BadOptions, Bundled
from eventgame.mystery.themes import bundled, themefile
from eventgame.mystery.themes.model import Theme


def read_setup(choices: Sequence[str | Source]) -> Data:
    """With no choices, every bundled theme. Raises `BadOptions` or `Malformed`."""
    try:
        themes = list(dict.fromkeys(map(bundled.chosen, choices or bundled.NAMES)))
    except bundled.UnknownTheme as error:
        raise BadOptions(str(error)) from None
    names = [theme.name for theme in themes]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise BadOptions(f'two themes are both called "{twice}". A theme is named after its file, so rename one.')
    return {"themes": [{"name": theme.name, "tables": themefile.tables(theme)} for theme in themes]}


class OfferedThemes:
    """A theme is read only when it is wanted. The first is the default."""

    def __init__(self, setup: Data) -> None:
        self._tables = {each["name"]: each["tables"] for each in setup["themes"]}

    def name_in(self, options: Data) -> str:
        """The name of the theme that a match's options ask for. Raises `BadOptions`."""
        name = options.get("theme", next(iter(self._tables)))
        if type(name) is not str or name not in self._tables:
            advice = suggest(name, self._tables) if type(name) is str else ""
            raise BadOptions(f"The theme must be one that is offered here: {', '.join(self._tables)}.{advice}")
        return name

    def theme(self, name: str) -> Theme:
        return themefile.from_tables(name, self._tables[name])

    def as_game(self, game: str) -> Bundled:
        """The generated game, which looks as its default theme does."""
        themes = [self.theme(name) for name in self._tables]
        listed: list[Data] = [
            {
                "id": theme.name,
                "title": theme.title,
                "blurb": theme.words.blurb,
                "cover": theme.cover.name if theme.cover else "",
                "tiers": theme.tiers,
            }
            for theme in themes
        ]
        return Bundled(
            game,
            themes[0].title,
            blurb=listed[0]["blurb"],
            cover=listed[0]["cover"],
            choices={"theme": listed},
            assets={picture.name: picture.content for theme in themes for picture in theme.pictures()},
        )
