"""The operating system: what differs from one to another, and child processes. Nothing here knows a game."""
