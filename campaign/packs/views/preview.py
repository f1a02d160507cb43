"""The one preview, of a pack that is bound for a campaign or for a library."""

import io
from collections import Counter
from collections.abc import Collection
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.inputs import fields, files
from campaign.packs.actions import contents
from campaign.packs.planning import grouped, label_of
from campaign.packs.writing import as_readable_file
from campaign.people.models import GAMES
from rules.packs import Pack


def left_out_in(request: HttpRequest) -> set[str]:
    return set(fields.read_many(fields.Name(label="Left out", required=False), request, "leave_out"))


def preview_page(
    request: HttpRequest, pack: Pack, left_out: Collection[str], problem: str = "", **context: object
) -> HttpResponse:
    game = GAMES[pack.game]
    context |= {
        "pack": pack,
        "game": game,
        "contents": contents(Counter(each.kind for each in pack.entries if each.offered), game.packs.format),
        "guesses": grouped((each, warning) for each in pack.entries for warning in each.warnings),
        "left_out": left_out,
        "label_of": label_of,
        "problem": problem,
    }
    return render(request, "packs/preview.html", context, status=422 if problem else 200)


def download(pack: Pack) -> Any:
    return files.download(io.BytesIO(as_readable_file(pack)), pack.name, ".pack.json", "application/json")
