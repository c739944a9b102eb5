"""A game server for escape rooms, adventures and deduction puzzles, whose saves are event logs."""
