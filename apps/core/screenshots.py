"""Screenshots are immutable files named by the hash of their bytes, which are kept as they came."""

import hashlib
from collections.abc import Callable, Sequence
from typing import Any

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from apps.core import pixels
from apps.core.errors import InputError
from apps.core.models import Project, Screenshot


def original_name(sha256: str, extension: str) -> str:
    return f"screenshots/{sha256[:2]}/{sha256}.{extension}"


def rendition_name(sha256: str, rendition: str) -> str:
    return f"renditions/{sha256[:2]}/{sha256}-{rendition}.jpg"


def resized_name(sha256: str, size: pixels.Size) -> str:
    return f"resized/{sha256[:2]}/{sha256}-{size[0]}x{size[1]}.png"


def screenshots_store(
    project: Project, files: Sequence[bytes], decode: Callable[[bytes], pixels.Pixels] = pixels.Pixels.decode
) -> list[Screenshot | InputError]:
    """For each file, its row or what is wrong with it. Known bytes are not decoded again."""
    hashes = [hashlib.sha256(data).hexdigest() for data in files]
    stored: dict[str, Screenshot | InputError] = {
        known.sha256: known
        for known in Screenshot.objects.filter(project=project, sha256__in=hashes)
        if default_storage.exists(original_name(known.sha256, known.extension))
    }
    new = []
    for sha256, data in sorted(dict(zip(hashes, files, strict=True)).items()):  # one order, so no deadlock
        if sha256 not in stored:
            try:
                new.append(_save_files(project, sha256, data, decode(data)))
                stored[sha256] = new[-1]
            except InputError as error:
                stored[sha256] = error
    Screenshot.objects.bulk_create(
        new, update_conflicts=True, unique_fields=["project", "sha256"], update_fields=["extension"]
    )
    return [stored[sha256] for sha256 in hashes]


def screenshot_store(project: Project, data: bytes, decoded: pixels.Pixels | None = None) -> Screenshot:
    (stored,) = screenshots_store(project, [data], lambda data: decoded or pixels.Pixels.decode(data))
    if isinstance(stored, InputError):
        raise InputError(f"The screenshot is {stored}.")
    return stored


def _save_files(project: Project, sha256: str, data: bytes, image: pixels.Pixels) -> Screenshot:
    for rendition, small in image.renditions().items():
        default_storage.save(rendition_name(sha256, rendition), ContentFile(small))
    default_storage.save(original_name(sha256, image.extension), ContentFile(data))
    fields = {"width": image.size[0], "height": image.size[1], "content": image.content_digest()}
    return Screenshot(project=project, sha256=sha256, extension=image.extension, **fields)


def resized_ensure(sha256: str, extension: str, size: pixels.Size) -> None:
    name = resized_name(sha256, size)
    if not default_storage.exists(name):
        default_storage.save(name, ContentFile(pixels.Pixels.decode(original_read(sha256, extension)).resized(size)))


def original_read(sha256: str, extension: str) -> bytes:
    with default_storage.open(original_name(sha256, extension)) as file:
        return file.read()


def screenshot_url(project: Project, sha256: str) -> str:
    """Add `preview`, `thumb` or `original` to it."""
    return f"/api/projects/{project.slug}/screenshots/{sha256}/"


def image_shown(project: Project, screenshot: Screenshot | None) -> dict[str, Any] | None:
    if screenshot is None:
        return None
    url = screenshot_url(project, screenshot.sha256)
    urls = {size: f"{url}{size}/" for size in ("original", "preview", "thumb")}
    return {"width": screenshot.width, "height": screenshot.height, **urls}
