"""How large a story may be. Each is far past what a person writes, and keeps a hostile file from stalling a server."""

MAX_ENTRIES = 5_000  # of each sort: rooms, things, variables, rules, hints, endings ...
MAX_CONDITION_DEPTH = 50  # conditions are tested by recursion
MAX_THING_DEPTH = 100
MAX_COUNTER = 1_000_000
MAX_REVISION = 2**53 - 1  # the largest integer that every JSON client reads exactly
MAX_IMAGE_BYTES = 2 * 1024 * 1024
MAX_SOUND_BYTES = 8 * 1024 * 1024
MAX_IMAGES_BYTES = 64 * 1024 * 1024  # with the sounds. A server keeps them in memory
MAX_SUGGESTIONS = 200  # each compares a word with every id; mistakes past these are reported without one
MAX_CONDITION_PARTS = 2_000  # that named conditions may bring into one condition: each name can double them
MAX_SECRET_DIGITS = 20
MAX_DRAWS = 1_000  # that one code or file name is checked for
MAX_CHOICES = 100  # buttons, dials, faces of a dial, or steps of a sequence
MAX_COOLDOWN_SECONDS = 3_600
MAX_COUNTDOWN_SECONDS = 7 * 24 * 3_600
