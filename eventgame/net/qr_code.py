"""A link as a QR code, for a page or a terminal to draw."""

# Room for an invitation at a long address. It also bounds the few milliseconds that anyone can make a server spend.
MAX_QR_BYTES = 256


def qr_rows(text: str) -> list[str]:
    """One string for each row, with "1" for a dark square. The blank margin that a code needs is left out."""
    import segno

    # Choosing the best of the eight masks would take eight times as long.
    return ["".join(map(str, row)) for row in segno.make_qr(text, error="m", mask=2).matrix]
