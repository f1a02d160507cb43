"""Invites, personal links, and the table screen's."""

from hashlib import sha256

import segno
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from markupsafe import Markup

from campaign.people.access import Missing
from campaign.people.models import Campaign, Seat, new_token


def _hashed(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def new_personal_link(seat: Seat) -> str:
    """Replace a seat's link. Only its hash is stored, so the path returned here cannot be shown again."""
    token = new_token()
    seat.link_hash = _hashed(token)
    seat.save(update_fields=["link_hash"])
    return reverse("personal-link", args=[token])


def seat_for_link(token: str) -> Seat:
    seat = Seat.objects.filter(link_hash=_hashed(token), removed=False).select_related("campaign").first()
    if seat is None:
        raise Missing("This personal link has been replaced, or was cut short. Ask your GM for a new one.")
    return seat


def campaign_for_invite(token: str) -> Campaign:
    campaign = Campaign.objects.filter(invite=token).first()
    if campaign is None:
        raise Missing("This invite has been replaced, or was cut short. Ask your GM for the current one.")
    return campaign


def share_screen(campaign: Campaign, *, replacing: str | None) -> None:
    """Give the table screen a link if it has none, or if its link is the one to replace."""
    if campaign.screen_key in ("", replacing):
        campaign.screen_key = new_token()
        campaign.save(update_fields=["screen_key"])


def campaign_for_screen(token: str) -> Campaign:
    campaign = Campaign.objects.filter(screen_key=token).first()
    if campaign is None:
        raise Missing(
            "This table screen's link has been replaced, or was cut short. Ask the GM for it again."
        )
    return campaign


def shareable(request: HttpRequest, path: str) -> dict[str, object]:
    """A link as other devices need it: its full address and its QR code."""
    address = settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
    code = segno.make_qr(address).svg_inline(
        omitsize=True, light="#fff", border=3, svgclass="qr", title="QR code"
    )
    local = any(f"//{name}" in address for name in ("localhost", "127.0.0.1", "[::1]"))
    return {"address": address, "code": Markup(code), "local": local}
