"""A match as pure logic, with no event loop: finding games, tokens, a match's core, and what each viewer is told."""
