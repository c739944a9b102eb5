"""A story with one of everything that the page can show, with plain pictures and silent sounds."""

import shutil
import wave
from pathlib import Path

PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 300"><path fill="{}" d="M0 0h400v300H0z"/></svg>'
COLOURS = {"cover": "plum", "shop": "teal", "glow": "orange", "lamp": "grey", "coin": "gold"}
# Each sound has a length of its own, by which a test knows which one the page has played.
MILLISECONDS = {"rain": 500, "bell": 300, "click": 50, "c": 110, "d": 120, "e": 130}


def write_workshop(folder):
    """Return the path of the story."""
    for name, colour in COLOURS.items():
        (folder / f"{name}.svg").write_text(PICTURE.format(colour))
    for name, length in MILLISECONDS.items():
        with wave.open(str(folder / f"{name}.wav"), "wb") as sound:
            sound.setparams((1, 2, 8000, 0, "NONE", ""))
            sound.writeframes(bytes(16 * length))
    return shutil.copy(Path(__file__).with_suffix(".toml"), folder)
