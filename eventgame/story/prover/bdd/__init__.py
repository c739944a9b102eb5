"""The search for large stories, which holds sets of states as binary decision diagrams."""
