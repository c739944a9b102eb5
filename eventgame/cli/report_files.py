"""Writing the pages of `replay` and `report`, which are made from saves and must never take the place of one."""

from pathlib import Path

from eventgame.cli.common import Failure, warn, write_file

_START_OF_A_LOG = b"\x93\xce"


def check_page_name(page: Path) -> None:
    """Call it before the work. A save may have any name, so it is known by its bytes."""
    try:
        if not page.parent.is_dir():
            raise Failure(f"{page}: there is no folder {page.parent}")
        if page.is_file():
            with page.open("rb") as file:
                if file.read(len(_START_OF_A_LOG)) == _START_OF_A_LOG:
                    raise Failure(
                        f"{page} is a save, and was left as it is. --html wants the name of the page to write."
                    )
    except OSError as error:
        raise Failure(f"{page}: {error.strerror}") from None


def write_page(page: Path, html: str) -> None:
    write_file(page, html.encode(), overwrite=True)
    warn(f"Wrote {page}")
