"""`tableside export` and `tableside import`."""

import json
import sys
from pathlib import Path

from campaign.accounts.links import new_personal_link
from campaign.archive import loading
from campaign.archive.reading import Archive
from campaign.archive.writing import write_archive
from campaign.people.models import Campaign, User
from campaign.plumbing.scratch import move_into_place, scratch_file
from rules.refusal import Refused


def _campaign(wanted: str) -> Campaign:
    campaigns = Campaign.objects.filter(hidden_at=None).order_by("id")
    by_id = campaigns.filter(id=wanted) if wanted.isdecimal() and len(wanted) < 18 else ()
    found = list(by_id) or list(campaigns.filter(name__iexact=wanted))
    if len(found) == 1:
        return found[0]
    known = ", ".join(f"{each.id} ({each.name})" for each in found or campaigns[:20])
    problem = "Several campaigns are" if found else "No campaign is"
    raise Refused(
        f"{problem} called “{wanted}”. " + (f"Give one of: {known}." if known else "This site has none.")
    )


def export_campaign(wanted: str, path: Path) -> str:
    campaign = _campaign(wanted)
    try:
        with scratch_file(path.parent) as partial:
            partial.unlink()  # unlike a backup, it holds nothing to sign in with, and need not be private
            with partial.open("wb") as file:
                write_archive(campaign, file)
            move_into_place(partial, path)
    except OSError as error:
        raise Refused(f"Cannot write {path}: {error.strerror}.") from None
    return f"Exported {campaign.name} to {path}."


def _show_progress(share: float) -> None:
    if sys.stderr.isatty():
        print(f"Importing: {share:.0%}", end="\r", file=sys.stderr, flush=True)


def import_campaign(path: Path, gm_name: str) -> str:
    """Gives the same JSON as `tableside sample`, so that the seats can be handed back."""
    gm = User.objects.filter(username__iexact=gm_name).first()
    if gm is None:
        raise Refused(f"No account is called “{gm_name}”. Sign up in the browser first, and give that name.")
    with path.open("rb") as file:
        campaign = loading.load(Archive(file, limited=False), gm, progress=_show_progress)
    others = campaign.seats.filter(is_creator=False, removed=False).order_by("id")
    players = [{"name": seat.name, "link": new_personal_link(seat)} for seat in others]
    link = new_personal_link(campaign.seats.get(is_creator=True))
    return json.dumps({"campaign": campaign.id, "gm": link, "players": players})
