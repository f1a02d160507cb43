"""A character on paper."""

from django.http import HttpRequest, HttpResponse

from campaign.live.http import page, reads
from campaign.live.screens import Screen
from sheets.characters.game import game_of
from sheets.characters.panels import character_at


@reads
def sheet(request: HttpRequest, screen: Screen, character_id: int) -> HttpResponse:
    screen = screen.showing(f"sheet:{character_id}")  # checks access
    character = character_at(screen.campaign, character_id)
    blank = request.GET.get("blank") == "1"
    return page(
        request,
        screen,
        f"{screen.game.id}/print.html",
        character=character,
        blank=blank,
        notes=character.notes if character.may_be_changed_by(screen.seat) else "",
        **game_of(screen.campaign).print_context(screen, character, blank=blank),
    )
