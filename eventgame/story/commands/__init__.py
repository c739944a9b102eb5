"""The story's subcommands: `new`, `check` and `map`."""
