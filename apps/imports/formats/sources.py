"""A folder, a zip or one file, read through one interface. Archives are never unpacked to disk."""

import json
import os
import posixpath
import zipfile
import zlib
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from apps.core.errors import InputError
from apps.core.text import storable
from apps.imports.formats.notes import Note

MAX_FILES = 5_000_000
MAX_EXPANSION = 100
"""Beyond its first gigabyte, how many times larger than itself a zip may claim to unpack."""


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name in ("__MACOSX", "Thumbs.db", "desktop.ini")


class Source(ABC):
    """Paths are relative and use forward slashes. The top folder is ""."""

    name: str

    def note(self, path: str, reason: str) -> Note:
        return Note(self.shown(path), storable(reason).removeprefix(f"{self.shown(path)} "))

    def shown(self, path: str) -> str:
        return storable(posixpath.join(self.name, path).rstrip("/"))

    @abstractmethod
    def listing(self, skipped: list[Note]) -> dict[str, list[str]]:
        """The file names in each folder."""

    @abstractmethod
    def _open(self, path: str) -> tuple[IO[bytes], int]: ...

    @contextmanager
    def open(self, path: str, limit: int) -> Iterator[IO[bytes]]:
        name = posixpath.basename(path)
        try:
            file, size = self._open(posixpath.normpath(path))
        except (FileNotFoundError, KeyError) as error:
            raise InputError(f"{name} is missing") from error
        except (OSError, ValueError, RuntimeError, zipfile.BadZipFile) as error:
            cause = "it is encrypted" if "encrypted" in str(error) else getattr(error, "strerror", error)
            raise InputError(f"{name} cannot be read: {cause}") from error
        with file:
            if size > limit:
                raise InputError(f"{name} is larger than the limit of {limit >> 20} MB")
            try:
                yield file
            except (zipfile.BadZipFile, zlib.error, EOFError) as error:
                raise InputError(f"{name} is damaged in the archive") from error

    def read(self, path: str, limit: int) -> bytes:
        with self.open(path, limit) as file:
            return file.read()

    def read_json(self, path: str, limit: int) -> Any:
        try:
            return json.loads(self.read(path, limit))
        except (ValueError, RecursionError) as error:
            raise InputError(f"{posixpath.basename(path)} is not valid JSON: {error}") from error


class Folder(Source):
    def __init__(self, root: Path, name: str, only: Sequence[str] = ()) -> None:
        """With `only`, those files are all there is to import, though they may refer to their neighbours."""
        self.root, self.name, self.only = root.resolve(), name, list(only)

    def listing(self, skipped: list[Note]) -> dict[str, list[str]]:
        if self.only:  # they share a folder
            return {posixpath.dirname(self.only[0]): [posixpath.basename(path) for path in self.only]}

        def relative(path: str | Path) -> str:
            return "/".join(Path(path).relative_to(self.root).parts)

        def unreadable(error: OSError) -> None:
            skipped.append(self.note(relative(error.filename), f"cannot be read: {error.strerror}"))

        found, count = {}, 0
        for folder, children, files in os.walk(self.root, onerror=unreadable):
            children[:] = [name for name in children if not _is_clutter(name)]
            for link in filter(Path.is_symlink, (Path(folder, name) for name in children)):
                skipped.append(self.note(relative(link), "a link to a folder; import that folder by its own path"))
            found[relative(folder)] = [name for name in files if not _is_clutter(name)]
            if (count := count + len(files)) > MAX_FILES:
                raise InputError(f"{self.name} holds more than {MAX_FILES:,} files. Import it in parts.")
        return found

    def _open(self, path: str) -> tuple[IO[bytes], int]:
        file = (self.root / path).resolve()
        if [path] != self.only and not file.is_relative_to(self.root):
            raise ValueError("it leads outside the imported folder")
        if file.exists() and not file.is_file():
            raise ValueError("it is not a file")
        return file.open("rb"), file.stat().st_size


class Archive(Source):
    def __init__(self, name: str, file: IO[bytes], size: int) -> None:
        self.name = name[: -len(".zip")]
        try:
            self.zip = zipfile.ZipFile(file, metadata_encoding="utf-8")
        except (zipfile.BadZipFile, NotImplementedError, OSError) as error:
            raise InputError(f"{name} is not a whole zip file: {error}") from error
        except UnicodeDecodeError as error:
            raise InputError(f"{name} has file names that are not UTF-8. Zip it again with UTF-8 names.") from error
        members = self.zip.infolist()
        if len(members) > MAX_FILES or sum(each.file_size for each in members) > (1 << 30) + size * MAX_EXPANSION:
            raise InputError(
                f"{name} holds over {MAX_FILES:,} files, or unpacks to over {MAX_EXPANSION} times its size."
            )
        named = ((each.filename.replace("\\", "/"), each) for each in members)
        self.members = {posixpath.normpath(path).lstrip("/"): each for path, each in named if not path.endswith("/")}

    def listing(self, skipped: list[Note]) -> dict[str, list[str]]:
        found = defaultdict(list)
        for path in self.members:
            if path.startswith("../"):
                skipped.append(self.note(path, "its path leads outside the archive"))
            elif not any(map(_is_clutter, path.split("/"))):
                found[posixpath.dirname(path)].append(posixpath.basename(path))
        return found

    def _open(self, path: str) -> tuple[IO[bytes], int]:
        return self.zip.open(self.members[path]), self.members[path].file_size


class LoneFile(Source):
    name = ""

    def __init__(self, file_name: str, opener: Callable[[], IO[bytes]], size: int) -> None:
        self.file_name, self.opener, self.size = file_name, opener, size

    def listing(self, skipped: list[Note]) -> dict[str, list[str]]:
        return {"": [self.file_name]}

    def _open(self, path: str) -> tuple[IO[bytes], int]:
        if path != self.file_name:
            raise KeyError(path)
        return self.opener(), self.size
