"""Finding the GMs' notes among those stored before a note said whose it was.

A migration runs this too, so it reads only what those models had then.
"""

from typing import Any

from django.db.models import QuerySet

from campaign.people import access


def mark_gms_notes(notes: QuerySet[Any], entries: QuerySet[Any]) -> None:
    """Each note was announced once, and to the GMs alone if a GM wrote it."""
    announcements = entries.filter(
        kind="lines", merge_key="", payload__lines__0__text__startswith="New note: "
    ).order_by("version")
    for author in set(notes.values_list("author", flat=True)):
        written = list(notes.filter(author=author).order_by("id").values("id", "audience", "author__is_gm"))
        told = list(announcements.filter(seat=author).values_list("audience", flat=True))
        if len(told) != len(written):  # a player's export holds only part of the history
            told = [access.GMS if each["author__is_gm"] else each["audience"] for each in written]
        theirs = [each["id"] for each, audience in zip(written, told, strict=True) if audience == access.GMS]
        notes.filter(id__in=theirs).update(by_gm=True)
    notes.filter(by_gm=True).exclude(audience=access.EVERYONE).update(audience=access.GMS)
