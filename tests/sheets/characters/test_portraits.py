import io
import random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

from campaign.inputs import limits
from campaign.inputs.pictures import PORTRAIT_SIDE, read_portrait
from rules.refusal import Refused
from sheets.characters.models import Portrait
from tests.campaign.helpers import fresh

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def plain(colour="red", size=(64, 64)):
    return Image.new("RGB", size, colour)


def noise():
    return Image.frombytes("RGB", (64, 64), random.Random(1).randbytes(64 * 64 * 3))


def turned_by_the_camera():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Make] = "Telltale"
    return exif


def upload(content, name="face.png"):
    return SimpleUploadedFile(name, content)


def portrait_of(content, name="face.png"):
    image = Image.open(io.BytesIO(read_portrait(upload(content, name))))
    assert (image.format, image.size, image.n_frames) == ("WEBP", (PORTRAIT_SIDE, PORTRAIT_SIDE), 1)
    return image.convert("RGBA")


def near(colour):
    return pytest.approx(colour, abs=12)


PICTURES = {
    "CMYK": (lambda: saved(plain().convert("CMYK"), "JPEG"), RED),
    "palette": (lambda: saved(plain().convert("P"), "PNG"), RED),
    "alpha": (lambda: saved(Image.new("RGBA", (64, 64), (255, 0, 0, 128)), "PNG"), (255, 0, 0, 128)),
    "16-bit": (lambda: saved(Image.new("I;16", (64, 64), 0x8000), "PNG"), (128, 128, 128, 255)),
    "16-bit TIFF": (lambda: saved(Image.new("I;16B", (64, 64), 0x8000), "TIFF"), (128, 128, 128, 255)),
    "animated": (lambda: saved(plain(), "GIF", save_all=True, append_images=[plain("blue")]), RED),
    "WebP": (lambda: saved(plain(), "WEBP"), RED),
    "HEIC": (lambda: saved(plain(), "HEIF"), RED),
    "AVIF": (lambda: saved(plain(), "AVIF"), RED),
    "a phone's 48 megapixels": (
        lambda: saved(Image.new("L", (8064, 6048), 128), "JPEG"),
        (128, 128, 128, 255),
    ),
    "one pixel": (lambda: saved(plain(size=(1, 1)), "PNG"), RED),
    "a sliver": (lambda: saved(plain(size=(5000, 1)), "PNG"), RED),
}
BAD_FILES = {
    "empty": (lambda: b"", "empty"),
    "PDF": (lambda: saved(plain(), "PDF"), "not a picture"),
    "SVG": (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a picture"),
    "cut-off JPEG": (lambda: saved(noise(), "JPEG")[:-800], "cut short"),
    "cut-off PNG": (lambda: saved(noise(), "PNG")[:-800], "cut short"),
    "over 10 MB": (lambda: saved(plain(), "PNG").ljust(limits.PORTRAIT_BYTES + 1, b"\0"), "10 MB"),
    "over 40 megapixels": (lambda: saved(Image.new("1", (8000, 5001)), "PNG"), "40 megapixels"),
    "a JPEG over 64": (lambda: saved(Image.new("L", (8000, 8001)), "JPEG"), "64 megapixels"),
    "a JPEG that cannot shrink as it is read": (
        lambda: saved(Image.new("L", (8000, 5001)), "JPEG", progressive=True),
        "40 megapixels",
    ),
    "a thread": (lambda: saved(Image.new("1", (1, 70_000)), "PNG"), "pixels long"),
    "past Pillow's own limit": (lambda: saved(Image.new("1", (14_000, 14_000)), "PNG"), "40 megapixels"),
}


@pytest.mark.parametrize("kind", PICTURES)
def test_any_kind_of_picture_keeps_its_colour(kind):
    make, colour = PICTURES[kind]
    assert portrait_of(make()).getpixel((128, 128)) == near(colour)


def test_the_content_counts_and_not_the_extension():
    assert portrait_of(saved(plain(), "JPEG"), "face.txt").getpixel((128, 128)) == near(RED)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "HEIF", "AVIF"])
def test_a_photo_is_turned_upright_and_loses_its_metadata(kind):
    sideways = plain("blue")
    sideways.paste("red", (0, 0, 32, 64))
    photo = saved(sideways, kind, exif=turned_by_the_camera().tobytes())
    upright = portrait_of(photo)
    assert upright.getpixel((230, 20)) == near(RED)
    assert upright.getpixel((20, 230)) == near(BLUE)
    assert b"Telltale" not in read_portrait(upload(photo))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "GIF", "WEBP", "TIFF", "BMP", "AVIF", "HEIF"])
def test_a_damaged_picture_is_read_or_refused_but_never_a_fault(kind):
    chance, whole = random.Random(kind), saved(plain(size=(16, 16)), kind, exif=turned_by_the_camera())
    assert portrait_of(whole)
    refused = 0
    for _ in range(30):
        damaged = bytearray(whole)
        for _ in range(3):
            damaged[chance.randrange(min(len(whole), 400))] = chance.randrange(256)
        try:
            portrait_of(bytes(damaged))
        except Refused:
            refused += 1
    assert refused


@pytest.mark.parametrize("kind", BAD_FILES)
def test_a_bad_file_is_refused_with_its_reason(sam, juno, kind):
    make, reason = BAD_FILES[kind]
    assert reason in sam.is_refused("character-portrait", juno.pk, portrait=upload(make()))
    assert not Portrait.objects.exists()


def test_a_portrait_is_stored_and_shown_to_the_table(sam, priya, juno):
    sam.does("character-portrait", juno.pk, portrait=upload(saved(plain(), "PNG")))
    portrait = fresh(juno.character).portrait
    response = priya.get("portrait", portrait.id)
    assert (response["Content-Type"], response.content) == ("image/webp", bytes(portrait.webp))
    assert "private" in response["Cache-Control"]
    assert sam.url("portrait", portrait.id) in priya.get("sheet", juno.pk).text


def test_removing_a_portrait_can_be_undone(sam, juno):
    sam.does("character-portrait", juno.pk, portrait=upload(saved(plain(), "PNG")))
    sam.does("character-portrait", juno.pk, remove=1)
    assert fresh(juno.character).portrait is None
    sam.undoes()
    assert fresh(juno.character).portrait == Portrait.objects.get()


def test_a_picture_that_is_shrunk_in_bands_has_no_seams():
    shown = portrait_of(saved(plain(size=(2051, 2051)), "PNG"))
    assert all(high - low < 12 for low, high in shown.getextrema())


def test_a_portrait_is_served_only_to_those_who_may_see_its_character(gm, sam, priya, juno):
    sam.does("character-portrait", juno.pk, portrait=upload(saved(plain(), "PNG")))
    gm.campaign.characters.update(audience="gm")
    shown = Portrait.objects.get().id
    assert [each.get("portrait", shown).status_code for each in (gm, priya)] == [200, 404]
