"""Files that people send: reading their JSON, keeping one until it is imported, and naming downloads."""

import asyncio
import json
import os
import re
import secrets
import shutil
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.http import FileResponse
from django.utils.text import slugify

from campaign.inputs import limits
from rules.refusal import Refused

_KEPT_SECONDS = 24 * 60 * 60
_SENDER_DIGITS = 12
_ENCODINGS = (
    "utf-8",
    "utf-8-sig",
    "cp1252",
    *(f"utf-{bits}{end}" for bits in (16, 32) for end in ("", "-le", "-be")),
)
_HOLDERS = (dict, list)
_TOO_DEEP = f"That file nests more than {limits.JSON_DEPTH} levels deep, which no export does."
_SIGNATURES = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a zip file or an office document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"{\\rtf": "a word processor's document",
    b"\xd0\xcf\x11\xe0": "in an old Office format. Save it as XLSX or CSV",
    b"SQLite format 3": "a backup of a whole site, for `tableside restore`",
    b"\x1f\x8b": "compressed, as a campaign's export is. Those are imported from Your campaigns",
}


def refuse_other_formats(start: bytes, wanted: str) -> None:
    if not start.strip():
        raise Refused(f"That file is empty. {wanted}")
    for signature, kind in _SIGNATURES.items():
        if start.startswith(signature):
            raise Refused(f"That file is {kind}. {wanted}")


def decode(raw: bytes) -> str:
    import chardet  # here, since a server seldom needs it

    found = chardet.detect(raw, max_bytes=len(raw) or 1, include_encodings=_ENCODINGS)
    return raw.decode(found["encoding"] or "utf-8", errors="replace")


def _no_constant(name: str) -> None:
    """NaN and Infinity are not JSON, and no database stores them."""


def parse_json(text: str) -> Any:
    value = parse_json_of_any_depth(text)
    if text.count("[") + text.count("{") > limits.JSON_DEPTH:
        check_depth(value)
    return value


def check_depth(value: Any) -> None:
    level = [value]
    for _ in range(limits.JSON_DEPTH):
        level = [
            each
            for holder in filter(None, level)
            if isinstance(holder, _HOLDERS)
            for each in (holder.values() if isinstance(holder, dict) else holder)
        ]
    if any(isinstance(each, _HOLDERS) for each in level):
        raise Refused(_TOO_DEEP)


def parse_json_of_any_depth(text: str) -> Any:
    """For a reader that never recurses. Measuring the depth can take longer than parsing."""
    try:
        return json.loads(text, strict=False, parse_constant=_no_constant)
    except RecursionError:
        raise Refused(_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        start, ends_open = (
            text.lstrip()[:1],
            not text.rstrip().endswith(("]", "}")) and "Extra" not in error.msg,
        )
        if start not in ("{", "["):
            markup = "a web page" if re.search(r"<(!doctype )?html", text[:2000], re.IGNORECASE) else "XML"
            kind = markup if start == "<" else "not JSON"
            raise Refused(f"That file is {kind}. Choose the file that the export made.") from None
        if ends_open or error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
            raise Refused("That file is cut off before its end. Export or download it again.") from None
        raise Refused(
            f"That file's JSON is broken at line {error.lineno}, column {error.colno}: {error.msg.lower()}."
        ) from None
    except ValueError:
        raise Refused("That file holds a number too long to read.") from None


def megabytes(size: int) -> str:
    return f"{size // 2**20} MB"


def waiting_room() -> Path:
    folder = settings.DATA_DIR / "uploads"
    folder.mkdir(exist_ok=True)
    return Path(folder)


def _waiting() -> list[tuple[Path, os.stat_result]]:
    """Newest first."""
    found = []
    for path in (settings.DATA_DIR / "uploads").glob("*"):
        with suppress(FileNotFoundError):  # another request got there first
            found.append((path, path.stat()))
    return sorted(found, key=lambda each: each[1].st_mtime_ns, reverse=True)


def clear_old() -> None:
    for path, status in _waiting():
        if status.st_mtime < time.time() - _KEPT_SECONDS:
            path.unlink(missing_ok=True)


def _keep_to_quota(newest: str) -> None:
    """The oldest previews give way, a sender's own first. A file being imported has a suffix, and stays."""
    room, theirs = limits.UPLOADS_BYTES, 0
    for path, status in sorted(_waiting(), key=lambda each: each[0].name != newest):
        same_sender = path.name.startswith(newest[:_SENDER_DIGITS])
        theirs += same_sender
        if (status.st_size > room or (same_sender and theirs > limits.UPLOADS_EACH)) and not path.suffix:
            path.unlink(missing_ok=True)
        else:
            room -= status.st_size


def keep(source: IO[bytes], sender: str) -> str:
    """Hold a previewed file for up to a day. Returns the token that finds it."""
    token = sha256(sender.encode()).hexdigest()[:_SENDER_DIGITS] + secrets.token_hex(16)
    source.seek(0)
    try:
        with (waiting_room() / token).open("wb") as copy:
            shutil.copyfileobj(source, copy)
    except OSError as error:
        (waiting_room() / token).unlink(missing_ok=True)
        raise Refused(f"The server could not store that file: {error.strerror}.") from None
    _keep_to_quota(token)
    return token


def kept(token: str) -> Path:
    if not re.fullmatch(r"[0-9a-f]{32,64}", token) or not (waiting_room() / token).is_file():
        raise Refused("That file has already been imported, or its preview has expired. Choose it again.")
    return waiting_room() / token


class _Download(FileResponse):
    block_size = 256 * 1024

    async def __aiter__(self) -> AsyncIterator[bytes]:
        """Django's own would read the whole file into memory first."""
        blocks = iter(self)
        while block := await asyncio.to_thread(next, blocks, b""):
            yield block


def download(content: IO[bytes], name: str, suffix: str, content_type: str) -> FileResponse:
    """The file's name keeps only the letters and digits of `name`."""
    content.seek(0)
    filename = (slugify(name, allow_unicode=True)[:60] or "tableside") + suffix
    return _Download(content, as_attachment=True, filename=filename, content_type=content_type)
