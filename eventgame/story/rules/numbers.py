"""Reads a number as people write it: "$2,500", "2,5" or "-40°"."""

import re
import unicodedata
from decimal import Decimal

# Far more than any puzzle needs. Exact arithmetic on thousands of digits would hold up a server.
_MAX_CHARACTERS = 100
_RESPELT = str.maketrans(dict.fromkeys("−‐‑‒–—－", "-") | {"＋": "+", "．": ".", "，": ",", "٫": "."})
_UNITS = "°º˚%％"


def read_number(text: str, decimal_mark: str = ".") -> Decimal | None:
    """The number, or none if the text is no number. Where two readings fit, the one with this `decimal_mark` wins."""
    if len(text) > _MAX_CHARACTERS:
        return None
    kept = (each for each in text.translate(_RESPELT) if each not in _UNITS and unicodedata.category(each) != "Sc")
    plain = " ".join("".join(str(unicodedata.decimal(each, each)) for each in kept).split())
    for mark, other in (".,", ",.") if decimal_mark == "." else (",.", ".,"):
        grouped = rf"[1-9]\d{{0,2}}(?P<gap>[{other} ])\d{{3}}(?:(?P=gap)\d{{3}})*"
        found = re.fullmatch(rf"(?P<sign>[+-]?) ?(?P<whole>{grouped}|\d*)(?:[{mark}](?P<part>\d*))?", plain)
        if found and (found["whole"] or found["part"]):
            return Decimal(f"{found['sign']}0{re.sub('[^0-9]', '', found['whole'])}.{found['part'] or 0}")
    return None
