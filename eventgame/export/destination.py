"""Writes an export as a folder, a zip or one HTML file. It may replace an earlier export, and nothing else."""

import contextlib
import os
import zipfile
from pathlib import Path

from eventgame.export.engine_files import zipped
from eventgame.export.python_files import Files
from eventgame.export.site import Site, Stamp

# As itch.io allows in one zip.
MOST_FILES_IN_A_ZIP = 1000
_PAGE = "index.html"
_ZIP_SUFFIX, _PAGE_SUFFIXES = ".zip", (".html", ".htm")
# Windows makes these and hides them, so a folder with nothing else in it looks empty.
_HIDDEN_ON_WINDOWS = ("thumbs.db", "desktop.ini")


class BadDestination(Exception):
    """The message says why."""


def looks_like_an_export(path: Path) -> bool:
    return path.suffix.lower() in (_ZIP_SUFFIX, *_PAGE_SUFFIXES) or (path / _PAGE).exists()


class Destination:
    def __init__(self, path: Path) -> None:
        """Raises `BadDestination` or `OSError`, so that a bad name is known before the work is done."""
        self.path = path
        suffix = "" if path.is_dir() else path.suffix.lower()
        self.is_zip, self.is_one_file = suffix == _ZIP_SUFFIX, suffix in _PAGE_SUFFIXES
        if not (nearest := next(each for each in path.absolute().parents or [path] if each.exists())).is_dir():
            raise BadDestination(f"{path} cannot be written, since {nearest} is a file and not a folder.")
        self.earlier = self._earlier_stamp()
        if self.earlier is None and self._is_taken():
            raise BadDestination(f"{path} holds something other than an export, and was left as it is.")

    def write(self, site: Site) -> int:
        """Returns the size in bytes. Raises `BadDestination` or `OSError`."""
        if self.is_one_file:
            return _write_whole(self.path, site.one_file())
        files = site.folder()
        if not self.is_zip:
            return self._write_folder(files)
        if len(files) >= MOST_FILES_IN_A_ZIP:
            raise BadDestination(f"The game has {len(files):,} files, too many for itch.io. Export it as .html.")
        return _write_whole(self.path, zipped(files, zipfile.ZIP_DEFLATED))

    def _is_taken(self) -> bool:
        """An empty file is free, and so is a folder that has only hidden files, such as a repository's."""
        if self.path.is_dir():
            names = (entry.name.lower() for entry in self.path.iterdir())
            return any(not name.startswith(".") and name not in _HIDDEN_ON_WINDOWS for name in names)
        is_empty_file = (self.is_zip or self.is_one_file) and self.path.is_file() and not self.path.stat().st_size
        return self.path.exists() and not is_empty_file

    def _earlier_stamp(self) -> Stamp | None:
        with contextlib.suppress(FileNotFoundError, NotADirectoryError, zipfile.BadZipFile, KeyError):
            if self.is_zip:
                with zipfile.ZipFile(self.path) as archive:
                    return Stamp.in_page(archive.read(_PAGE))
            return Stamp.in_page((self.path if self.is_one_file else self.path / _PAGE).read_bytes())
        return None

    def _write_folder(self, files: Files) -> int:
        """The page comes after its files and before the old ones go, so a folder that is being served stays whole."""
        size = sum(_write_whole(self.path / name, content) for name, content in files.items())
        for name in set(self.earlier.files if self.earlier else ()) - set(files):
            if (old := (self.path / name).resolve()).is_relative_to(self.path.resolve()):
                old.unlink(missing_ok=True)
        return size


def _write_whole(path: Path, content: bytes) -> int:
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(content)
        partial.replace(path)
    except OSError as error:
        raise BadDestination(f"{path} cannot be written: {error.strerror}.") from None
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()
    return len(content)
