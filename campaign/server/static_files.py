"""The hashed, compressed copy of the static files that the server hands out."""

from hashlib import sha256

from django.conf import settings
from django.core.management import call_command


def _fingerprint() -> str:
    digest = sha256()
    for folder in settings.STATICFILES_DIRS:
        for path in sorted(each for each in folder.rglob("*") if each.is_file()):
            digest.update(path.relative_to(folder).as_posix().encode() + sha256(path.read_bytes()).digest())
    return digest.hexdigest()


def prepare_static_files() -> None:
    """Compressing takes seconds, so it is done again only when a file has changed."""
    made_from, wanted = settings.STATIC_ROOT / "made-from", _fingerprint()
    if not (made_from.is_file() and made_from.read_text() == wanted):
        made_from.unlink(missing_ok=True)
        call_command("collectstatic", interactive=False, clear=settings.STATIC_ROOT.exists(), verbosity=0)
        made_from.write_text(wanted)
