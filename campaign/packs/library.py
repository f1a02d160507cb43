"""An account's own packs. A campaign takes a copy, so nothing here reaches one."""

import gzip
import io

from django.db.models import QuerySet

from campaign.inputs import files, limits
from campaign.inputs.uploads import Upload
from campaign.journal.turns import between_taps
from campaign.packs.models import LibraryPack
from campaign.packs.writing import as_readable_file
from campaign.people.models import User
from rules.packs import Pack
from rules.refusal import Refused


def packs_of(user_id: int | None) -> QuerySet[LibraryPack]:
    return LibraryPack.objects.filter(user__in=[user_id]).defer("file")


def check_room(user_id: int, pack: Pack) -> None:
    if packs_of(user_id).exclude(game_id=pack.game, key=pack.id).count() >= limits.LIBRARY_PACKS:
        raise Refused(f"Your library holds at most {limits.LIBRARY_PACKS} packs. Delete one first.")


def would_replace(user_id: int, pack: Pack) -> bool:
    kept = packs_of(user_id).filter(game_id=pack.game, key=pack.id).first()
    return bool(kept and file_of(kept).raw != as_readable_file(pack))


def keep(user_id: int, pack: Pack) -> None:
    """In place of any with the same id."""
    file = as_readable_file(pack)
    if len(file) > limits.FILE_BYTES:
        raise Refused(f"As a pack, that is over {files.megabytes(limits.FILE_BYTES)}. Leave some of it out.")
    heading = {name: getattr(pack, name) for name in ("name", "author", "revision")}
    values = heading | {"size": len(pack.entries), "file": gzip.compress(file, mtime=0)}
    with between_taps():
        if not User.objects.select_for_update().filter(id=user_id).exists():
            raise Refused("Your account has been deleted.")
        check_room(user_id, pack)
        LibraryPack.objects.update_or_create(user_id=user_id, game_id=pack.game, key=pack.id, defaults=values)


def file_of(kept: LibraryPack) -> Upload:
    return Upload(io.BytesIO(gzip.decompress(kept.file)))
