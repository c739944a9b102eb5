"""Codes, and the folding that lets `19 03` and `１９０３` be `1903`.

Folding rests on Python's Unicode tables, so it is done once, when a story is read or a code is typed, and its result
is saved. The rules compare saved strings and never fold.
"""  # noqa: RUF002

import unicodedata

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


def fold(text: str) -> str:
    """The text without case, accents, width, spaces or punctuation, and with its digits in ASCII."""
    if text.isascii() and text.isalnum():
        return text.lower()
    plain = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold()).translate(_STROKED)
    return "".join(str(unicodedata.decimal(character, character)) for character in plain if _counts(character))


def _counts(character: str) -> bool:
    if combining := unicodedata.combining(character):
        return combining in _SPELLING_MARKS
    is_variation_selector = "\ufe00" <= character <= "\ufe0f"
    category = unicodedata.category(character)
    return category[0] not in "ZP" and category not in ("Cc", "Cf", "Cs") and not is_variation_selector
