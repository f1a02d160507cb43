from django.db.models import QuerySet

from campaign.clocks.models import Clock
from campaign.inputs import limits
from campaign.journal import kinds
from campaign.journal.change import Change
from campaign.scum.galaxy.heat import add_heat
from campaign.scum.models import Feature, StarSystem
from campaign.scum.ship import features
from campaign.state.reading import kept_rows
from rules.refusal import Refused
from rules.scum.consequences import LEVELS, Kind, Severity
from rules.scum.content import CONTENT
from rules.scum.position import Position
from rules.scum.tracks import Armor
from sheets.characters.actions import require_in_play, set_status
from sheets.characters.models import Character
from sheets.characters.rolls import DRAFTS
from sheets.scum.models import Consequence, Draft, Group, Roll, Sheet
from sheets.scum.rolls.lifetime import is_overtaken
from sheets.scum.rolls.progress import lose_effect, move_ticks
from sheets.scum.sheet import harm, load
from sheets.scum.sheet.lookup import aboard
from sheets.scum.sheet.numbers import set_next_position

State = Consequence.State
UNANSWERED = (State.WAITING, State.OVERFLOWING)
HELD = "the position was held"


def usual_attribute(kind: Kind, roll: Roll | None) -> str:
    """What resists a consequence, unless the GM names something else."""
    if kind is Kind.HARM or roll is None or roll.type != Roll.Type.ACTION:
        return "prowess"
    return CONTENT.attribute_of(roll.choices["action"]).id


def give(
    change: Change,
    sheet: Sheet,
    severity: Severity,
    *,
    roll: Roll | None = None,
    text: str = "",
    clock: Clock | None = None,
    heat_in: StarSystem | None = None,
    attribute: str = "",
    avoidable: bool = False,
) -> Consequence:
    """Name a consequence. It waits for an answer, and lands only then."""
    require_in_play(sheet.character)
    if severity.level not in LEVELS[severity.kind]:
        raise Refused(f"A consequence of that kind has no level {severity.level}.")
    if roll and roll.given_up:
        raise Refused(f"{roll.roller.name} withdrew from that roll, so nothing follows from it.")
    values = {"roll": roll, "kind": severity.kind, "level": severity.level, "text": text}
    if twin := sheet.consequences.filter(state=State.WAITING, **values).first():
        raise Refused(f"{sheet.name} already faces that: {twin.label}.")
    if roll:
        change.rely_on(roll)
    consequence = change.create(
        Consequence(
            campaign=change.campaign,
            sheet=sheet,
            clock=clock if severity.kind is Kind.COMPLICATION else None,
            heat_in=heat_in,
            attribute=attribute or usual_attribute(severity.kind, roll),
            avoidable=avoidable,
            **values,
        )
    )
    change.keep_to(consequence.audience)
    change.say(f"{sheet.name} faces {consequence.phrase}", tone="bad", kind=kinds.Kind.TURN)
    if avoidable and not change.seat.is_gm:
        change.say(f"{change.seat.name} says that resisting avoids it")
    return consequence


def apply_at_once(change: Change, consequence: Consequence) -> None:
    if consequence.severity.kills:
        change.say("It would kill, so it waits for an answer")
    else:
        take(change, consequence)


def slide(change: Change, roll: Roll, sheet: Sheet, position: Position) -> None:
    """The quick reference's worsening position, which holds at once but can still be answered."""
    consequence = Consequence(campaign=change.campaign, sheet=sheet, roll=roll, automatic=True)
    consequence.kind, consequence.level = Kind.POSITION, position.danger
    consequence.attribute = usual_attribute(Kind.POSITION, roll)
    _land(change, consequence, consequence.severity)
    change.create(consequence)


def move_on(change: Change, sheet: Sheet, position: Position | None, why: str = "") -> bool:
    """Set where the next roll starts. An earlier slide is then past answering."""
    for earlier in faced_by(sheet):
        if earlier.automatic:
            _close(change, earlier, State.TAKEN)
    return set_next_position(change, sheet, position, why)


