from collections.abc import Iterator

from django.db.models import QuerySet

from campaign.live.screens import Panel, Screen, on_page
from campaign.packs.models import CATALOGUE, PackCopy
from campaign.people import access
from campaign.state.reading import kept_rows


@kept_rows
def _active(campaign_id: int) -> QuerySet[PackCopy]:
    return PackCopy.objects.filter(campaign=campaign_id, active=True)


@on_page("packs")
def _packs(screen: Screen, subject: int) -> Iterator[Panel]:
    access.require_gm(screen.seat, "add or remove packs")
    yield Panel(
        "packs",
        "packs/panels.html:packs",
        {CATALOGUE},
        lambda: {"packs": _active(screen.campaign.id)},
        by_role=True,
    )
