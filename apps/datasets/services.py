"""Freezing a dataset."""

import hashlib
import os
import tempfile
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Max

from apps.core.errors import InputError
from apps.core.models import Project, User
from apps.core.screenshots import original_name, resized_ensure, resized_name
from apps.datasets.formats.samples import Picture
from apps.datasets.models import Dataset
from apps.datasets.options import ExportOptions
from apps.datasets.writing import Writer
from apps.jobs.models import Job
from apps.jobs.services import DEFAULT_QUEUE, job_start

IMAGE_LIST = "images.tsv"
"""Kept with the dataset's files, but not exported: each image's path in the export and its name in storage."""

Progress = Callable[[int, int], None]


def export_start(project: Project, user: User | None, options: ExportOptions, queue: str = DEFAULT_QUEUE) -> Job:
    return job_start(project, user, "dataset", f"Export {options.format} in {options.dialect}", asdict(options), queue)


def dataset_freeze(project: Project, user: User | None, options: ExportOptions, progress: Progress) -> Dataset:
    """The row is written last, so a dataset that exists is whole."""
    writer = Writer(project, options)
    with tempfile.TemporaryDirectory(dir=settings.FILE_UPLOAD_TEMP_DIR) as scratch:
        folder = Path(scratch)
        writer.write(folder, lambda done, total: progress(done, 2 * total))
        _prepare_images(writer.pictures, lambda done, total: progress(total + done, 2 * total))
        names = sorted(path.name for path in folder.iterdir())
        with (folder / IMAGE_LIST).open("w") as listing:
            listing.writelines(f"{picture.path}\t{_stored(picture)}\n" for picture in writer.pictures)
        dataset = Dataset(project=project, user=user, digest=_digest(folder, names), files=names)
        dataset.options, dataset.counts, dataset.samples = (asdict(options), writer.counts, writer.counts["samples"])
        for name in (*names, IMAGE_LIST):
            if not default_storage.exists(dataset.stored_name(name)):
                with (folder / name).open("rb") as file:
                    default_storage.save(dataset.stored_name(name), File(file))
    with transaction.atomic():
        Project.objects.select_for_update(no_key=True).get(pk=project.pk)
        if same := project.datasets.filter(digest=dataset.digest).first():
            return same
        dataset.version = project.datasets.aggregate(last=Max("version", default=0))["last"] + 1
        dataset.save()
    return dataset


def _stored(picture: Picture) -> str:
    if picture.is_resized:
        return resized_name(picture.sha256, picture.size)
    return original_name(picture.sha256, picture.extension)


def _prepare_images(pictures: Collection[Picture], progress: Progress) -> None:
    for picture in pictures:
        if not default_storage.exists(original_name(picture.sha256, picture.extension)):
            raise InputError(f"The file of screenshot {picture.sha256} is gone. Import its run again to restore it.")
    resized = [picture for picture in pictures if picture.is_resized]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        try:
            for done, _ in enumerate(pool.map(lambda each: resized_ensure(*each[:3]), resized)):
                progress(done, len(resized))
        finally:
            pool.shutdown(cancel_futures=True)


def _digest(folder: Path, names: list[str]) -> str:
    digest = hashlib.sha256()
    for name in names:
        with (folder / name).open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()
