"""The crew's contacts and assets."""

from collections.abc import Mapping

from campaign.inputs import limits
from campaign.journal.change import Change
from campaign.scum.models import Asset, Contact


def _noun(part: Contact | Asset) -> str:
    return "asset" if isinstance(part, Asset) else "contact"


def add(change: Change, part: Contact | Asset) -> None:
    listed = part.crew.assets.filter(gone=False) if isinstance(part, Asset) else part.crew.contacts
    limits.check_list(listed.count())
    change.create(part)
    change.say(f"The crew: {_noun(part)} added, {part.name}")


def edit(change: Change, part: Contact | Asset, values: Mapping[str, object]) -> None:
    if change.update(part, **values):
        change.say(f"The crew: {_noun(part)} changed, {part.name}")


def remove(change: Change, part: Contact | Asset) -> None:
    change.say(f"The crew: {_noun(part)} removed, {part.name}")
    if isinstance(part, Asset):  # the activity that gained it still points to it
        change.update(part, gone=True)
    else:
        change.delete(part)