def set_position_by_hand(change: Change, sheet: Sheet, position: Position | None) -> None:
    if (position or "") != sheet.next_position:
        move_on(change, sheet, position, "set by hand")
        change.say(f"{sheet.name}'s next roll starts {position or 'as usual'} (by hand)")


def usual_level(kind: Kind, roll: Roll | None) -> int:
    danger = Position(roll.position if roll and roll.position else Position.RISKY).danger
    return {Kind.HARM: danger, Kind.COMPLICATION: danger, Kind.POSITION: min(danger + 1, 3)}.get(kind, 1)


def whole_group(change: Change, group: Group, severity: Severity, *, ticks_clock: bool) -> list[Sheet]:
    """Those who face a consequence that is named for everyone in a group action."""
    if severity.kind is Kind.EFFECT or (severity.kind is Kind.COMPLICATION and ticks_clock):
        raise Refused("Lost effect and a clock's ticks count once for the group. Give it to the leader.")
    return [each for each in aboard(change.campaign) if group.rolls.filter(sheet=each).exists()]


def hold_controlled(change: Change, sheet: Sheet) -> None:
    """With no position of its own the next roll would start risky, which is what was avoided."""
    move_on(change, sheet, Position.CONTROLLED, HELD)
    change.say(f"{sheet.name}'s next roll starts controlled")


@kept_rows
def unanswered_consequences(campaign_id: int) -> QuerySet[Consequence]:
    return Consequence.objects.filter(campaign=campaign_id, state__in=UNANSWERED)


def faced_by(sheet: Sheet) -> list[Consequence]:
    unanswered = unanswered_consequences(sheet.character.campaign_id)
    return [each for each in unanswered if each.sheet_id == sheet.pk and each.state == State.WAITING]


def require_facing(consequence: Consequence, sheet_id: int | None) -> None:
    """An answer names whom it is for, since a protector may have taken their place meanwhile."""
    if sheet_id not in (None, consequence.sheet_id):
        protector, ally = consequence.sheet.name, consequence.protected
        raise Refused(
            f"{protector} has already protected {ally}, and took that on."
            if ally
            else f"That is {protector}'s to answer again."
        )


def require_waiting(consequence: Consequence) -> None:
    _require_unanswered(consequence)
    require_in_play(consequence.sheet.character)


def _require_unanswered(consequence: Consequence) -> None:
    if consequence.state == State.WAITING:
        return
    name = consequence.sheet.name
    raise Refused(
        {
            State.RESISTED: f"{name} has already resisted that, and a consequence is resisted only once.",
            State.ARMORED: f"{name} has already used armor against that.",
            State.DISMISSED: "That consequence was dismissed.",
        }.get(State(consequence.state), f"{name} has already taken that. Undo it to answer differently.")
    )


def _close(change: Change, consequence: Consequence, state: State) -> None:
    change.update(consequence, state=state)
    if Draft.objects.filter(consequence=consequence).delete()[0]:
        change.stamp(DRAFTS)


def take(change: Change, consequence: Consequence) -> None:
    require_waiting(consequence)
    change.keep_to(consequence.audience)
    _close(change, consequence, State.TAKEN)
    _land(change, consequence, consequence.severity)


def use_armor(change: Change, consequence: Consequence, kind: Armor) -> None:
    require_waiting(consequence)
    sheet = consequence.sheet
    change.keep_to(consequence.audience)
    change.paid_by(sheet.character.owner_id)
    load.mark_armor(change, sheet, kind, sheet.armor_marked(kind) + 1)
    soften(change, consequence, State.ARMORED, avoided=consequence.avoidable)


def use_ship_armor(change: Change, consequence: Consequence, feature: Feature) -> None:
    require_waiting(consequence)
    change.keep_to(consequence.audience)
    features.mark_armor(change, feature, feature.armor_used + 1)
    soften(change, consequence, State.ARMORED, avoided=consequence.avoidable)


def protect(change: Change, consequence: Consequence, protector: Sheet) -> None:
    """An ally takes it in their place, and can answer it as their own."""
    require_waiting(consequence)
    require_in_play(protector.character)
    ally = consequence.sheet
    if protector.pk == ally.pk or consequence.automatic:
        raise Refused("Protecting takes an ally's place against a consequence that the GM has named.")
    change.keep_to(consequence.audience)
    change.paid_by(protector.character.owner_id)
    _close(change, consequence, State.WAITING)
    change.update(consequence, sheet=protector, protected=ally.name)
    change.say(
        f"{protector.name} protects {ally.name}, and faces {consequence.phrase}",
        tone="bad",
        kind=kinds.Kind.TURN,
    )


