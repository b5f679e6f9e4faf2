"""Reading screenshots, comparing them and making smaller copies.

libvips decodes and encodes PNG two to three times as fast as Pillow, and Pillow scales twice as fast as libvips.
"""

import io
from dataclasses import dataclass
from functools import cache
from typing import IO, Any

import xxhash
from PIL import Image, ImageDraw

from apps.core.errors import InputError

Size = tuple[int, int]

EXTENSIONS = {"PNG": "png", "JPEG": "jpg", "MPO": "jpg", "WEBP": "webp"}
MAX_BYTES = 64 << 20
MAX_PIXELS = 40_000_000
MAX_ASPECT = 200
STATUS_BAR = 128 / 2400  # of the height; the tallest on common phones
RENDITIONS = {"preview": 1300, "thumb": 320}  # the longest side, at most


@cache
def _vips() -> Any:
    import pyvips  # on first use, since it starts threads that would not survive a fork

    pyvips.cache_set_max(0)
    pyvips.concurrency_set(1)
    return pyvips


def read_header(file: IO[bytes]) -> tuple[Size, str]:
    """The size, and the extension that the file's format calls for."""
    try:
        image = Image.open(file, formats=["PNG", "JPEG", "WEBP"])
    except Image.DecompressionBombError as error:
        raise InputError("too large for a screenshot") from error
    except (OSError, ValueError) as error:
        raise InputError("not a PNG, JPEG or WebP image") from error
    if image.width * image.height > MAX_PIXELS or max(image.size) > MAX_ASPECT * min(image.size):
        raise InputError(f"{image.width}x{image.height} is too large or too narrow for a screenshot")
    return image.size, EXTENSIONS[str(image.format)]


@dataclass(frozen=True)
class Pixels:
    rgb: memoryview
    size: Size
    extension: str
    mode: str = "RGB"
    """Or RGBX, with a fourth byte that means nothing."""

    @classmethod
    def decode(cls, data: bytes) -> "Pixels":
        size, extension = read_header(io.BytesIO(data))
        vips = _vips()
        try:
            image = vips.Image.new_from_buffer(data, "", access="sequential", fail_on="error")
            image = image if image.interpretation == "srgb" else image.colourspace("srgb")
            return cls(memoryview((image if image.bands == 3 else image[:3]).write_to_memory()), size, extension)
        except vips.Error as error:
            raise InputError("a damaged image") from error

    def image(self) -> Image.Image:
        return Image.frombuffer(self.mode, self.size, self.rgb, "raw", self.mode, 0, 1)  # type: ignore[arg-type]

    def content_digest(self) -> str:
        """Equal for screens whose pixels are equal below the status bar, where the clock ticks."""
        width, height = self.size
        return xxhash.xxh3_128_hexdigest(self.rgb[round(height * STATUS_BAR) * width * len(self.mode) :], seed=width)

    def jpeg(self, quality: int) -> bytes:
        """Unlike Pillow's encoder, this one lets other threads run."""
        import numpy
        import simplejpeg

        rows = numpy.frombuffer(self.rgb, numpy.uint8).reshape(self.size[1], self.size[0], -1)
        return simplejpeg.encode_jpeg(rows, quality, self.mode, "420")

    def renditions(self) -> dict[str, bytes]:
        files, image = {}, self.image()
        for name, longest in RENDITIONS.items():
            image = image.reduce(-(-max(image.size) // longest))
            image.save(buffer := io.BytesIO(), "JPEG", quality=85)
            files[name] = buffer.getvalue()
        return files

    def resized(self, size: Size) -> bytes:
        """As PNG, with the bicubic filter that Qwen's own processors use."""
        rgb = self.image().resize(size, Image.Resampling.BICUBIC).tobytes()
        return _vips().Image.new_from_memory(rgb, *size, 3, "uchar").pngsave_buffer(compression=2, filter="up")

    def ringed(self, centre: tuple[int, int]) -> bytes:
        """As JPEG, with a red ring round a point."""
        image, side = self.image(), min(self.size)
        ImageDraw.Draw(image).circle(centre, side / 25, outline="red", width=max(2, side // 150))
        image.save(buffer := io.BytesIO(), "JPEG", quality=92)
        return buffer.getvalue()
