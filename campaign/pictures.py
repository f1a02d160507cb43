"""Opening an uploaded picture, and packing it again."""

import io
import warnings
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse
from PIL import Image, ImageOps, UnidentifiedImageError

from campaign import limits
from rules.refusal import Refused

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP", "TIFF")
_TOO_MANY_PIXELS = (
    f"That picture is over {limits.PORTRAIT_PIXELS // 1_000_000} megapixels. Use a smaller one."
)

# The limit here is lower than the one that Pillow warns of.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


def read_picture(upload: "UploadedFile[Any] | None", side: int) -> Image.Image:
    """Upright, and with none of the original's metadata. It is to be shown at no more than `side` pixels."""
    if upload is None or not upload.size:
        raise Refused("No picture came, or the file is empty.")
    if upload.size > limits.PORTRAIT_BYTES:
        raise Refused(f"That file is over {limits.PORTRAIT_BYTES // 2**20} MB. Use a smaller picture.")
    try:
        with Image.open(upload, formats=_FORMATS) as image:
            if image.width * image.height > limits.PORTRAIT_PIXELS:
                raise Refused(_TOO_MANY_PIXELS)
            return _upright(image, side)
    except Image.DecompressionBombError:
        raise Refused(_TOO_MANY_PIXELS) from None
    except UnidentifiedImageError:
        raise Refused(
            "That file is not a picture that Tableside reads. Use a JPEG, PNG, WebP or GIF."
        ) from None
    except (OSError, ValueError, SyntaxError):
        raise Refused("That picture is damaged or cut short. Save it again, or use another.") from None


def _upright(image: Image.Image, side: int) -> Image.Image:
    image.draft("RGB", (2 * side, 2 * side))
    upright = ImageOps.exif_transpose(image)
    if upright.mode.startswith("I;16"):  # converting 16-bit greys directly would clip them to white
        upright = upright.convert("I").point(lambda level: level / 256)
    upright = upright.convert("RGBA")
    upright.info.clear()
    return upright


def packed(image: Image.Image) -> bytes:
    saved = io.BytesIO()
    image.save(saved, "WEBP", quality=80)
    return saved.getvalue()


def square(image: Image.Image, side: int) -> bytes:
    # Faces sit above the middle of a tall picture.
    return packed(ImageOps.fit(image, (side, side), Image.Resampling.LANCZOS, centering=(0.5, 0.3)))


def served(webp: bytes | memoryview) -> HttpResponse:
    return HttpResponse(
        bytes(webp), content_type="image/webp", headers={"Cache-Control": "private, max-age=86400"}
    )
