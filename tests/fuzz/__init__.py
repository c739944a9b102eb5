"""Fuzz targets for everything that reads a stranger's bytes; see docs/testing.md."""
