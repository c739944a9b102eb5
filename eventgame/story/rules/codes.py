"""Codes, and the folding that lets `19 03` and `１９０３` be `1903`.

Folding rests on Python's Unicode tables, so it is done once, when a story is read or a code is typed, and its result
is saved. The rules compare saved strings and never fold.

Folding drops brackets, so these forms cannot be mistaken for a folded code or for each other: `(2.5)` for a number,
`[up up left]` for a sequence, and `{...}` for the stand-in of a code that holds a secret.
"""  # noqa: RUF002

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

import attrs

# Accented letters that Unicode does not take apart.
_STROKED = str.maketrans("øłđħı", "oldhi")
# Combining classes whose marks spell another sound instead of accenting one: kana voicing, Indic, Thai, Tibetan.
_SPELLING_MARKS = frozenset([7, 8, 9, *range(84, 133)])


@attrs.frozen
class Code:
    text: str
    folded: str

    def form(self, exact: bool) -> str:
        """What is compared at a lock that is `exact`, or is not."""
        return self.text if exact else self.folded

    @property
    def is_stand_in(self) -> bool:
        return self.folded.startswith("{")

    @property
    def number(self) -> Fraction | None:
        return Fraction(self.folded[1:-1]) if self.folded.startswith("(") else None


def stand_in(text: str) -> Code:
    return Code(text, f"{{{text}}}")


def number_form(number: Decimal) -> str:
    written = f"{number:f}"
    written = written.rstrip("0").rstrip(".") if "." in written else written
    return f"({written if number else 0})"


def sequence_form(steps: Sequence[str], any_order: bool) -> str:
    return f"[{' '.join(sorted(steps) if any_order else steps)}]"


def fold(text: str) -> str:
    """The text without case, accents, width, spaces or punctuation, and with its digits in ASCII."""
    if text.isascii():
        return text.lower() if text.isalnum() else text.lower().translate(_ASCII_THAT_DOES_NOT_COUNT)
    plain = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold()).translate(_STROKED)
    return "".join(str(unicodedata.decimal(character, character)) for character in plain if _counts(character))


def fold_with_marks(text: str) -> str:
    """As format 2 folds a code: `#` and `*` count."""
    if text.isascii() and "#" not in text and "*" not in text:
        return fold(text)
    pieces = re.split("([#*])", unicodedata.normalize("NFKD", text).replace("♯", "#"))
    return "".join(piece if piece in ("#", "*") else fold(piece) for piece in pieces)


def _counts(character: str) -> bool:
    if combining := unicodedata.combining(character):
        return combining in _SPELLING_MARKS
    is_variation_selector = "\ufe00" <= character <= "\ufe0f"
    category = unicodedata.category(character)
    return category[0] not in "ZP" and category not in ("Cc", "Cf", "Cs") and not is_variation_selector


_ASCII_THAT_DOES_NOT_COUNT = dict.fromkeys(point for point in range(128) if not _counts(chr(point)))
