"""Opening an archive, and checking its outline before anything is stored."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator
from typing import IO, Any

from campaign.archive.tables import FORMAT, VERSION, Row
from campaign.inputs import files, limits
from campaign.people.models import GAMES
from rules.refusal import Refused

LONGEST_LINE = 2 * 1024 * 1024
_BATCH_ROWS, _BATCH_CHARACTERS = 70, 250_000
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_MAY_SPELL_UNSTORABLE = re.compile(r"\0|\\u(?:0000|[dD])")
_WANTED = "Choose a campaign exported from Tableside."
_CUT_OFF = "That file is cut off or damaged. Export or download it again."


class Archive:
    """Browsers and people unpack downloads, so it is read with or without its gzip.

    Whoever runs the site may import one that is not `limited` in size, so that every export has a way back.
    """

    def __init__(self, file: IO[bytes], *, limited: bool = True) -> None:
        self._file, self.limited = file, limited
        self._size = file.seek(0, io.SEEK_END)
        self._check_size()
        header = self._header()
        self.game = GAMES[header["game"]]
        self.whole = bool(header.get("whole", True))

    @property
    def share_read(self) -> float:
        return self._file.tell() / self._size

    def _unpacked(self) -> Any:
        self._file.seek(0)
        packed = self._file.read(2) == b"\x1f\x8b"
        self._file.seek(0)
        return gzip.GzipFile(fileobj=self._file, mode="rb") if packed else self._file

    def _check_size(self) -> None:
        stream, size = self._unpacked(), 0
        try:
            while chunk := stream.read(2**20):
                size += len(chunk)
                if self.limited and size > limits.ARCHIVE_BYTES:
                    most = files.megabytes(limits.ARCHIVE_BYTES)
                    raise Refused(f"That file is over {most} unpacked. {limits.LARGER_ARCHIVES}")
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise Refused(_CUT_OFF) from None

    def _lines(self) -> Iterator[str]:
        start = self._unpacked().read(16)
        files.refuse_other_formats(start, _WANTED)
        text = io.TextIOWrapper(self._unpacked(), json.detect_encoding(start))
        try:
            while line := text.readline(LONGEST_LINE):
                if len(line) >= LONGEST_LINE:
                    raise Refused(f"That file has a line of over {files.megabytes(LONGEST_LINE)}. {_WANTED}")
                if line.strip():
                    yield line
        except UnicodeError:
            raise Refused(f"That file is not text in UTF-8 or UTF-16. {_WANTED}") from None
        finally:
            text.detach()

    def _header(self) -> dict[str, Any]:
        first = next(self._lines(), "")
        header = files.parse_json(first) if FORMAT in first else None
        if not isinstance(header, dict) or header.get("format") != FORMAT:
            raise Refused(
                "That is not a campaign exported from Tableside. "
                "A character's file is imported inside a campaign, from its page of characters."
            )
        if not isinstance(header.get("version"), int) or header["version"] > VERSION:
            raise Refused("That campaign was exported by a newer Tableside. Upgrade this one to import it.")
        if not isinstance(header.get("game"), str) or header["game"] not in GAMES:
            raise Refused("That campaign is of a game that this Tableside does not have.")
        return header

    def batches(self) -> Iterator[tuple[str, list[Row]]]:
        """Rows of one table, few and small enough to store between two taps."""
        name, batch, size = "", list[Row](), 0
        for table, row, length in self._rows():
            if batch and (table != name or len(batch) == _BATCH_ROWS or size > _BATCH_CHARACTERS):
                yield name, batch
                batch, size = [], 0
            name, size = table, size + length
            batch.append(row)
        if batch:
            yield name, batch

    def _rows(self) -> Iterator[tuple[str, Row, int]]:
        lines = self._lines()
        next(lines)
        for count, line in enumerate(lines):
            match files.parse_json(line):
                case [str(table), dict(row)]:
                    if _MAY_SPELL_UNSTORABLE.search(line):
                        _check_storable(table, row)
                    yield table, row, len(line)
                case {"rows": total} if total == count:
                    return
                case _:
                    break
        raise Refused(_CUT_OFF)


def damaged(where: str, why: object) -> Refused:
    return Refused(f"That file is damaged, and nothing was imported. In {where[:60]}: {str(why)[:200]}")


def _check_storable(table: str, row: Row) -> None:
    for name, value in row.items():
        if any(map(_UNSTORABLE.search, _texts([table, name, value]))):
            where = f"{table}: {name}".encode(errors="replace").decode().replace("\0", "")
            raise damaged(where, "it holds a character that cannot be stored.")


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for each in value.items() if isinstance(value, dict) else value:
            yield from _texts(each)
