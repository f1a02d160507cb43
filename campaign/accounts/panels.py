from collections.abc import Iterator

from campaign.live.hub import HUB
from campaign.live.screens import PRESENCE, Panel, Screen, on_every_page, on_page
from campaign.people import access


def online(screen: Screen) -> frozenset[int]:
    return screen.table.outside(HUB.online)


def name_panel() -> Panel:
    return Panel("campaign-name", "accounts/panels.html:campaign_name", {"campaign"}, by_role=True)


@on_every_page
def _header(screen: Screen) -> Iterator[Panel]:
    def present() -> dict[str, object]:
        here = online(screen)
        return {
            "seats": [seat for seat in screen.table.seats.values() if seat.id in here and not seat.removed]
        }

    yield name_panel()
    yield Panel("online", "accounts/panels.html:online", {PRESENCE, "seats"}, present, by_role=True)


@on_page("people")
def _people(screen: Screen, subject: int) -> Iterator[Panel]:
    def context() -> dict[str, object]:
        return {"seats": screen.table.seats.values(), "here": online(screen), "access": access}

    yield Panel("seats", "accounts/panels.html:seats", {PRESENCE, "seats"}, context)
