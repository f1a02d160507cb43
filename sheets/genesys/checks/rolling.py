"""Rolling a check, and amending one."""

import re
from collections.abc import Sequence
from typing import Any

from campaign.genesys.party import spend_points
from campaign.journal.amending import amending
from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from campaign.people import access
from campaign.state.reading import list_of
from rules.dice import check_pool_size
from rules.genesys import pool as pools
from rules.genesys.check import CheckChoices
from rules.genesys.entries import Power
from rules.genesys.hero import Condition
from rules.genesys.naming import Subject
from rules.genesys.pool import Die, Pool
from rules.genesys.symbols import NetSymbols, in_words
from rules.refusal import Refused, refuse_with_first
from sheets.characters.actions import require_in_play
from sheets.characters.rolls import close_draft, make_public
from sheets.genesys.attacks import landing, launch
from sheets.genesys.attacks.planning import RolledAttack, clear_choices
from sheets.genesys.checks.build import Build, Purpose
from sheets.genesys.checks.objections import objections
from sheets.genesys.encounters import turns
from sheets.genesys.encounters.fight import Fight, needed_fight
from sheets.genesys.health import healing, offers, queue, vitals
from sheets.genesys.models import Attack, Check, Draft, Sheet
from sheets.genesys.sheet import limits
from sheets.genesys.sheet.lookup import played_by


def roll_draft(change: Change, draft: Draft, typed: Sequence[str] = ()) -> Check:
    """Roll on the server, or take the faces `typed` from real dice, and do the bookkeeping."""
    for sheet in filter(None, (draft.sheet, draft.helper, draft.patient)):
        require_in_play(sheet.character)
    make_public(draft)
    build = Build.now(draft)
    refuse_with_first(objections(build))
    plan = build.check
    copied = ("seat", "sheet", "for_gm", "purpose", "patient", "injury", "choices", "audience")
    check = Check(
        campaign=change.campaign,
        entry=change.entry,
        automatic=plan.automatic,
        **{name: getattr(draft, name) for name in copied},
    )
    check.strain_factor = 2 if build.power_used is Power.FORCEFUL else 1
    check.opponent = draft.opponent if build.choices.opposed and draft.purpose == Purpose.PLAIN else None
    healing.examine(check)
    check.pool, check.rolled = plan.pool.letters, _throw(change, check, plan.pool, typed)
    change.create(check)
    if draft.injury:
        change.rely_on(draft.injury)
    _take_turn(change, build)
    _pay(change, build)
    reasons = plan.reasons + (
        [f"{Power.FORCEFUL.label}: strain is doubled"] if check.strain_factor > 1 else []
    )
    goal = ". ".join(filter(None, (build.aim, build.choices.goal)))
    card = {
        "what": build.title,
        "goal": goal,
        "tag": plan.difficulty_label,
        "reasons": reasons,
        "typed": bool(typed),
    }
    if build.attack and not draft.roller.hidden:
        card["qualities"] = build.attack.weapon.qualities
    _show(change, check, card | {"attack": build.attack is not None})
    close_draft(change, draft)
    _follow_through(change, build, check)
    return check


def roll_initiative_for_all(change: Change, fight: Fight, skill: str, *, players_too: bool) -> None:
    fighters = [each for each in fight.unrolled if players_too or each.for_gm]
    if not fighters:
        raise Refused("They have all rolled initiative.")
    for fighter in fighters:
        _roll_initiative(change, fighter.sheet, skill)
    turns.begin_if_ready(change)


def _roll_initiative(change: Change, sheet: Sheet, skill: str) -> None:
    """One of many rolled at a tap, so it has a line in the feed and no card."""
    for overtaken in Draft.objects.filter(sheet=sheet, purpose=Purpose.INITIATIVE):
        close_draft(change, overtaken)
    draft = Draft(campaign=change.campaign, seat=change.seat, sheet=sheet, purpose=Purpose.INITIATIVE)
    draft.for_gm = sheet.character.npc
    draft.keep(CheckChoices(skill=skill))
    build = Build.now(draft)
    faces = pools.roll(build.check.pool.dice, change.dice)
    change.file_under(Kind.ROLL)
    _pay(change, build)
    fight = needed_fight(change.campaign)
    turns.add_slot(change, fight, fight.needed(sheet.pk), NetSymbols.of([*faces, build.check.automatic]))


def _take_turn(change: Change, build: Build) -> None:
    """Rolling claims the slot. A roll that the GM allows out of turn takes no turn."""
    fight, fighter = build.scene.fight, build.fighter
    if fight and fighter and build.is_action and not fight.claim_objection(fighter):
        turns.claim(change, fight, fighter)
        change.rely_on(fight.encounter, "actor")
        change.update(fight.encounter, acted=True)


