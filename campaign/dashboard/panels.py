from collections.abc import Iterator

from campaign.discord.panels import discord_panel
from campaign.improvising.panels import improvise_panel
from campaign.live.screens import Panel, Screen, on_page
from campaign.people import access


@on_page("dashboard")
def _dashboard(screen: Screen, subject: int) -> Iterator[Panel]:
    access.require_gm(screen.seat, "open the dashboard")
    yield improvise_panel(screen)
    yield from screen.game.dashboard_panels(screen)


@on_page("settings")
def _settings(screen: Screen, subject: int) -> Iterator[Panel]:
    yield Panel("readings", "dashboard/panels.html:readings", {"campaign"}, by_role=True)
    yield from screen.game.settings_panels(screen)
    if screen.seat.is_gm:
        yield discord_panel(screen)
