from collections import Counter
from typing import Any

from django.db.models import Q

from campaign.journal.change import Change
from campaign.packs.models import PackCopy
from campaign.people import access
from campaign.state.reading import row_in
from rules.layers import Layered
from rules.packs import PackFormat
from rules.reasons import counted
from rules.reference import listed
from rules.refusal import Refused


def contents(kinds: Counter[str], format_: PackFormat) -> str:
    """As in "63 talents and 2 skills"."""
    named = ((kinds[kind], about) for kind, about in format_.kinds.items())
    return listed(counted(number, about.one, about.many) for number, about in named if number)


def _kinds_in(copy: PackCopy) -> Counter[str]:
    return Counter(copy.entries.filter(offered=True).values_list("kind", flat=True))


def _audience(change: Change, kinds: Counter[str]) -> str:
    """Even its name is a secret, if all that it holds is."""
    return access.GMS if all(map(change.campaign.game.packs.format.is_secret, kinds)) else access.EVERYONE


def _replace_strays(change: Change, copy: PackCopy, before: Layered[Any]) -> None:
    """A character who came ahead of their pack brought copies of its entries, under its ids."""
    strays = {(each.kind, each.id) for each in before.amendments if before.is_only_own(each.kind, each.id)}
    arriving = strays & set(copy.entries.filter(borrowed=False).values_list("kind", "key")) if strays else ()
    rows = change.campaign.game.packs.own_model._default_manager
    for kind, key in sorted(arriving):
        change.update(rows.get(Q(campaign=change.campaign, kind=kind, key=key)), data=None, offered=None)


def land(change: Change, copy_id: int, replaces_id: int | None) -> None:
    """`replaces_id` names the revision that the preview compared it with."""
    access.require_gm(change.seat, "add a pack")
    packs, copies = change.campaign.game.packs, PackCopy.objects.filter(campaign=change.campaign)
    before, copy = packs.catalogue(change.campaign), row_in(copies, copy_id, "pack")
    old_id = copies.filter(key=copy.key, active=True).values_list("id", flat=True).first()
    if old_id != replaces_id:
        raise Refused(f"{copy.name} has been added, updated or removed since the preview. Choose it again.")
    if old_id:
        change.update(row_in(copies, old_id, "pack"), active=False)
    copy.staged = None
    copy.save(update_fields=["staged"])
    change.update(copy, active=True)
    _replace_strays(change, copy, before)
    kinds = _kinds_in(copy)
    change.say(f"Pack {'updated' if old_id else 'added'}: {copy.name}", audience=_audience(change, kinds))
    change.say(f"It has {contents(kinds, packs.format) or 'nothing on offer'}", audience=access.GMS)
    packs.follow(change, before)


def remove(change: Change, copy: PackCopy) -> None:
    if not copy.active:
        raise Refused(f"{copy.name} has already been removed or updated.")
    packs = change.campaign.game.packs
    before = packs.catalogue(change.campaign)
    change.update(copy, active=False)
    line = f"Pack removed: {copy.name}. Sheets keep what they took from it"
    if any(packs.format.is_shipped(*each) for each in copy.entries.values_list("kind", "key")):
        line += ", but the shipped entries that it changed go back"
    change.say(line, audience=_audience(change, _kinds_in(copy)))
    packs.follow(change, before)
