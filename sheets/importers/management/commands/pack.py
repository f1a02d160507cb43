"""`tableside pack`: a file's content as a pack or, with no file, the schema of packs."""

import json
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from campaign.inputs.uploads import Upload
from campaign.packs.reading import read_pack
from campaign.packs.writing import schema


class Command(BaseCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, nargs="?")

    def handle(self, *args: Any, file: Path | None, **options: Any) -> str:
        if file is None:
            return json.dumps(schema(), indent=1)
        with file.open("rb") as opened:
            pack = read_pack(Upload(opened, file.name))
        guesses = (f"{each.name}: {warning}" for each in pack.entries for warning in each.warnings)
        for line in (*pack.skipped, *pack.warnings, *guesses):
            self.stderr.write(line)
        return json.dumps(pack.document(), indent=1)
