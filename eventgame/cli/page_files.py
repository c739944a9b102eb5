"""Writing the pages that `--html` asks for. One may replace an earlier page, but never a file of another sort."""

from pathlib import Path

from eventgame.cli.common import Failure, warn, write_file
from eventgame.formats.logfile import START_OF_A_LOG

_ADVICE = "and was left as it is. --html wants the name of the page to write."


def check_page_name(page: Path) -> None:
    """Call it before the work too, since that may be long. A save may have any name, so it is known by its bytes."""
    try:
        if not page.parent.is_dir():
            raise Failure(f"{page}: there is no folder {page.parent}")
        if not page.is_file():
            return
        with page.open("rb") as file:
            start = file.read(64)
    except OSError as error:
        raise Failure(f"{page}: {error.strerror}") from None
    if start.startswith(START_OF_A_LOG) or page.suffix == ".msgpack":
        raise Failure(f"{page} is a save, {_ADVICE}")
    if page.suffix == ".toml":
        raise Failure(f"{page} is a game file, {_ADVICE}")
    if start and page.suffix.lower() not in (".html", ".htm") and not start.lower().startswith(b"<!doctype html"):
        raise Failure(f"{page} is not a page, {_ADVICE}")


def write_page(page: Path, html: str) -> None:
    check_page_name(page)
    write_file(page, html.encode(), overwrite=True)
    warn(f"Wrote {page}")
