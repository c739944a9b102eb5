"""A contest as pure logic: its own log's rules, what its teams' matches must record, and its results."""

# A contest's own log is kept as a match of this kind.
KIND = "contest"
