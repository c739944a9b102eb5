"""Themes: the people, places, pictures and words from which cases are generated. See docs/mystery-themes.md."""

DEFAULT = "manor"
