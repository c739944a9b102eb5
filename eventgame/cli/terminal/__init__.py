"""Playing in a terminal: reading lines, and drawing what the game answers."""
