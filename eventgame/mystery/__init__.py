"""The mystery: a murder that is solved by placing people on a floor plan."""

from eventgame.mystery.game import MysteryGame

__all__ = ["MysteryGame"]
