"""The story kind: escape rooms and adventures, each written as one TOML file."""

from eventgame.story.game import StoryGame

__all__ = ["StoryGame"]
