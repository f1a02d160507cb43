from collections.abc import Iterator

from campaign.live.screens import Panel, Screen, on_every_page
from campaign.notes.models import NOTES, Note

_SUGGESTED = 20  # adversaries, and people from the notes. A GM can type any other name


@on_every_page
def _voices(screen: Screen) -> Iterator[Panel]:
    """Whom a seat can speak as, and whisper to."""
    seat = screen.seat

    def context() -> dict[str, object]:
        names = screen.game.voices(seat)
        if not seat.is_gm:
            return {"names": names, "players": ()}
        people = screen.campaign.notes.filter(kind=Note.Kind.PERSON, deleted=False).order_by("-id")
        return {
            "names": dict.fromkeys(
                [*people.values_list("name", flat=True)[:_SUGGESTED], *names[-_SUGGESTED:]]
            ),
            "players": [each for each in screen.table.seats.values() if not (each.is_gm or each.removed)],
        }

    topics = {"seats", screen.game.cast_topic, *([NOTES] if seat.is_gm else [])}
    yield Panel("voices", "chat/box.html:voices", topics, context)
