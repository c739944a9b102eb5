"""The store that keeps one file for each match."""
