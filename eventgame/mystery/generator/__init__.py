"""Makes new cases, and measures what it makes."""
