"""Starting an import, and finding its files again from a worker."""

import os
import uuid
from dataclasses import asdict, dataclass
from functools import lru_cache, partial
from pathlib import Path

from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile

from apps.core.errors import InputError
from apps.core.models import Project, User
from apps.core.text import storable, tidy
from apps.imports.formats.openmobile_walks import FLAT, WALKS
from apps.imports.formats.sources import Archive, Folder, LoneFile, Source
from apps.imports.formats.survey import EPISODE_FILES, belongs_to_episode
from apps.jobs.models import Job
from apps.jobs.services import DEFAULT_QUEUE, job_start

MAX_UPLOAD = 50 << 30


@dataclass(frozen=True)
class ImportOptions:
    coordinates: str = ""
    column: str = ""
    model: str = ""
    benchmark: str = ""
    evaluation: bool = False

    def as_json(self) -> dict[str, str | bool]:
        return {name: tidy(value) if isinstance(value, str) else value for name, value in asdict(self).items()}


def import_path(
    project: Project, user: User | None, path: Path, options: ImportOptions, queue: str = DEFAULT_QUEUE
) -> Job:
    path = Path(os.path.abspath(path))  # noqa: PTH100 - a link keeps its own name, which may be the goal
    if storable(str(path)) != str(path):
        raise InputError("The path is not valid UTF-8.")
    if not os.access(path, os.R_OK):
        raise InputError(f"{path} does not exist or cannot be read.")
    return job_start(project, user, "import", f"Import {path.name}", {"path": str(path), **options.as_json()}, queue)


def import_upload(project: Project, user: User, file: UploadedFile, options: ImportOptions) -> Job:
    name = tidy(file.name or "upload")
    stored = default_storage.save(f"uploads/{uuid.uuid4().hex}", file)
    return job_start(project, user, "import", f"Import {name}", {"upload": stored, "name": name, **options.as_json()})


def source_of(job: Job) -> Source:
    return _source(job.pk, job.options.get("path"), job.options.get("upload"), job.options.get("name"))


@lru_cache(maxsize=4)  # a zip's index is read once for all the items of a job
def _source(job_id: int, local: str | None, upload: str, name: str) -> Source:
    try:
        if local is None:
            opener, size = partial(default_storage.open, upload), default_storage.size(upload)
            return Archive(name, opener(), size) if name.lower().endswith(".zip") else LoneFile(name, opener, size)
        path = Path(local)
        size = path.stat().st_size
        if path.is_dir():
            return Folder(path, path.name)
        if path.name in EPISODE_FILES:
            files = [each.name for each in path.parent.iterdir() if belongs_to_episode(each.name)]
            return Folder(path.parent, path.parent.name, only=files)
        if path.name == FLAT and (walks := [f"{WALKS}/{each.name}" for each in path.parent.glob(f"{WALKS}/*.json")]):
            return Folder(path.parent, path.parent.name, only=walks)
        if path.suffix.lower() == ".zip":
            return Archive(path.name, path.open("rb"), size)
        return Folder(path.parent, "", only=[path.name])
    except OSError as error:
        raise InputError(f"The worker cannot read {local or name}: {error.strerror}.") from error


def source_forget(job: Job) -> None:
    _source.cache_clear()
    if upload := job.options.get("upload"):
        default_storage.delete(upload)
