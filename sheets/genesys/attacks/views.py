import re

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from campaign.genesys.party import party_of
from campaign.inputs import fields
from campaign.journal.change import Change
from campaign.live.http import Reply, dialog, reads, writes
from campaign.live.screens import Screen
from campaign.people import access
from campaign.people.models import Seat
from campaign.state.reading import kept_row, row_in
from rules.genesys.hits import NO_TARGET
from rules.genesys.injuries import read_d100
from rules.refusal import Refused
from sheets.characters import rolls
from sheets.genesys.attacks import injuring, landing, launch, planning
from sheets.genesys.attacks.panels import attack_steps
from sheets.genesys.attacks.planning import RolledAttack
from sheets.genesys.checks import drafts
from sheets.genesys.checks.build import Build
from sheets.genesys.models import Attack, Draft
from sheets.genesys.scene import scene_of
from sheets.genesys.sheet.lookup import own_sheet, sheet_on_table
from sheets.genesys.vehicles import crew

_DIALOG = "genesys/encounter/attack.html:in_dialog"


@kept_row
def _attack_on(campaign_id: int, entry_id: int) -> QuerySet[Attack]:
    return Attack.objects.filter(campaign=campaign_id, roll__entry=entry_id)


def _seen_attack(seat: Seat, entry_id: int) -> Attack:
    attack = _attack_on(seat.campaign_id, entry_id)
    if attack is None or not access.may_see(seat, attack.roll.audience):
        raise access.Missing("That attack has been amended or undone. Use its newest card.")
    return attack


def _attack(seat: Seat, entry_id: int) -> Attack:
    attack = _seen_attack(seat, entry_id)
    access.require_acting_for(seat, attack.roll.owner_id, "That attack")
    return attack


def _stay(request: HttpRequest, entry_id: int) -> Reply | None:
    """A choice made in the dialog redraws it."""
    if "dialog" not in request.POST:
        return None
    return Reply(
        dialog=_DIALOG,
        context_for=lambda screen: {"steps": attack_steps(screen, _seen_attack(screen.seat, entry_id).roll)},
    )


def _seen(request: HttpRequest) -> int | None:
    seen: int | None = fields.read_one(
        fields.Number(0, 999, label="Choices", required=False), request, "seen"
    )
    return seen


def _aiming(draft: Draft) -> Build:
    build = Build.now(draft)
    if build.attack is None:
        raise Refused("That check is not an attack.")
    return build


@writes
def start(request: HttpRequest, change: Change, character_id: int) -> None:
    sheet = own_sheet(change.seat, character_id)
    item_id = fields.read_one(fields.RowId(label="Weapon"), request, "item")
    weapon = row_in(sheet.items.all(), item_id, "weapon") if item_id else None
    vehicle = sheet if sheet.is_vehicle and weapon else None
    sheet = crew.hand_for(change.seat, vehicle) if vehicle else sheet
    choices, values = launch.opening(change, sheet, weapon)
    values["vehicle"] = vehicle if vehicle != sheet else None
    drafts.start_check(change, sheet, choices, **values)


@writes
def set_target(request: HttpRequest, change: Change, draft_id: int) -> None:
    draft = rolls.own_draft(Draft, change.seat, draft_id)
    build, who = _aiming(draft), fields.read_one(fields.RowId(label="Target"), request)
    assert build.attack is not None
    target = sheet_on_table(change.campaign, who) if who else None
    band = launch.range_after_turning(change, build.attack, target)
    drafts.alter(
        change,
        draft,
        drafts.at_another_target(build.choices).choose("range", band),
        strict=False,
        opponent=target,
    )


@writes
def name_target(request: HttpRequest, change: Change, draft_id: int, character_id: int) -> None:
    """One more target for Auto-Fire."""
    draft = rolls.own_draft(Draft, change.seat, draft_id)
    choices, who = _aiming(draft).choices, sheet_on_table(change.campaign, character_id).pk
    others = [each for each in choices.more_targets if each != who]
    drafts.alter(
        change,
        draft,
        choices.choose("more_targets", [*others, who] if fields.read_one(fields.Flag(), request) else others),
    )


@writes
def dodge(request: HttpRequest, change: Change, draft_id: int) -> None:
    draft = rolls.seen_draft(Draft, change.seat, draft_id)
    build = _aiming(draft)
    if not (build.attack and draft.opponent):
        raise Refused("That attack has no target to dodge it.")
    access.require_acting_for(change.seat, draft.opponent.character.owner_id, "Its target")
    theirs = (each for each in build.check.modifiers if each.holder == draft.opponent_id and each.most_points)
    modifier = next(theirs, None)
    strain = fields.Range("Dodge", 0, modifier.most_points if modifier else 0).read(
        request, modifier.points if modifier else 0
    )
    if modifier:
        drafts.switch(change, draft, modifier.id, on=strain > 0, points=strain)


@reads
def attack_dialog(request: HttpRequest, screen: Screen, entry_id: int) -> HttpResponse:
    return dialog(screen, _DIALOG, steps=attack_steps(screen, _seen_attack(screen.seat, entry_id).roll))


