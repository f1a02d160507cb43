"""What factions and star systems have in common: being found, added, revealed and removed."""

from typing import Any, TypeVar

from django.db.models import QuerySet

from campaign.inputs import limits
from campaign.journal.change import Change
from campaign.people import access
from campaign.people.models import Seat
from campaign.scum.crew import crew_of
from campaign.scum.models.galaxy import Faction, FactionOrSystem, StarSystem
from campaign.state.reading import row_in
from rules.packs import id_for
from rules.refusal import Refused

Row = TypeVar("Row", bound=FactionOrSystem)


def known(model: type[Row], seat: Seat) -> QuerySet[Row]:
    return access.visible(model._default_manager.filter(campaign=seat.campaign, deleted=False), seat)


def find_known(model: type[Row], seat: Seat, row_id: int | None) -> Row:
    noun = str(model._meta.verbose_name)
    crew_of(seat.campaign)
    if row_id is None:
        raise Refused(f"Choose a {noun}.")
    return row_in(known(model, seat), row_id, noun)


def create(change: Change, model: type[Row], *, secret: bool, **values: Any) -> Row:
    """Born deleted, so that undoing this hides it and its notes instead of erasing them."""
    audience = access.GMS if secret else access.EVERYONE
    row = model._default_manager.create(campaign=change.campaign, audience=audience, deleted=True, **values)
    change.update(row, deleted=False)
    return row


def add(change: Change, model: type[Row], *, secret: bool, **values: Any) -> Row:
    limits.check_list(known(model, change.seat).count())
    row = create(change, model, secret=secret, **values)
    change.say(f"New {model._meta.verbose_name}: {row.name}", audience=row.audience)
    return row


def edit(change: Change, row: Faction | StarSystem, *, secret: bool | None = None, **values: Any) -> None:
    if secret:
        set_secret(change, row, secret=True)
    was, segments = row.name, values.get("segments", row.segments)
    if isinstance(row, Faction):
        achieved = row.filled >= row.segments and values.get("goal", row.goal) != row.goal
        values["filled"] = 0 if achieved else min(row.filled, segments)
    else:
        values["lying_low"] = min(row.lying_low, segments - 1)
    if values.get("name", was) != was:
        values["content_id"] = row.content_id or id_for(was)
    if change.update(row, **values):
        renamed = f", and is now {row.name}" if was != row.name else ""
        change.say(f"{was} was edited{renamed}", audience=row.audience if renamed else access.GMS)
    if secret is not None:
        set_secret(change, row, secret=secret)


def set_secret(change: Change, row: FactionOrSystem, *, secret: bool) -> None:
    if secret and isinstance(row, StarSystem) and (_is_home(change, row) or row.jobs.exists()):
        raise Refused(f"The crew has been to {row.name}, so it cannot be hidden from them.")
    if change.update(row, audience=access.GMS if secret else access.EVERYONE):
        change.say(f"{row.name} is {'now GM-only' if secret else 'revealed'}", audience=row.audience)


def remove(change: Change, row: FactionOrSystem) -> None:
    job = crew_of(change.campaign).job
    if isinstance(row, StarSystem) and (_is_home(change, row) or (job and job.system_id == row.id)):
        raise Refused(f"The crew or its job is in {row.name}. Move them first.")
    change.update(row, deleted=True)
    change.say(f"{row.name} was removed", audience=row.audience)


def _is_home(change: Change, system: StarSystem) -> bool:
    return crew_of(change.campaign).location_id == system.id
