"""Rolling a check, and amending one."""

import re
from collections.abc import Sequence
from typing import Any

from campaign.genesys.party import spend_points
from campaign.journal.change import Change
from rules.dice import check_pool_size
from rules.genesys import pool as pools
from rules.genesys.catalogue import Power
from rules.genesys.pool import Die, Pool
from rules.genesys.symbols import in_words
from rules.refusal import Refused
from sheets.characters.actions import require_in_play
from sheets.characters.rolls import close_draft
from sheets.genesys.checks.build import Build, Purpose
from sheets.genesys.health import healing, queue, vitals
from sheets.genesys.models import Check, Draft
from sheets.genesys.sheet import limits
from sheets.genesys.sheet.lookup import sheets_in_play


def roll_draft(change: Change, draft: Draft, typed: Sequence[str] = ()) -> Check:
    """Roll on the server, or take the faces `typed` from real dice, and do the bookkeeping."""
    for sheet in filter(None, (draft.sheet, draft.helper, draft.patient)):
        require_in_play(sheet.character)
    if draft.patient_id == draft.sheet_id:
        draft.patient = draft.sheet  # one row, so that paying and healing do not overwrite each other
    build = Build.now(draft)
    for objection in build.objections:
        raise Refused(objection)
    plan = build.check
    copied = ("seat", "sheet", "for_gm", "purpose", "patient", "injury", "choices", "audience")
    check = Check(
        campaign=change.campaign,
        entry=change.entry,
        automatic=plan.automatic,
        **{name: getattr(draft, name) for name in copied},
    )
    check.strain_factor = 2 if build.power_used is Power.FORCEFUL else 1
    change.create(check)
    if draft.injury:
        change.rely_on(draft.injury)
    _throw(change, check, plan.pool, typed)
    _pay(change, build)
    healing.settle(change, check)
    reasons = plan.reasons + [f"{Power.FORCEFUL.label}: strain is doubled"] * (check.strain_factor > 1)
    goal = ". ".join(filter(None, (build.aim, build.choices.goal)))
    _show(
        change,
        check,
        {
            "what": build.title,
            "goal": goal,
            "tag": plan.difficulty_label,
            "reasons": reasons,
            "typed": bool(typed),
        },
    )
    close_draft(change, draft)
    return check


def _pay(change: Change, build: Build) -> None:
    draft, plan = build.draft, build.check
    for sheet, limit in list(build.uses):
        limits.count_use(change, sheet, build.party, limit)
    spend_points(change, build.party, "spent on the check", **build.points)
    applied = {each.id for each in plan.applied}
    for pending in (*(draft.sheet.pending.all() if draft.sheet else ()), *build.side_queue):
        if f"pending-{pending.id}" in applied:
            queue.use_pending(change, pending)
    if draft.sheet:
        why = " and ".join(each.source for each in plan.applied if each.strain)
        vitals.take_strain(change, draft.sheet, plan.strain, why)
        offer = {Purpose.RECOVERY.value: "may_recover", Purpose.REST.value: "may_rest"}.get(draft.purpose)
        change.update(draft.sheet, **({offer: False} if offer else {}))


def _throw(change: Change, check: Check, pool: Pool, typed: Sequence[str]) -> None:
    """Give the check this pool. Faces already rolled are used first, and never rolled again."""
    check_pool_size(len(pool.letters))
    fresh = [die for die in Die for _ in range(pool.count(die) - len(check.rolled.get(die, ())))]
    faces = pools.read_faces(typed, fresh) if typed else pools.roll(fresh, change.dice)
    rolled = {die: list(each) for die, each in check.rolled.items()}
    for die, face in zip(fresh, faces, strict=True):
        rolled.setdefault(die.value, []).append(face)
    change.update(check, pool=pool.letters, rolled=rolled)


def _show(change: Change, check: Check, card: dict[str, Any], *, amended: bool = False) -> None:
    name = check.sheet.name if check.sheet else check.seat.name
    net = check.net
    card = card | {
        "title": f"{name}'s {'amended ' if amended else ''}{card['what']} roll",
        "name": name,
        "faces": check.faces,
        "automatic": check.automatic,
        "passed": net.passed,
        "net": net.counts,
        "words": str(net),
        "amended": amended,
    }
    change.show("genesys-check", card)
    change.keep_to(check.audience)
    if check.sheet:
        change.paid_by(check.sheet.character.owner_id)


def amend(change: Change, check: Check, pool: Pool, typed: Sequence[str] = ()) -> None:
    """Change which dice count, keeping the faces. Prices already paid stay paid."""
    was, card = Pool(check.pool), check.entry.payload["card"]
    if pool == was:
        raise Refused("That is the pool that was rolled.")
    change.replace_card(check.entry)
    change.update(check, entry=change.entry)
    _throw(change, check, pool, typed)
    healing.settle(change, check)
    for letter, left in check.balance.items():
        if left < 0:
            raise Refused(
                f"The roll would be {in_words(letter, -left)} short of what was spent. Undo that first."
            )
    reasons = [*card["reasons"], f"amended from {was} to {pool}"]
    _show(
        change,
        check,
        card | {"tag": "", "reasons": reasons, "typed": card["typed"] or bool(typed)},
        amended=True,
    )


def roll_typed_pool(change: Change, text: str, audience: str) -> None:
    """A pool from the chat: "yygpp", or "2y 1g 2p: force the door". It takes no modifiers from a sheet."""
    letters, goal = (*re.split(r"[:#]", text, maxsplit=1), "")[:2]
    pool = pools.read_pool(letters)
    own = (
        []
        if change.seat.is_gm
        else list(sheets_in_play(change.campaign).filter(character__owner=change.seat))
    )
    check = Check(campaign=change.campaign, seat=change.seat, entry=change.entry, audience=audience)
    check.sheet, check.for_gm = own[0] if len(own) == 1 else None, change.seat.is_gm
    _throw(change, change.create(check), pool, ())
    _show(
        change,
        check,
        {"what": "dice", "goal": goal.strip(), "tag": "", "reasons": [f"Read as {pool}"], "typed": False},
    )
