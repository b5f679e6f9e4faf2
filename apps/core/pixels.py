"""Reading screenshots, comparing them and making smaller copies."""

import hashlib
import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from PIL import Image

from apps.core.errors import InputError

Size = tuple[int, int]

EXTENSIONS = {"PNG": "png", "JPEG": "jpg", "WEBP": "webp"}
MAX_BYTES = 64 << 20
MAX_PIXELS = 40_000_000
MAX_ASPECT = 200
STATUS_BAR = 128 / 2400  # of the height; the tallest on common phones
RENDITIONS = {"preview": 1300, "thumb": 320}  # the longest side, at most


@contextmanager
def _opened(file: IO[bytes]) -> Iterator[Image.Image]:
    try:
        image = Image.open(file, formats=list(EXTENSIONS))
        if image.width * image.height > MAX_PIXELS or max(image.size) > MAX_ASPECT * min(image.size):
            raise InputError(f"{image.width}x{image.height} is too large or too narrow for a screenshot")
        yield image
    except Image.UnidentifiedImageError as error:
        raise InputError("not a PNG, JPEG or WebP image") from error
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise InputError(f"a damaged image ({error})") from error


def read_size(file: IO[bytes]) -> Size:
    with _opened(file) as image:
        return image.size


def decode(data: bytes) -> tuple[Image.Image, str]:
    """The RGB pixels, and the extension that the file's format calls for."""
    with _opened(io.BytesIO(data)) as image:
        image.load()
        return image if image.mode == "RGB" else image.convert("RGB"), EXTENSIONS.get(image.format or "", "jpg")


def content_digest(image: Image.Image) -> str:
    """Equal for screens whose pixels are equal below the status bar, where the clock ticks."""
    first_row = round(image.height * STATUS_BAR)
    digest = hashlib.sha256(repr(image.size).encode())
    digest.update(memoryview(image.tobytes())[first_row * image.width * 3 :])
    return digest.hexdigest()[:32]


def renditions(image: Image.Image) -> dict[str, bytes]:
    files = {}
    for name, longest in RENDITIONS.items():
        image = image.reduce(-(-max(image.size) // longest))
        image.save(buffer := io.BytesIO(), "JPEG", quality=85)
        files[name] = buffer.getvalue()
    return files


def resized(data: bytes, size: Size) -> bytes:
    """As PNG, with the bicubic filter that Qwen's own processors use."""
    image = decode(data)[0].resize(size, Image.Resampling.BICUBIC)
    image.save(buffer := io.BytesIO(), "PNG", compress_level=1)
    return buffer.getvalue()
