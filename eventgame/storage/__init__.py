"""The stores that keep logs: in a directory, in PostgreSQL, or in memory."""
