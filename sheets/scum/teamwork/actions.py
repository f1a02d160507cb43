from django.db.models import QuerySet

from campaign.journal.change import Change
from campaign.journal.kinds import Kind
from campaign.people import access
from campaign.people.models import Campaign
from campaign.scum import crew as crews
from campaign.state.reading import kept_row, kept_rows
from rules.refusal import Refused
from rules.scum import teamwork
from rules.scum.action import VERDICTS, ActionChoices, ActionRoll, Roller
from rules.scum.consequences import meaning
from rules.scum.content import CONTENT
from rules.scum.pool import Outcome, Throw, dice_to_roll
from rules.scum.position import Position
from sheets.characters.actions import require_in_play
from sheets.characters.rolls import DRAFTS, make_public, open_draft, save_draft
from sheets.scum.consequences.actions import slide
from sheets.scum.models import Draft, Group, Roll, Sheet
from sheets.scum.rolls.cards import tag
from sheets.scum.rolls.lifetime import job_number
from sheets.scum.rolls.progress import work_on
from sheets.scum.sheet.stress import suffer_stress

_SHARED = ("goal", "gather", "position", "effect")


@kept_row
def open_group(campaign: Campaign) -> QuerySet[Group]:
    return Group.objects.filter(campaign=campaign, open=True)


@kept_rows
def rolls_of(group_id: int) -> QuerySet[Roll]:
    return Roll.objects.filter(group=group_id).order_by("id")


def lead(change: Change, draft: Draft) -> None:
    """Turn the action roll being built into the leader's share of a group action."""
    if draft.type != Draft.Type.ACTION or draft.amends or draft.secret:
        raise Refused("Only a new action roll that everyone can see can become a group action.")
    require_in_play(draft.roller.character)
    if last := Group.objects.filter(campaign=change.campaign).order_by("open", "id").last():
        if last.running:
            raise Refused(f"{last.leader.name} is already leading a group action. Finish that one first.")
        change.rely_on(last, "open")
        _close(change, last)
    choices = ActionChoices.model_validate(draft.choices).choose("sets_up", False)
    group = Group(campaign=change.campaign, leader=draft.roller, action=choices.action, goal=choices.goal)
    draft.group = change.create(group)
    draft.keep(choices)
    make_public(draft)
    save_draft(change, draft)
    change.paid_by(draft.roller.character.owner_id)
    change.say(
        f"{draft.roller.name} leads a group action: {CONTENT.action(choices.action).name}", kind=Kind.TURN
    )


def join(change: Change, group: Group, sheet: Sheet) -> None:
    """Open their builder, at the position and effect that the leader has."""
    require_in_play(sheet.character)
    if group.rolls.filter(sheet=sheet).exists():
        raise Refused(f"{sheet.name} has already rolled with this group.")
    drafts = Draft.objects.filter(group=group, amends=None)
    led = drafts.filter(sheet=group.leader).first() or group.rolls.filter(sheet=group.leader).first()
    shared = {name: value for name, value in (led.choices if led else {}).items() if name in _SHARED}
    drafts.filter(sheet=sheet).delete()
    choices = ActionChoices.model_validate({"action": group.action, "goal": group.goal, **shared})
    open_draft(change, Draft, choices, type=Draft.Type.ACTION, sheet=sheet, group=group)


def _close(change: Change, group: Group) -> None:
    change.update(group, open=False)
    if Draft.objects.filter(group=group).delete()[0]:
        change.stamp(DRAFTS)


def call_off(change: Change, group: Group) -> None:
    if group.rolls.exists():
        raise Refused("Someone has already rolled. Finish the group action, or undo their roll first.")
    _close(change, group)
    change.say(f"{group.leader.name} calls off the group action")


def finish(change: Change, group: Group, chosen: list[str]) -> None:
    """The best result stands, and the leader pays for the failures. `chosen` are the leader's toggles."""
    rolls = rolls_of(group.id)
    if not rolls:
        raise Refused("Nobody has rolled yet.")
    leader, outcomes = group.leader, [each.outcome for each in rolls]
    outcome = teamwork.best_of(outcomes, leader.perks.at(group.action, chosen=chosen))
    best = max(rolls, key=lambda each: (each.outcome.step, each.effect, each.bonus_ticks))
    plan = ActionRoll(ActionChoices.model_validate(best.choices), Roller.model_validate(best.facts))
    result = plan.result(outcome, others_spent=any(each.gambit_spent for each in rolls))
    earns = result.earns_gambit
    _close(change, group)
    copied = {name: getattr(best, name) for name in ("choices", "facts", "position", "bonus_ticks", "size")}
    stands = Roll(campaign=change.campaign, seat=change.seat, entry=change.entry, type=best.type, **copied)
    stands.sheet, stands.group, stands.stands = leader, group, True
    stands.result, stands.effect, stands.gambit_earned = outcome, result.effect, earns
    stands.job_number = job_number(change.campaign)
    change.create(stands)
    change.paid_by(leader.character.owner_id)
    for each in rolls:
        change.rely_on(each, "entry_id")
    suffer_stress(change, leader, teamwork.leader_stress(outcomes), "leading")
    crews.move(change, "gambits", int(earns), f"a {best.position} six")
    clocks = (each.clock for each in rolls if each.clock and each.clock.running)
    work_on(change, stands, next(clocks, None), stands.ticks_due)
    if result.next_position:
        for each in rolls:
            if each.roller.character.in_play:
                slide(change, stands, leader if each.sheet == leader else each.roller, result.next_position)
    change.show("scum-roll", _card(group, rolls, stands))


def _card(group: Group, rolls: list[Roll], stands: Roll) -> dict[str, object]:
    kept = [Throw(each.size, tuple(each.faces[: dice_to_roll(each.size)])).kept for each in rolls]
    action, position, outcome = CONTENT.action(group.action).name, Position(stands.position), stands.outcome
    top = [place for place, face in enumerate(kept) if face == max(kept)]
    notes = [] if outcome is Outcome.FULL else [meaning(position, outcome)]
    if stands.choices.get("gather"):
        notes.append(stands.final_effect.promise)
    return {
        "title": f"{group.leader.name}'s group {action} action",
        "name": f"{group.leader.name}'s group",
        "what": action,
        "goal": stands.choices.get("goal") or group.goal,
        "faces": kept,
        "counting": top if outcome is Outcome.CRITICAL else top[:1],
        "outcome": outcome,
        "verdict": VERDICTS[outcome],
        "tag": tag(position, stands.final_effect) if stands.effect else position.capitalize(),
        "pool": ", ".join(f"{each.roller.name} {face}" for each, face in zip(rolls, kept, strict=True)),
        "notes": notes,
        "typed": False,
        "amended": False,
    }


def steered_group(change: Change, group_id: int, *, leading: bool = False) -> Group:
    group = open_group(change.campaign)
    if group is None or group.id != group_id or not group.running:
        raise access.Missing("That group action is over.")
    if leading:
        access.require_acting_for(change.seat, group.leader.character.owner_id, "That group action")
    return group
