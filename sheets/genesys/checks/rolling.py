"""Rolling a check."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from campaign.genesys.party import party_of
from campaign.journal.change import Change
from campaign.people import access
from rules.dice import check_pool_size
from rules.genesys import pool as pools
from rules.genesys.check import CheckChoices
from rules.genesys.items import Condition
from rules.genesys.naming import Subject
from rules.genesys.pool import Die, Pool
from rules.genesys.words import Does, When
from rules.refusal import Refused, refuse_with_first
from sheets.characters import calls
from sheets.characters.actions import require_in_play
from sheets.characters.rolls import close_draft, make_public
from sheets.genesys.attacks import landing, launch
from sheets.genesys.attacks.planning import RolledAttack, bystanders
from sheets.genesys.checks import ticking
from sheets.genesys.checks.build import Build, Purpose
from sheets.genesys.checks.objections import objections
from sheets.genesys.checks.outcome import Outcome
from sheets.genesys.checks.paying import pay, roll_aside
from sheets.genesys.checks.reactions import reactions_to
from sheets.genesys.encounters import turns
from sheets.genesys.encounters.fight import Fight, needed_fight
from sheets.genesys.health import healing, queue
from sheets.genesys.models import Attack, Check, Draft, Sheet
from sheets.genesys.scene import Scene, scene_of
from sheets.genesys.sheet.lookup import conjurer_of, played_by
from sheets.genesys.tasks import kinds as tasks

_AFTER_THE_ROLL = (
    *(Does.DOUBLE_STRAIN, Does.MORE_WOUNDS_HEALED, Does.MORE_STRAIN_HEALED),
    *(Does.HALF_DAMAGE, Does.WIDE_BLAST),
)


def roll_draft(change: Change, draft: Draft, typed: Sequence[str] = ()) -> Check:
    """Roll on the server, or take the faces `typed` from real dice, and do the bookkeeping."""
    for sheet in filter(None, (draft.sheet, draft.helper, draft.patient)):
        require_in_play(sheet.character)
    make_public(draft)
    build = Build.now(draft)
    refuse_with_first(objections(build))
    plan = build.check
    copied: tuple[str, ...] = (
        "seat",
        "sheet",
        "for_gm",
        "purpose",
        "patient",
        "injury",
        "choices",
        "audience",
    )
    copied += ("vehicle", "called", "clock", "failure_clock")
    check = Check(
        campaign=change.campaign,
        entry=change.entry,
        automatic=plan.automatic,
        **{name: getattr(draft, name) for name in copied},
    )
    check.encounter, check.opponent = (
        build.party.encounter,
        build.task.target if build.task else build.opponent,
    )
    _note_what_it_carries(check, build)
    healing.examine(check)
    check.pool, check.rolled = plan.pool.letters, throw(change, {}, plan.pool, typed)
    change.create(check)
    if draft.injury:
        change.rely_on(draft.injury)
    reasons, title = plan.reasons, build.title
    if build.scene.fight and build.fighter and build.is_action:
        turns.take_action(change, build.scene.fight, build.fighter)
    pay(change, build)
    goal = ". ".join(filter(None, (build.aim, build.choices.goal)))
    card = {
        "what": title,
        "goal": goal,
        "tag": plan.difficulty_label,
        "reasons": reasons,
        "typed": bool(typed),
    }
    if build.attack and not draft.bearer.hidden:
        card["qualities"] = build.attack.weapon.qualities
    show(change, check, card | {"attack": build.attack is not None})
    close_draft(change, draft)
    _follow_through(change, build, check)
    calls.close_drafts(change, Draft, draft.called)
    return check


def roll_initiative_for_all(change: Change, fight: Fight, skill: str, *, players_too: bool) -> None:
    waiting = {each.sheet_id for each in fight.unrolled}  # what they conjured acts after them, unrolled
    fighters = [
        each
        for each in fight.unrolled
        if (players_too or each.for_gm) and conjurer_of(each.sheet) not in waiting
    ]
    if not fighters:
        raise Refused("They have all rolled initiative.")
    for fighter in fighters:
        for _ in range(1 + fighter.sheet.two_turns - len(fight.slots_of(fighter))):
            _roll_initiative(change, fighter.sheet, skill)
    turns.begin_if_ready(change)


def _roll_initiative(change: Change, sheet: Sheet, skill: str) -> None:
    """One of many rolled at a tap, so it has a line in the feed and no card."""
    for overtaken in Draft.objects.filter(sheet=sheet, purpose=Purpose.INITIATIVE):
        close_draft(change, overtaken)
    net = roll_aside(change, sheet, Purpose.INITIATIVE, CheckChoices(skill=skill))
    fight = needed_fight(change.campaign)
    turns.add_slot(change, fight, fight.needed(sheet.pk), net)


def _note_what_it_carries(check: Check, build: Build) -> None:
    """All that acts after the roll is stored with it, so that later changes to a sheet do not reach it."""
    check.riders = [
        [
            each.held.ability.name if each.held else each.source,
            effect.stored(),
        ]
        for each in build.check.applied
        if not each.veiled
        for effect in each.effects
        if effect.when is When.HIT or effect.does in _AFTER_THE_ROLL
    ]
    check.strain_factor = 2 if check.doubled else 1
    if build.draft.item_id:
        check.keep(build.choices.choose("item", build.draft.item_id))
    if build.intent:
        check.abilities = [each.stored() for each in build.intent.parts]
        check.targets = [] if build.attack else [each.pk for each in build.targets]
        check.landing = Check.Landing.OPEN
    if build.task and build.task.lands:
        check.landing = Check.Landing.OPEN


def _follow_through(change: Change, build: Build, check: Check) -> None:
    """What the check was for."""
    draft, fight = build.draft, build.scene.fight
    healing.settle(change, check)
    ticking.settle(change, check)
    if build.task:
        tasks.note_result(change, check)
        if build.task.lands and not _could_change(check, scene_of(change.campaign)):
            tasks.land(change, check)
    elif build.attack:
        _land_at_once(change, build, launch.record(change, build.attack, check))
    elif build.intent:
        land_if_settled(change, check)
    elif fight and draft.purpose == Purpose.INITIATIVE:
        turns.add_slot(change, fight, fight.needed(draft.sheet_id), check.net)
        turns.begin_if_ready(change)
    elif draft.status and check.net.passed:
        for status in draft.bearer.statuses.filter(id=draft.status.id):  # the turn's start may have ended it
            queue.end_status(change, draft.bearer, status)
    elif draft.item and draft.purpose == Purpose.REPAIR and check.net.passed:
        change.update(draft.item, condition=Condition.SOUND)
        draft.bearer.tell(change, f"{draft.item.name} is repaired", tone="good")


def _land_at_once(change: Change, build: Build, attack: Attack) -> None:
    """A player's hit that leaves nothing to decide needs no further tap."""
    if build.party.attacks_wait or build.draft.for_gm or attack.target is None:
        return
    rolled_attack = RolledAttack.now(change, attack)
    undecided = rolled_attack.gone or rolled_attack.affordable or rolled_attack.reactions
    if rolled_attack.strike.most_braced or bystanders(attack.roll, build.scene):
        return
    if rolled_attack.lands and not (undecided or _could_change(attack.roll, scene_of(change.campaign))):
        landing.apply(change, rolled_attack)


