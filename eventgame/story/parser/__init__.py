"""Turns what a player types into a story's commands."""
