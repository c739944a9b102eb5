"""Playing a case: commands, marks, hints, and what players are told."""
