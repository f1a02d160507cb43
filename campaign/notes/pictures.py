"""Fitting an uploaded picture to a note."""

from typing import Any

from django.core.files.uploadedfile import UploadedFile
from PIL import Image

from campaign.inputs import pictures
from campaign.notes.models import Picture

SIDE, THUMBNAIL = 1600, 128
_MOST_BYTES = 1_200_000  # in base64, it has to fit on one line of an archive


def read_picture(upload: "UploadedFile[Any] | None") -> Picture:
    return pictures.read_picture(upload, SIDE, _fitted)


def _fitted(image: Image.Image) -> Picture:
    image.thumbnail((SIDE, SIDE))
    while len(webp := pictures.packed(image)) > _MOST_BYTES:
        image.thumbnail((max(image.size) * 3 // 4,) * 2)
    return Picture(webp=webp, thumbnail=pictures.square(image, THUMBNAIL))
