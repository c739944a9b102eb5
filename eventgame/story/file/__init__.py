"""Reads a story's TOML file into a `Story`, or into a list of its mistakes."""
