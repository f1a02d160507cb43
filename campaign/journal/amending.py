"""Replacing a roll's card, and settling the difference."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaign.journal.blockers import refuse, refuse_if_any, relying_on, standing_after
from campaign.journal.change import Change
from campaign.journal.guarantees import GuaranteeCheck
from campaign.journal.models import Entry
from rules.refusal import Refused


@contextmanager
def amending(change: Change, entry: Entry) -> Iterator[None]:
    """Make the change an amendment of `entry`, unless it takes away what a later one was built on."""
    cards = [entry]
    while earlier := cards[-1].amends:
        cards.append(earlier)
    later = standing_after(cards[-1]).exclude(entry__in=cards)
    guarantees = GuaranteeCheck(entry.campaign_id)
    change.replace_card(entry)
    yield
    for record in change.records:
        on_its_row = later.filter(model=record.model, row_id=record.row_id)
        refuse_if_any(change.seat, on_its_row.filter(relying_on(record.changed)))
    for breach in guarantees.new_breaches():
        blockers, why = later.filter(breach.records), breach.reason_for(change.seat)
        if why and not blockers.exists():
            raise Refused(why)
        refuse(change.seat, blockers, why)
