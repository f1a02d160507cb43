"""A checked pack, kept between its preview and its landing. It is signed, so it needs no second check."""

import io
from functools import partial

from django.core import signing
from django.http import HttpRequest

from campaign.inputs import files
from campaign.inputs.uploads import Upload
from campaign.packs.reading import read_pack
from campaign.plumbing import child_processes
from rules.packs import Pack, PackEntry
from rules.refusal import Refused

PASTED = "Pasted rows"
_SALT = "pack preview"


def upload_in(request: HttpRequest) -> Upload:
    sent = request.FILES.get("file")
    if sent and sent.file:
        return Upload(sent.file, sent.name or "")
    if cells := request.POST.get("cells", "").strip("\r\n "):
        return Upload(io.BytesIO(cells.encode("utf-8-sig", errors="replace")), PASTED)
    raise Refused("Choose a file, or paste some cells, first.")


def read(upload: Upload, asker: str, game_id: str = "") -> Pack:
    work = partial(read_pack, upload, game_id)
    return child_processes.run(asker, work) if upload.is_heavy else work()


def keep(pack: Pack, asker: str) -> str:
    """Gives the token that finds it."""
    plain = vars(pack) | {"entries": list(map(vars, pack.entries))}
    return files.keep(io.BytesIO(signing.dumps(plain, salt=_SALT).encode()), asker)


def kept(token: str) -> Pack:
    try:
        plain = signing.loads(files.kept(token).read_bytes().decode(errors="replace"), salt=_SALT)
    except signing.BadSignature:
        raise Refused("That is no pack's preview. Choose the file again.") from None
    return Pack(**plain | {"entries": [PackEntry(**each) for each in plain["entries"]]})
