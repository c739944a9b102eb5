"""The story kind: escape rooms and adventures, each written as one TOML file."""