def soften(change: Change, consequence: Consequence, how: State, *, avoided: bool) -> None:
    """Reduce or avoid a consequence, after a resistance roll or armor."""
    _close(change, consequence, how)
    if left := consequence.severity.resisted(avoided=avoided):
        _land(change, consequence, left)
    else:
        change.say(
            f"{consequence.sheet.name} avoids {consequence.phrase}", tone="good", kind=kinds.Kind.OUTCOME
        )
        _lift(change, consequence)
        _hold_position(change, consequence)


def dismiss(change: Change, consequence: Consequence, why: str) -> None:
    """The table says that it never happens."""
    change.keep_to(consequence.audience)
    drop(change, consequence, why)
    _hold_position(change, consequence)


def drop(change: Change, consequence: Consequence, why: str) -> None:
    """What it came from is over."""
    if consequence.state != State.OVERFLOWING:
        _require_unanswered(consequence)
    _close(change, consequence, State.DISMISSED)
    _lift(change, consequence)
    change.say(f"{why}: {consequence.sheet.name}'s {consequence.label}", audience=consequence.audience)


def settle_overflow(change: Change, consequence: Consequence, catastrophe: str | None) -> None:
    """The GM's choice for harm that had no row left: a catastrophe or, with none, death."""
    if consequence.state != State.OVERFLOWING:
        raise Refused("That harm has already been settled.")
    require_in_play(consequence.sheet.character)
    change.keep_to(consequence.audience)
    _close(change, consequence, State.TAKEN)
    if catastrophe:
        harm.suffer_catastrophe(change, consequence.sheet, catastrophe)
    else:
        set_status(change, consequence.sheet.character, Character.Status.DEAD, consequence.text)


def _lift(change: Change, consequence: Consequence) -> None:
    """Only a position that slid has taken hold before its answer."""
    if consequence.automatic and consequence.sheet.next_position == consequence.severity.position:
        set_next_position(change, consequence.sheet, None)


def _hold_position(change: Change, consequence: Consequence) -> None:
    """Whoever is spared a fall from controlled stays there."""
    sheet, roll = consequence.sheet, consequence.roll
    if consequence.severity != Severity(Kind.POSITION, Position.RISKY.danger) or sheet.next_position:
        return
    if roll is None:
        was_controlled = consequence.state != State.DISMISSED  # nobody pays to avoid where they already are
    else:
        was_controlled = roll.position == Position.CONTROLLED
        was_controlled = was_controlled and not is_overtaken(change.campaign, roll, sheet.pk)
    if was_controlled:
        hold_controlled(change, sheet)


def _land(change: Change, consequence: Consequence, severity: Severity) -> None:
    sheet, text = consequence.sheet, consequence.text
    change.file_under(kinds.Kind.OUTCOME)
    match severity.kind:
        case Kind.HARM if severity.kills:
            set_status(change, sheet.character, Character.Status.DEAD, text or "level 4 harm")
        case Kind.HARM:
            if not harm.take_harm(change, sheet, severity.level, text[: limits.NAME]):
                change.update(consequence, state=State.OVERFLOWING)
                change.say(
                    f"{sheet.name} has no room for more harm. The GM chooses: catastrophe or death",
                    tone="bad",
                )
        case Kind.POSITION:
            move_on(change, sheet, severity.position, "things got worse")
            change.say(f"{sheet.name}'s next roll starts {severity.position}")
        case _:
            change.say(f"{sheet.name} suffers {severity.phrase}" + (f": {text}" if text else ""), tone="bad")
            move_ticks(change, None, 0, consequence.clock, severity.level)
            if consequence.heat_in:
                add_heat(change, consequence.heat_in, severity.level)
            if severity.kind is Kind.EFFECT and consequence.roll:
                lose_effect(change, consequence.roll, severity.level)