def _could_change(check: Check, scene: Scene) -> bool:
    if check.abilities and Outcome(check, scene).could_be_steered:
        return True
    return any(each.changes_the_result for each in reactions_to(check, scene))


def land_if_settled(change: Change, check: Check) -> None:
    """An ability or a spell that leaves nothing to decide needs no further tap."""
    scene = scene_of(change.campaign)
    outcome = Outcome(check, scene)
    if outcome.is_attack:
        return
    if not check.net.passed:
        outcome.fail(change)
    elif outcome.is_open and not (outcome.needs_a_decision or _could_change(check, scene)):
        outcome.land(change, outcome.targets)


def throw(
    change: Change, kept: Mapping[str, list[str]], pool: Pool, typed: Sequence[str]
) -> dict[str, list[str]]:
    """Each kind of die's faces for this pool. Those that are `kept` come first, and are not rolled again."""
    check_pool_size(len(pool.letters))
    fresh = [die for die in Die for _ in range(pool.count(die) - len(kept.get(die, ())))]
    faces = pools.read_faces(typed, fresh) if typed else pools.roll(fresh, change.dice)
    rolled = {die: list(each) for die, each in kept.items()}
    for die, face in zip(fresh, faces, strict=True):
        rolled.setdefault(die.value, []).append(face)
    return rolled


def show(change: Change, check: Check, card: dict[str, Any], *, amended: bool = False) -> None:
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


def read_typed_pool(text: str) -> tuple[Pool, str]:
    """From "yygpp", or with its goal from "2y 1g 2p: force the door"."""
    letters, goal = (*re.split(r"[:#]", text, maxsplit=1), "")[:2]
    return pools.read_pool(letters), goal


def roll_typed_pool(change: Change, text: str, audience: str) -> None:
    """A pool from the chat. It takes no modifiers from a sheet."""
    pool, goal = read_typed_pool(text)
    own = [] if change.seat.is_gm else played_by(change.seat)
    check = Check(campaign=change.campaign, seat=change.seat, entry=change.entry, audience=audience)
    check.sheet, check.for_gm = own[0] if len(own) == 1 else None, change.seat.is_gm
    check.encounter = party_of(change.campaign).encounter
    check.pool, check.rolled = pool.letters, throw(change, {}, pool, ())
    change.create(check)
    show(
        change,
        check,
        {"what": "dice", "goal": goal.strip(), "tag": "", "reasons": [f"Read as {pool}"], "typed": False},
    )
