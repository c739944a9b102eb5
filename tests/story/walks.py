"""Walks through Upstairs, as canonical commands."""

TO_THE_DRAWER = ("take torch", "go down", "take screwdriver", "go up", "go west", "use screwdriver on drawer")
DRAWER_TO_THE_BOX = ("take key", "go east", "use key on door", "go east")
TO_THE_BOX = (*TO_THE_DRAWER, *DRAWER_TO_THE_BOX)
OPEN_THE_BOX = "enter 1903 on box"
BOX_TO_THE_END = ("take fuse", "go west", "go down", "use fuse on fuse_box", "go up", "go up")

# Passes by both clues.
SHORTEST = (*TO_THE_BOX, OPEN_THE_BOX, *BOX_TO_THE_END)


def to_the_box(photograph: bool = False, calendar: bool = False) -> tuple[str, ...]:
    """As far as the closed box, with the photograph in hand and the calendar read, or not."""
    return (
        *TO_THE_DRAWER,
        *(("take photograph", "examine photograph") if photograph else ()),
        *DRAWER_TO_THE_BOX,
        *(("examine calendar",) if calendar else ()),
    )
