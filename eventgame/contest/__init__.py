"""A contest as pure logic: its own log's rules, what its teams' matches must record, and its results."""
