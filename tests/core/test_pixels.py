import io
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from apps.core.errors import InputError
from apps.core.pixels import Pixels
from tests.runs import SMALL, screen


def saved(image, file_format="PNG", **options):
    image.save(buffer := io.BytesIO(), file_format, **options)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("mode", "file_format", "extension"),
    [
        *((mode, "PNG", "png") for mode in ("RGB", "RGBA", "P", "L", "LA", "1")),
        ("RGB", "JPEG", "jpg"),
        ("RGBA", "WEBP", "webp"),
    ],
)
def test_every_kind_of_screenshot_decodes_to_the_pixels_that_a_trainer_sees(mode, file_format, extension):
    data = saved(Image.open(io.BytesIO(screen("any"))).convert(mode), file_format, lossless=True)
    image = Pixels.decode(data)
    assert (image.size, image.extension) == (SMALL, extension)
    assert bytes(image.rgb) == Image.open(io.BytesIO(data)).convert("RGB").tobytes()
    assert Image.open(io.BytesIO(image.renditions()["thumb"])).size == (135, 300)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"<svg/>", "not a PNG"),
        (saved(Image.new("RGB", (9, 9)), "GIF"), "not a PNG"),
        (saved(Image.new("1", (7000, 7000))), "too large"),
        (saved(Image.new("1", (1, 500))), "too narrow"),
        (screen("any")[:-200], "damaged"),
        (saved(Image.effect_mandelbrot(SMALL, (-2, -1, 1, 1), 50), "JPEG")[:-2000], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_screenshot_is_refused(data, reason):
    with pytest.raises(InputError, match=reason):
        Pixels.decode(data)


@given(st.integers(0, 400), st.binary(min_size=1, max_size=4))
def test_a_file_damaged_anywhere_is_refused_or_read_whole(position, damage):
    whole = screen("any")
    with suppress(InputError):
        assert len(Pixels.decode(whole[:position] + damage + whole[position + len(damage) :]).rgb) == 270 * 600 * 3
