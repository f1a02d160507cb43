"""Turning an uploaded picture into a small portrait."""

import io
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from PIL import Image

from campaign.inputs import pictures

SIDE = 256


def read_portrait(upload: "UploadedFile[Any] | None") -> bytes:
    return pictures.read_picture(upload, SIDE, lambda image: pictures.square(image, SIDE))


def is_portrait(picture: bytes) -> bool:
    """Whether it is already as `read_portrait` gives it, so that packing it again would only blur it."""
    try:
        with Image.open(io.BytesIO(picture), formats=["WEBP"]) as image:
            return image.size == (SIDE, SIDE) and len(picture) <= 4 * SIDE * SIDE and not image.getexif()
    except (OSError, ValueError, Image.DecompressionBombError):
        return False
