"""Bytes to and from values, with no I/O: the frames of a log, and the messages on the wire."""
