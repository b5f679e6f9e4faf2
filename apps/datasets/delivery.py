"""Handing a frozen dataset over, as a folder or as a streamed zip."""

import shutil
import uuid
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

from django.core.files.storage import default_storage

from apps.core.errors import InputError
from apps.datasets.models import Dataset
from apps.datasets.services import IMAGE_LIST

CHUNK = 1 << 20


def _contents(dataset: Dataset) -> Iterator[tuple[str, str]]:
    """Each file's path in the export, and its name in storage."""
    yield from ((name, dataset.stored_name(name)) for name in dataset.files)
    with default_storage.open(dataset.stored_name(IMAGE_LIST), "r") as listing:
        for line in listing:
            path, stored = line.split()
            yield path, stored


def check_target(target: Path) -> None:
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise InputError(f"{target} exists and is not an empty folder. Name a new one, so that nothing is overwritten.")


def dataset_write(dataset: Dataset, target: Path, written: Callable[[], object] = lambda: None) -> None:
    """The files are gathered under a hidden name, so an export that was cut short never looks like one."""
    check_target(target)
    target, is_new = target.resolve(), not target.exists()
    draft = (target.parent if is_new else target) / f".{target.name}.{uuid.uuid4().hex[:8]}.part"
    try:
        (draft / "images").mkdir(parents=True)
        for path, stored in _contents(dataset):
            shutil.copyfile(default_storage.path(stored), f"{draft}/{path}")
            written()
        if is_new:
            draft.rename(target)
        else:  # it may be a mount point or someone's working folder; trainers look for dataset_info.json first
            for name in sorted(["images", *dataset.files], key=lambda name: name == "dataset_info.json"):
                (draft / name).rename(target / name)
    except OSError as error:
        raise InputError(f"Cannot write {target}: {error.strerror} ({error.filename}).") from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)


class _Pipe:
    """What zipfile has written and the client has not yet been sent."""

    def __init__(self) -> None:
        self.chunks: list[bytes] = []

    def write(self, data: bytes) -> int:
        self.chunks.append(data)
        return len(data)

    def flush(self) -> None:
        pass

    def close(self) -> None:
        pass

    def drain(self) -> bytes:
        data, self.chunks = b"".join(self.chunks), []
        return data


def dataset_zip(dataset: Dataset) -> Iterator[bytes]:
    """Every entry has the same fixed date, so the same dataset gives the same archive."""
    pipe = _Pipe()
    with zipfile.ZipFile(pipe, "w") as archive:
        for path, stored in _contents(dataset):
            entry = zipfile.ZipInfo(f"{dataset.name}/{path}")
            entry.file_size, entry.external_attr = default_storage.size(stored), 0o100644 << 16
            entry.compress_type = zipfile.ZIP_STORED if path.startswith("images/") else zipfile.ZIP_DEFLATED
            with default_storage.open(stored) as file, archive.open(entry, "w") as member:
                for chunk in file.chunks(CHUNK):
                    member.write(chunk)
                    yield pipe.drain()
    yield pipe.drain()
