"""Opening an uploaded picture, and packing it again."""

import base64
import io
import warnings
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from math import ceil
from typing import Any, TypeVar

import pillow_heif
from django.core.files.uploadedfile import SimpleUploadedFile, UploadedFile
from django.db import connection
from django.http import HttpResponse
from PIL import ExifTags, Image, ImageOps, JpegImagePlugin, UnidentifiedImageError

from campaign.inputs import limits
from rules.refusal import Refused

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF", "BMP", "TIFF")
_LONGEST_SIDE = 65_535
_BAND = 1_000_000  # the pixels that are converted at a time
_TOO_MANY_PIXELS = (
    f"That picture is over the limit of {limits.JPEG_PIXELS // 1_000_000} megapixels for a camera's "
    f"JPEG, and {limits.PORTRAIT_PIXELS // 1_000_000} megapixels for other kinds. Use a smaller one."
)

PORTRAIT_SIDE = 256

T = TypeVar("T")

# One large picture can take hundreds of megabytes to open, so they take turns.
_READER = ThreadPoolExecutor(1, "picture")

pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False, decode_threads=1)
# The limit here is lower than the one that Pillow warns of.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


def read_picture(upload: "UploadedFile[Any] | None", side: int, fit: Callable[[Image.Image], T]) -> T:
    """`fit` makes it at most `side` pixels. It gets it upright, and with none of the original's metadata."""
    if upload is None or not upload.size:
        raise Refused("No picture came, or the file is empty.")
    if upload.size > limits.PORTRAIT_BYTES:
        raise Refused(f"That file is over {limits.PORTRAIT_BYTES // 2**20} MB. Use a smaller picture.")
    if not connection.in_atomic_block:
        connection.close()  # on PostgreSQL, others need it more than a request that waits
    try:
        return _READER.submit(lambda: fit(_read(upload, side))).result()
    except Image.DecompressionBombError:
        raise Refused(_TOO_MANY_PIXELS) from None
    except UnidentifiedImageError:
        raise Refused(
            "That file is not a picture that Tableside reads. Use a JPEG, PNG, WebP, HEIC or GIF."
        ) from None
    except MemoryError:
        raise Refused("The server has too little memory to open that picture. Use a smaller one.") from None
    except Refused:
        raise
    except Exception:  # each format's decoder has errors of its own
        raise Refused("That picture is damaged or cut short. Save it again, or use another.") from None


def _read(upload: "UploadedFile[Any]", side: int) -> Image.Image:
    with closing(Image.open(upload, formats=_FORMATS)) as image:
        shrinks = isinstance(image, JpegImagePlugin.JpegImageFile) and "progressive" not in image.info
        if image.width * image.height > (limits.JPEG_PIXELS if shrinks else limits.PORTRAIT_PIXELS):
            raise Refused(_TOO_MANY_PIXELS)
        if max(image.size) > _LONGEST_SIDE:
            raise Refused(f"That picture is over {_LONGEST_SIDE:,} pixels long. Crop it first.")
        image.draft(
            "RGB", _wanted(image.size, side)
        )  # a JPEG is then decoded at a half, a quarter or an eighth
        image.load()
        small = _reduced(image, max(image.width // _wanted(image.size, side)[0], 1))
        small.getexif()[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation, 1)
    ImageOps.exif_transpose(small, in_place=True)
    return small


def _wanted(size: tuple[int, int], side: int) -> tuple[int, int]:
    """Its short edge at `side`, to cut a square from, unless that would leave a very long one."""
    scale = min(side / min(size), 4 * side / max(size), 1)
    return max(round(size[0] * scale), 1), max(round(size[1] * scale), 1)


def _reduced(image: Image.Image, factor: int) -> Image.Image:
    """A band at a time, so that there is never a second copy at full size."""
    small = Image.new("RGBA", (ceil(image.width / factor), ceil(image.height / factor)))
    rows = ceil(_BAND / image.width / factor) * factor
    for top in range(0, image.height, rows):
        band = image.crop((0, top, image.width, min(top + rows, image.height)))
        if band.mode.startswith("I;16"):  # converting 16-bit greys directly would clip them to white
            band = band.convert("I").point(lambda level: level / 256)
        small.paste(band.convert("RGBA").reduce(factor), (0, top // factor))
    return small


def packed(image: Image.Image) -> bytes:
    saved = io.BytesIO()
    image.save(saved, "WEBP", quality=80)
    return saved.getvalue()


def square(image: Image.Image, side: int) -> bytes:
    # Faces sit above the middle of a tall picture.
    return packed(ImageOps.fit(image, (side, side), Image.Resampling.LANCZOS, centering=(0.5, 0.3)))


def read_portrait(upload: "UploadedFile[Any] | None") -> bytes:
    return read_picture(upload, PORTRAIT_SIDE, lambda image: square(image, PORTRAIT_SIDE))


def is_portrait(picture: bytes) -> bool:
    """Whether it is already as `read_portrait` gives it, so that packing it again would only blur it."""
    side = PORTRAIT_SIDE
    try:
        with Image.open(io.BytesIO(picture), formats=["WEBP"]) as image:
            return image.size == (side, side) and len(picture) <= 4 * side * side and not image.getexif()
    except (OSError, ValueError, Image.DecompressionBombError):
        return False


def portrait_in(text: str) -> bytes | None:
    """From the base64 in a file. None if it is damaged."""
    try:
        picture = base64.b64decode(text)
        return picture if is_portrait(picture) else read_portrait(SimpleUploadedFile("-", picture))
    except (Refused, ValueError):
        return None


def served(webp: bytes | memoryview) -> HttpResponse:
    return HttpResponse(
        bytes(webp), content_type="image/webp", headers={"Cache-Control": "private, max-age=86400"}
    )
