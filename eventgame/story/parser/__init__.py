"""Turns a typed line into a command. Every word must fit the grammar or be filler, or else nothing is done.

`parse` cuts a line into clauses. `sentence` takes a verb off a clause and tries the shapes that `words.toml` lists
for it, `meanings` makes a command of a shape that fits, and `code_entry` finds a code among other words. No log rests
on any of this, so it is free to change.
"""
