"""`tableside inspect`. The command line is in `campaign`, which reaches characters only through Django."""

import json
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from sheets.importers.characters import read_file


class Command(BaseCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        with options["file"].open("rb") as file:
            importables = read_file(file)
        reports = [
            {"game": each.game, "name": each.name, **each.report(), "warnings": list(each.warnings)}
            for each in importables
        ]
        self.stdout.write(json.dumps(reports, indent=2))
