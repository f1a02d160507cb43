"""python -m tests.releases.keep FOLDER"""

import os
import sys
import tempfile
from pathlib import Path

import django

from tests.server import environment

if len(sys.argv) != 2:
    sys.exit(f"usage: {__doc__}")

with tempfile.TemporaryDirectory(prefix="tableside-keep-") as scratch:
    variables = environment(Path(scratch, "data")) | {"DJANGO_SETTINGS_MODULE": "campaign.site.settings"}
    os.environ.clear()
    os.environ.update(variables)
    django.setup()
    from tests.releases.keep.folder import make

    make(Path(sys.argv[1]).resolve(), Path(scratch))