@writes
def give_target(request: HttpRequest, change: Change, entry_id: int) -> Reply | None:
    rolled_attack = RolledAttack.now(change, _attack(change.seat, entry_id))
    who = fields.read_one(fields.RowId(label="Target"), request)
    planning.give_target(change, rolled_attack, sheet_on_table(change.campaign, who).pk if who else NO_TARGET)
    return _stay(request, entry_id)


@writes
def buy(request: HttpRequest, change: Change, entry_id: int) -> Reply | None:
    rolled_attack = RolledAttack.now(change, _attack(change.seat, entry_id))
    key = fields.read_one(fields.Name(label="Choice"), request, "key")
    pay = fields.read_one(fields.Name(label="Payment", required=False), request, "pay")
    planning.buy(change, rolled_attack, key, pay, _seen(request))
    return _stay(request, entry_id)


@writes
def put_back(request: HttpRequest, change: Change, entry_id: int) -> Reply | None:
    rolled_attack = RolledAttack.now(change, _attack(change.seat, entry_id))
    planning.put_back(
        change, rolled_attack, fields.read_one(fields.Name(label="Choice"), request, "key"), _seen(request)
    )
    return _stay(request, entry_id)


@writes
def set_damage(request: HttpRequest, change: Change, entry_id: int) -> Reply | None:
    access.require_gm(change.seat, "change the damage")
    rolled_attack = RolledAttack.now(change, _attack(change.seat, entry_id))
    damage = fields.read_one(fields.Number(0, 999, label="Damage", required=False), request)
    if "by" in request.POST:
        damage = fields.stepped(request, rolled_attack.strike.damage(rolled_attack.strike.weapon), 0, 999)
    planning.save_plan(change, rolled_attack, rolled_attack.strike.plan.choose("damage", damage))
    return _stay(request, entry_id)


@writes
def set_caught(request: HttpRequest, change: Change, entry_id: int, character_id: int) -> Reply | None:
    access.require_gm(change.seat, "choose who is caught in a blast")
    rolled_attack = RolledAttack.now(change, _attack(change.seat, entry_id))
    sheet = sheet_on_table(change.campaign, character_id)
    planning.set_caught(change, rolled_attack, sheet.pk, caught=fields.read_one(fields.Flag(), request))
    return _stay(request, entry_id)


@writes
def react(request: HttpRequest, change: Change, entry_id: int, character_id: int) -> Reply | None:
    sheet = own_sheet(change.seat, character_id)
    how = fields.read_one(fields.Line(label="Reaction"), request, "how")
    hit = fields.read_one(fields.Number(0, 99, label="Hit", required=False), request, "hit") or 0
    rolled_attack = RolledAttack.now(change, _seen_attack(change.seat, entry_id))
    planning.react(change, rolled_attack, sheet, how, hit, on=fields.read_one(fields.Flag(), request))
    return _stay(request, entry_id)


@writes
def brace(request: HttpRequest, change: Change, entry_id: int) -> Reply | None:
    """For whoever can change the braced vehicle's sheet."""
    rolled_attack = RolledAttack.now(change, _seen_attack(change.seat, entry_id))
    own_sheet(change.seat, rolled_attack.strike.target)
    what = fields.read_one(
        fields.Choice(("braced", "braced_critical"), label="What it lessens"), request, "what"
    )
    strain = fields.read_one(fields.Number(0, 10, label="System strain"), request)
    planning.brace(change, rolled_attack, what, strain)
    return _stay(request, entry_id)


@writes
def apply(request: HttpRequest, change: Change, entry_id: int) -> None:
    rolled_attack = RolledAttack.now(change, _attack(change.seat, entry_id))
    if party_of(change.campaign).attacks_wait and not change.seat.is_gm:
        planning.save_plan(change, rolled_attack, rolled_attack.strike.plan.choose("ready", True))
        return
    if not change.seat.is_gm and planning.bystanders(rolled_attack.check, scene_of(change.campaign)):
        raise Refused("The Despair sends this shot into the melee. The GM picks whom it hits.")
    typed = fields.read_one(fields.Name(label="Real d100", required=False), request, "d100")
    landing.apply(change, rolled_attack, [read_d100(each) for each in re.findall(r"[^\s,;]+", typed)])


@writes
def pick_injury(request: HttpRequest, change: Change, entry_id: int) -> None:
    attack = _attack(change.seat, entry_id)
    injuring.settle(change, attack, fields.read_one(fields.Name(label="Injury", required=False), request))


@writes
def drop(request: HttpRequest, change: Change, entry_id: int) -> None:
    landing.drop(change, _attack(change.seat, entry_id))


@writes
def again(request: HttpRequest, change: Change, entry_id: int) -> None:
    first = _attack(change.seat, entry_id)
    kind = fields.read_one(fields.Choice(("guided", "overpowered"), label="Kind"), request)
    choices, values = launch.follow_up(first, kind, scene_of(change.campaign))
    drafts.start_check(change, first.roll.roller, choices, **values)
