"""The hashed, compressed copy of the static files that the server hands out."""

from django.conf import settings
from django.core.management import call_command


def prepare_static_files() -> None:
    call_command("collectstatic", interactive=False, clear=settings.STATIC_ROOT.exists(), verbosity=0)
