from collections.abc import Iterator

from campaign.accounts.panels import name_panel
from campaign.clocks.panels import clock_panels
from campaign.history import feed
from campaign.journal.kinds import DICE_CARDS
from campaign.journal.topics import CARDS
from campaign.live.screens import Panel, Screen, on_page
from campaign.notes.lookup import note_on_screen
from campaign.notes.models import HANDOUT, NOTES
from campaign.people import access
from campaign.safety.panels import pause_panels


@on_page("display")
def _display(screen: Screen, subject: int) -> Iterator[Panel]:
    if not screen.seat.is_table_screen:
        raise access.Missing("The table screen opens from its own link.")

    def latest() -> dict[str, object]:
        kinds = [*DICE_CARDS, *screen.game.cards]
        cards = screen.campaign.entries.filter(kind__in=kinds, audience=access.EVERYONE)
        entry = cards.filter(undone=False, amended=False).order_by("-version").first()
        return {"card": entry and feed.draw_card(screen, entry)}

    yield name_panel()
    yield from pause_panels(screen)
    yield from clock_panels(screen, "wall", "huge")
    yield Panel(
        "handout",
        "display/panels.html:handout",
        {NOTES, HANDOUT},
        lambda: {"note": note_on_screen(screen.campaign)},
    )
    yield Panel("latest", "display/panels.html:latest", {CARDS}, latest)
    yield screen.game.display_panel(screen)
