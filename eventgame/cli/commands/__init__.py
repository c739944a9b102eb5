"""One module for each command that fits every kind of game."""
