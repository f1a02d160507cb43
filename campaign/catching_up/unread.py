from typing import NamedTuple

from django.db.models import QuerySet

from campaign.catching_up.models import Place
from campaign.discord.models import Webhook
from campaign.journal.models import Entry
from campaign.journal.turns import in_turn
from campaign.live.screens import viewing
from campaign.people import access
from campaign.people.models import Campaign, Seat

MOST_COUNTED = 100
_FURTHEST_BACK = 1_000  # changes, so that a page costs no more as the journal grows


class Unread(NamedTuple):
    place: int
    entries: int


def _place_of(seat: Seat) -> int:
    """Someone who has not read anything yet starts where they joined."""
    stored = Place.objects.filter(seat=seat).values_list("version", flat=True).first()
    if stored is not None:
        return stored
    return Entry.objects.filter(seat=seat).order_by("id").values_list("version", flat=True).first() or 0


def _after(seat: Seat, place: int) -> QuerySet[Entry]:
    since = max(place, seat.campaign.version - _FURTHEST_BACK)
    entries = Entry.objects.filter(campaign=seat.campaign_id, version__gt=since, in_feed=True)
    return access.visible(entries.exclude(seat=seat), seat)


def unread_by(seat: Seat) -> Unread:
    place = _place_of(seat)
    return Unread(place, _after(seat, place)[:MOST_COUNTED].count())


def read_up_to(seat: Seat, version: int) -> None:
    """A device that is behind never moves it back."""
    with in_turn():
        version = min(version, seat.campaign.version)
        Place.objects.get_or_create(seat=seat, defaults={"version": _place_of(seat)})
        Place.objects.filter(seat=seat, version__lt=version).update(version=version)


def start_at_the_present(campaign: Campaign) -> None:
    """An imported history, or a sample's, is nobody's news."""
    seats = campaign.seats.values_list("pk", "campaign__version")
    Place.objects.bulk_create(Place(seat_id=pk, version=now) for pk, now in seats)


class News(NamedTuple):
    seat: Seat
    unread: Unread
    waiting: list[str]


def news_for(seat: Seat) -> News:
    unread = unread_by(seat)
    with viewing(seat) as screen:
        waiting = list(dict.fromkeys(screen.game.waiting_for(screen.seat)))
    if _after(seat, unread.place).filter(kind="chat").exclude(audience=access.EVERYONE).exists():
        waiting.append("A whisper")
    if seat.is_gm and Webhook.objects.filter(campaign=seat.campaign_id).exclude(stopped="").exists():
        waiting.append("Discord has stopped")
    return News(seat, unread, waiting)


def most_pressing_first(seats: list[Seat]) -> list[News]:
    return sorted(map(news_for, seats), key=lambda news: (not news.waiting, not news.unread.entries))