def _follow_through(change: Change, build: Build, check: Check) -> None:
    """What the check was for."""
    draft, fight = build.draft, build.scene.fight
    healing.settle(change, check)
    if build.attack:
        _land_at_once(change, build, launch.record(change, build.attack, check))
    elif fight and draft.purpose == Purpose.INITIATIVE:
        turns.add_slot(change, fight, fight.needed(draft.sheet_id), check.net)
        turns.begin_if_ready(change)
    elif draft.status and check.net.passed:
        for status in draft.roller.statuses.filter(id=draft.status.id):  # the turn's start may have ended it
            queue.end_status(change, draft.roller, status)
    elif draft.item and draft.purpose == Purpose.REPAIR and check.net.passed:
        change.update(draft.item, condition=Condition.SOUND)
        draft.roller.tell(change, f"{draft.item.name} is repaired", tone="good")


def _land_at_once(change: Change, build: Build, attack: Attack) -> None:
    """A player's hit that leaves nothing to decide needs no further tap."""
    if build.party.attacks_wait or build.draft.for_gm or attack.target is None:
        return
    rolled_attack = RolledAttack.now(change, attack)
    if rolled_attack.lands and not (
        rolled_attack.gone or rolled_attack.affordable or rolled_attack.reactions
    ):
        landing.apply(change, rolled_attack)


def _pay(change: Change, build: Build) -> None:
    draft, plan = build.draft, build.check
    for sheet, limit in list(build.uses):
        limits.count_use(change, sheet, build.party, limit)
    spend_points(change, build.party, "spent on the check", **build.points)
    applied = {each.id for each in plan.applied}
    for pending in (*(list_of(draft.sheet, "pending") if draft.sheet else ()), *build.side_queue):
        if f"pending-{pending.id}" in applied:
            queue.use_pending(change, pending)
    if draft.sheet:
        why = " and ".join(each.source for each in plan.applied if each.strain)
        vitals.take_strain(change, draft.sheet, plan.strain, why)
        if offer := offers.FOR_PURPOSE.get(draft.purpose):
            change.update(draft.sheet, **{offer: False})


def _throw(change: Change, check: Check, pool: Pool, typed: Sequence[str]) -> dict[str, list[str]]:
    """The check's faces with this pool. Those already rolled are used first, and never rolled again."""
    check_pool_size(len(pool.letters))
    fresh = [die for die in Die for _ in range(pool.count(die) - len(check.rolled.get(die, ())))]
    faces = pools.read_faces(typed, fresh) if typed else pools.roll(fresh, change.dice)
    rolled = {die: list(each) for die, each in check.rolled.items()}
    for die, face in zip(fresh, faces, strict=True):
        rolled.setdefault(die.value, []).append(face)
    return rolled


def _show(change: Change, check: Check, card: dict[str, Any], *, amended: bool = False) -> None:
    who = check.sheet.subject if check.sheet else Subject(check.seat.name)
    net = check.net
    card = card | {
        "title": f"{who.whose} {'amended ' if amended else ''}{card['what']} roll",
        "name": who.name,
        "plural": who.plural,
        "faces": check.faces,
        "automatic": check.automatic,
        "passed": net.passed,
        "net": net.counts,
        "unspent": check.unspent,
        "words": str(net),
        "amended": amended,
        "reasons_for": check.sheet.character.audience if check.sheet else access.EVERYONE,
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
    if check.purpose in (Purpose.INITIATIVE, Purpose.ESCAPE, Purpose.REPAIR):
        raise Refused("That roll has had its effect. Undo it, and roll again with the same faces.")
    if check.purpose == Purpose.ATTACK:
        if check.attack.state != Attack.State.OPEN:
            raise Refused(f"That attack has been {check.attack.state}. Undo that first.")
        clear_choices(check)
    with amending(change, check.entry):
        change.update(check, entry=change.entry)
        healing.infer_wounds_found(change, check)
        change.update(check, pool=pool.letters, rolled=_throw(change, check, pool, typed))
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
    own = [] if change.seat.is_gm else played_by(change.seat)
    check = Check(campaign=change.campaign, seat=change.seat, entry=change.entry, audience=audience)
    check.sheet, check.for_gm = own[0] if len(own) == 1 else None, change.seat.is_gm
    check.pool, check.rolled = pool.letters, _throw(change, check, pool, ())
    change.create(check)
    _show(
        change,
        check,
        {"what": "dice", "goal": goal.strip(), "tag": "", "reasons": [f"Read as {pool}"], "typed": False},
    )
