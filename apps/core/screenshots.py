"""Screenshots are immutable files named by the hash of their bytes, which are kept as they came."""

import hashlib

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from apps.core import pixels
from apps.core.models import Project, Screenshot


def original_name(sha256: str, extension: str) -> str:
    return f"screenshots/{sha256[:2]}/{sha256}.{extension}"


def rendition_name(sha256: str, rendition: str) -> str:
    return f"renditions/{sha256[:2]}/{sha256}-{rendition}.jpg"


def resized_name(sha256: str, size: pixels.Size) -> str:
    return f"resized/{sha256[:2]}/{sha256}-{size[0]}x{size[1]}.png"


def screenshot_store(project: Project, data: bytes) -> Screenshot:
    """Raises InputError for bytes that are not a whole image. Known bytes are not decoded again."""
    sha256 = hashlib.sha256(data).hexdigest()
    known = Screenshot.objects.filter(project=project, sha256=sha256).first()
    if known and default_storage.exists(original_name(sha256, known.extension)):
        return known
    image, extension = pixels.decode(data)
    for rendition, small in pixels.renditions(image).items():
        default_storage.save(rendition_name(sha256, rendition), ContentFile(small))
    default_storage.save(original_name(sha256, extension), ContentFile(data))
    screenshot = Screenshot(project=project, sha256=sha256, extension=extension)
    screenshot.width, screenshot.height = image.size
    screenshot.content = pixels.content_digest(image)
    Screenshot.objects.bulk_create(
        [screenshot], update_conflicts=True, unique_fields=["project", "sha256"], update_fields=["extension"]
    )
    return screenshot


def resized_ensure(sha256: str, extension: str, size: pixels.Size) -> None:
    name = resized_name(sha256, size)
    if not default_storage.exists(name):
        with default_storage.open(original_name(sha256, extension)) as file:
            default_storage.save(name, ContentFile(pixels.resized(file.read(), size)))


def screenshot_url(project: Project, sha256: str) -> str:
    """Add `preview`, `thumb` or `original` to it."""
    return f"/api/projects/{project.slug}/screenshots/{sha256}/"
