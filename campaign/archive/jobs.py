"""Exports and imports as a browser asks for them: each in a process of its own, with its progress on show."""

import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO

from campaign.archive import loading
from campaign.archive.reading import Archive
from campaign.archive.writing import write_archive
from campaign.inputs import files
from campaign.people.models import Campaign, Seat, User
from campaign.plumbing import child_processes
from campaign.plumbing.scratch import scratch_file
from rules.refusal import Refused

_STALE_SECONDS = 60  # progress that is older was left by a server that was killed


def export(seat: Seat, file: IO[bytes]) -> None:
    with scratch_file(Path(tempfile.gettempdir())) as path:
        child_processes.run(f"campaign {seat.campaign_id}", partial(_export, seat, path))
        with path.open("rb") as written:
            shutil.copyfileobj(written, file)


def _export(seat: Seat, path: Path) -> None:
    with path.open("wb") as file:
        write_archive(seat.campaign, file, seat)


def preview(upload: IO[bytes], user: User) -> tuple[loading.Preview, str]:
    """What a file holds, and the token that imports it."""
    Archive(upload)  # most wrong files are refused here, at once
    token = files.keep(upload, _asker(user))
    path = files.kept(token)
    try:
        return child_processes.run(
            _asker(user), partial(_preview, path, user), in_scratch_database=True
        ), token
    except Refused:
        path.unlink(missing_ok=True)
        raise


def _preview(path: Path, user: User) -> loading.Preview:
    if not path.exists():
        raise Refused("That file gave way to newer ones while it waited. Choose it again.")
    with path.open("rb") as file, _showing_progress(user) as progress:
        return loading.preview(Archive(file), progress)


def land(token: str, user: User, name: str, seat_name: str) -> Campaign:
    """Renaming the file claims it, so a double click imports it once."""
    path = files.kept(token)
    try:
        claimed = path.rename(path.with_suffix(".claimed"))
    except FileNotFoundError:
        raise Refused("That file is already being imported. It will be under Your campaigns.") from None
    try:
        campaign = child_processes.run(_asker(user), partial(_land, claimed, user, name, seat_name))
    except BaseException:
        claimed.rename(path)
        raise
    claimed.unlink(missing_ok=True)
    return campaign


def _land(path: Path, user: User, name: str, seat_name: str) -> Campaign:
    with path.open("rb") as file, _showing_progress(user) as progress:
        return loading.load(Archive(file), user, name, seat_name, progress)


def _asker(user: User) -> str:
    return f"account {user.id}"


def _progress_file(user: User) -> Path:
    """A file, since any of the server's processes may be asked. Its length is the percentage."""
    return files.waiting_room() / f"{user.id}.progress"


@contextmanager
def _showing_progress(user: User) -> Iterator[loading.Progress]:
    path = _progress_file(user)
    try:
        with path.open("wb", buffering=0) as file:
            yield lambda share: file.write(bytes(max(int(99 * share) - file.tell(), 0)))
    finally:
        path.unlink(missing_ok=True)


def percent_done(user: User) -> int | None:
    """Of the preview or the import that is under way for an account, if one is."""
    with suppress(FileNotFoundError):
        status = _progress_file(user).stat()
        return status.st_size if time.time() - status.st_mtime < _STALE_SECONDS else None
    return None
