"""The sizes past which input is refused. The limit on dice is in `rules.dice`."""

from rules.refusal import Refused

NAME = 120
LINE = 2_000
MESSAGE = 4_000
NOTE = 100_000
PORTRAIT_BYTES = 10 * 1024 * 1024
PORTRAIT_PIXELS = 40_000_000
JPEG_PIXELS = 64_000_000  # these can be shrunk as they are read
NOTE_PICTURES_BYTES = (
    100 * 1024 * 1024
)  # in a campaign. Its export has them in base64, and its history besides
FILE_BYTES = 10 * 1024 * 1024  # of characters, or of content
PACK_ENTRIES = 5_000
PACKS = 20
PACKS_ENTRIES = 10_000  # in a campaign's packs together
LIBRARY_PACKS = 50
ENTRY_TEXT = 4_000
ARCHIVE_BYTES = 200 * 1024 * 1024
LARGER_ARCHIVES = "Whoever runs this site can import a larger one with the command “tableside import”."
JSON_DEPTH = 64
REQUEST_BYTES = 11 * 1024 * 1024  # a portrait or a character file, and the form around it
IMPORT_REQUEST_BYTES = 210 * 1024 * 1024
UPLOADS_BYTES = 1024 * 1024 * 1024  # all the previewed files that wait to be imported
UPLOADS_EACH = 3
SAMPLE_HOURS = 24
LIST = 200
NOTES = 1_000
NUMBERED = 9_999  # the highest number that a session or a job can be given
SEATS = 50
CHARACTERS = 1_000
STREAMS_PER_SEAT = 20
WRITES_PER_SECOND = 20
ROW_ID = 2**62  # within what a database can be asked for


def check_list(length: int) -> None:
    """Before adding to one of a sheet's lists."""
    if length >= LIST:
        raise Refused(f"A list holds at most {LIST} entries. Remove one first.")
