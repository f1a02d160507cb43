"""Turning an uploaded picture into a small portrait."""

import io
import warnings
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from PIL import Image, ImageOps, UnidentifiedImageError

from campaign import limits
from rules.refusal import Refused

SIDE = 256
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP", "TIFF")
_TOO_MANY_PIXELS = (
    f"That picture is over {limits.PORTRAIT_PIXELS // 1_000_000} megapixels. Use a smaller one."
)

# The limit here is lower than the one that Pillow warns of.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


def read_portrait(upload: "UploadedFile[Any] | None") -> bytes:
    """An upright, square WebP that carries none of the original's metadata."""
    if upload is None or not upload.size:
        raise Refused("No picture came, or the file is empty.")
    if upload.size > limits.PORTRAIT_BYTES:
        raise Refused(f"That file is over {limits.PORTRAIT_BYTES // 2**20} MB. Use a smaller picture.")
    try:
        with Image.open(upload, formats=_FORMATS) as image:
            if image.width * image.height > limits.PORTRAIT_PIXELS:
                raise Refused(_TOO_MANY_PIXELS)
            return _shrink(image)
    except Image.DecompressionBombError:
        raise Refused(_TOO_MANY_PIXELS) from None
    except UnidentifiedImageError:
        raise Refused(
            "That file is not a picture that Tableside reads. Use a JPEG, PNG, WebP or GIF."
        ) from None
    except (OSError, ValueError, SyntaxError):
        raise Refused("That picture is damaged or cut short. Save it again, or use another.") from None


def _shrink(image: Image.Image) -> bytes:
    image.draft("RGB", (2 * SIDE, 2 * SIDE))
    upright = ImageOps.exif_transpose(image)
    if upright.mode.startswith("I;16"):  # converting 16-bit greys directly would clip them to white
        upright = upright.convert("I").point(lambda level: level / 256)
    # Faces sit above the middle of a tall picture.
    square = ImageOps.fit(
        upright.convert("RGBA"), (SIDE, SIDE), Image.Resampling.LANCZOS, centering=(0.5, 0.3)
    )
    square.info.clear()
    saved = io.BytesIO()
    square.save(saved, "WEBP", quality=80)
    return saved.getvalue()


def is_portrait(picture: bytes) -> bool:
    """Whether it is already as `read_portrait` gives it, so that packing it again would only blur it."""
    try:
        with Image.open(io.BytesIO(picture), formats=["WEBP"]) as image:
            return image.size == (SIDE, SIDE) and len(picture) <= 4 * SIDE * SIDE and not image.getexif()
    except (OSError, ValueError, Image.DecompressionBombError):
        return False
