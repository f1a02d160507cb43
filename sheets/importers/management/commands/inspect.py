"""`tableside inspect`. The command line is in `campaign`, which reaches characters only through Django."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from campaign.inputs.uploads import Upload
from campaign.packs.reading import pack_in
from campaign.people.models import GAMES
from rules.packs import Pack
from rules.refusal import Refused
from sheets.importers.characters import characters_in, unknown


def _reports(pack: Pack) -> Iterator[dict[str, object]]:
    packs = GAMES[pack.game].packs
    catalogue = packs.format.alone(pack)
    for each in pack.entries:
        numbers = packs.report(each.kind, each.id, catalogue)
        yield {"game": pack.game, "name": each.name, "kind": each.kind, **numbers, "warnings": each.warnings}


class Command(BaseCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--all", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        with options["file"].open("rb") as file:
            upload = Upload(file, options["file"].name)
        reports = [
            {"game": each.game, "name": each.name, **each.report(), "warnings": list(each.warnings)}
            for each in characters_in(upload)
        ]
        if options["all"] or not reports:
            reports += self._content(upload, reports)
        self.stdout.write(json.dumps(reports, indent=2))

    def _content(self, upload: Upload, characters: list[dict[str, Any]]) -> list[dict[str, object]]:
        """Foundry's adversaries are read both ways, and listed once."""
        try:
            pack = pack_in(upload)
        except Refused:
            if characters:
                return []
            raise
        if pack is None and not characters:
            raise unknown(upload)
        for line in (*pack.skipped, *pack.warnings) if pack else ():
            self.stderr.write(line)
        listed = {(each["kind"], each["name"]) for each in characters}
        return [
            each for each in (_reports(pack) if pack else ()) if (each["kind"], each["name"]) not in listed
        ]
