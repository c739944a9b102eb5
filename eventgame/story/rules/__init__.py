"""What a story is, and what each command does in it. Nothing here does I/O or words a sentence."""
