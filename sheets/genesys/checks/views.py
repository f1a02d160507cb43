import re

from django import forms
from django.http import HttpRequest, HttpResponse

from campaign.clocks.actions import running_clock
from campaign.clocks.panels import running_clocks
from campaign.inputs import fields
from campaign.journal.change import Change
from campaign.live.http import dialog, reads, writes
from campaign.live.screens import Screen
from campaign.people import access
from campaign.people.models import Campaign
from campaign.state.reading import row_in
from rules.dice import MAX_POOL
from rules.genesys.check import CheckChoices
from rules.genesys.pool import Die, Pool
from rules.genesys.words import Does
from rules.refusal import Refused
from sheets.characters import rolls
from sheets.genesys.attacks.planning import bystanders
from sheets.genesys.checks import amending, drafts, rolling, spending, starting, ticking
from sheets.genesys.checks.build import Build, Purpose
from sheets.genesys.checks.outcome import Outcome
from sheets.genesys.checks.panels import next_steps
from sheets.genesys.models import Check, CriticalInjury, Draft, Item, Sheet
from sheets.genesys.scene import scene_of
from sheets.genesys.sheet.lookup import (
    any_sheet,
    dead_sheets,
    on_table,
    own_sheet,
    require_on_stage,
    sheet_on_table,
    sheets_in_play,
    table_sheets,
)
from sheets.genesys.tasks import starting as tasks
from sheets.genesys.vehicles import crew

_RETARGETABLE = (Purpose.PLAIN, Purpose.WOUNDS, Purpose.INJURY, Purpose.RECOVERY, Purpose.REST)


class StartForm(forms.Form):
    character = fields.RowId(label="Character")
    skill = fields.Name(label="Skill", required=False)
    goal = fields.Line(label="Goal", required=False)
    difficulty = fields.Number(0, 10, label="Difficulty", required=False)
    item = fields.RowId(label="Item")
    purpose = fields.Choice(
        set(Purpose.values) - {Purpose.ATTACK, Purpose.ABILITY, Purpose.TASK}, label="Purpose", required=False
    )
    status = fields.RowId(label="Status")
    patient = fields.RowId(label="Patient")
    injury = fields.RowId(label="Injury")
    offer = fields.RowId(label="Offer")


class SpendForm(forms.Form):
    pay = fields.Name(label="Payment", required=False)
    who = fields.RowId(label="Who")
    item = fields.RowId(label="Item")
    injury = fields.RowId(label="Injury")
    story = fields.Name(label="What happens", required=False)
    which = fields.Name(label="Motivation", required=False)
    spent = fields.Number(0, 999, label="Spent already", required=False)


def _sheet(campaign: Campaign, character_id: int | None) -> Sheet | None:
    return any_sheet(campaign, character_id) if character_id else None


def _item(sheet: Sheet | None, item_id: int | None) -> Item | None:
    return (
        row_in(Item.objects.filter(sheet_id=sheet.pk if sheet else 0), item_id, "item") if item_id else None
    )


def _injury(campaign: Campaign, injury_id: int | None) -> CriticalInjury | None:
    if not injury_id:
        return None
    return row_in(CriticalInjury.objects.filter(sheet__in=sheets_in_play(campaign)), injury_id, "injury")


@writes
def start(request: HttpRequest, change: Change) -> None:
    form = fields.read(StartForm, request)
    sheet = own_sheet(change.seat, form["character"]) if form["character"] else None
    if sheet is None:
        access.require_gm(change.seat, "roll for someone who has no sheet")
    choices = CheckChoices(
        **{name: form[name] for name in ("skill", "goal", "difficulty") if form[name] is not None}
    )
    patient, injury = _sheet(change.campaign, form["patient"]), _injury(change.campaign, form["injury"])
    aim = drafts.aimed_at(form["purpose"] or Purpose.PLAIN, sheet, patient, injury)
    if sheet and form["status"] and aim["purpose"] == Purpose.ESCAPE:
        status = aim["status"] = row_in(sheet.statuses.all(), form["status"], "status")
        choices = choices.choose("skill", status.escape.skill) if status.escape else choices
    item = _item(sheet, form["item"])
    if sheet and sheet.is_vehicle and aim["purpose"] in (Purpose.ESCAPE, Purpose.REPAIR):
        hand_for = crew.pilot_for if choices.skill == "piloting" else crew.hand_for
        aim["vehicle"], sheet = sheet, hand_for(change.seat, sheet)
    if sheet and aim["purpose"] == Purpose.PLAIN and tasks.is_talk(change, sheet, choices.skill):
        tasks.start_talk(change, sheet, choices)
    else:
        drafts.start_check(change, sheet, choices, item=item, offer=form["offer"], **aim)


@writes
def choose(request: HttpRequest, change: Change, draft_id: int, field: str) -> None:
    draft = rolls.own_draft(Draft, change.seat, draft_id)
    label = field.replace("_", " ").capitalize()
    if field == "secret":
        if draft.sheet:
            require_on_stage(draft.sheet)
        rolls.set_visibility(change, draft, rolls.read_visibility(request))
    elif field in ticking.LINKS:
        ticking.require_changeable(change.seat, draft, field)
        wanted = fields.read_one(fields.RowId(label="Clock"), request)
        drafts.alter(
            change,
            draft,
            None,
            strict=False,
            **{field: running_clock(change.seat, wanted) if wanted else None},
        )
    elif field == "implant" and starting.intent_of(draft).does(Does.OVERCHARGE):
        drafts.alter(
            change, draft, item=_item(draft.sheet, fields.read_one(fields.RowId(label=label), request))
        )
    elif field == "skill" and draft.choices.get("spell"):
        starting.set_skill(change, draft, fields.read_one(fields.Name(label=label), request))
    elif field in ("opponent", "item", "treat") and draft.purpose not in _RETARGETABLE:
        raise Refused("That is fixed for this check. Cancel it and start another.")
    elif field == "helper":
        drafts.alter(
            change, draft, helper=_sheet(change.campaign, fields.read_one(fields.RowId(label=label), request))
        )
    elif field == "opponent":
        who = fields.read_one(fields.RowId(label=label), request)
        drafts.alter(change, draft, opponent=sheet_on_table(change.campaign, who) if who else None)
    elif field == "item":
        drafts.alter(
            change, draft, item=_item(draft.sheet, fields.read_one(fields.RowId(label=label), request))
        )
    elif field == "treat":
        _treat(request, change, draft)
    elif "by" in request.POST:
        drafts.choose(change, draft, field, rolls.read_step(request, CheckChoices, draft, field))
    else:
        drafts.choose(
            change, draft, field, fields.read_one(fields.Line(label=label, required=False), request)
        )


def _treat(request: HttpRequest, change: Change, draft: Draft) -> None:
    """The value is blank, "wounds:<character>" or "injury:<injury>"."""
    match = re.fullmatch(r"|(wounds|injury):([1-9][0-9]{0,15})", request.POST.get("value", ""))
    if match is None:
        raise Refused("Pick someone's wounds or one of their injuries.")
    injury = _injury(change.campaign, int(match[2])) if match[1] == Purpose.INJURY else None
    patient = _sheet(change.campaign, injury.sheet_id if injury else int(match[2] or 0))
    aim = drafts.aimed_at(match[1] or Purpose.PLAIN, draft.sheet, patient, injury)
    drafts.alter(change, draft, **aim)


@writes
def switch(request: HttpRequest, change: Change, draft_id: int, modifier_id: str) -> None:
    """One that takes points is sent their number."""
    draft = rolls.seen_draft(Draft, change.seat, draft_id)
    modifier = drafts.modifier_to_set(change.seat, Build.now(draft), modifier_id)
    if modifier.most_points:
        points = fields.Range(modifier.source, 0, modifier.most_points).read(request, modifier.points)
    else:
        points = int(fields.read_one(fields.Flag(), request))
    drafts.switch(change, draft, modifier_id, on=points > 0, points=points)


@writes
def help_with(request: HttpRequest, change: Change, draft_id: int, character_id: int) -> None:
    ally = own_sheet(change.seat, character_id)
    require_on_stage(ally)
    helping = fields.read_one(fields.Flag(), request)
    drafts.volunteer(change, rolls.seen_draft(Draft, change.seat, draft_id), ally, helping=helping)


@writes
def oppose(request: HttpRequest, change: Change, draft_id: int) -> None:
    """Any player may spend the players' story point against the GM's roll."""
    draft = rolls.seen_draft(Draft, change.seat, draft_id)
    drafts.choose(change, draft, "rival_point", str(fields.read_one(fields.Flag(), request)))


@writes
def cancel(request: HttpRequest, change: Change, draft_id: int) -> None:
    rolls.cancel_draft(change, Draft, draft_id)


def typed_faces(request: HttpRequest) -> list[str]:
    return re.findall(
        r"[^\s,;]+", fields.read_one(fields.Line(label="Real dice", required=False), request, "faces")
    )


def _tapped(request: HttpRequest, draft: Draft) -> list[str]:
    """Faces tapped in the builder. Each field is named for a die and its place among those of its kind."""
    if not any(name.startswith("face_") for name in request.POST):
        return []
    pool = Build.now(draft).check.pool
    places = [(die, place) for die in Die for place in range(1, pool.count(die) + 1)]
    for die, place in places:
        if f"face_{die}{place}" not in request.POST:
            raise Refused(f"Tap the face of every die, or of none. {die.label} die {place} has no face yet.")
    return [request.POST[f"face_{die}{place}"] for die, place in places]


@writes
def roll(request: HttpRequest, change: Change, draft_id: int) -> None:
    draft = rolls.own_draft(Draft, change.seat, draft_id)
    rolling.roll_draft(change, draft, typed_faces(request) or _tapped(request, draft))


@reads
def steps_dialog(request: HttpRequest, screen: Screen, entry_id: int) -> HttpResponse:
    check = rolls.own_roll(Check, screen.seat, entry_id)
    return dialog(screen, "genesys/cards.html:follow_up", steps=next_steps(screen, check))


@reads
def spend_dialog(request: HttpRequest, screen: Screen, entry_id: int, key: str) -> HttpResponse:
    check, scene = rolls.own_roll(Check, screen.seat, entry_id), scene_of(screen.campaign)
    option = spending.option_of(check, scene, key)
    party = list(table_sheets(screen.campaign).values())
    others = [sheet for sheet in party if sheet.pk != check.sheet_id]
    rollers = spending.rollers(check)
    owners = others if option.on == "target" else [check.vehicle] if check.vehicle else rollers
    items = [(sheet, spending.items_for(option, sheet)) for sheet in owners if option.item]
    context = {"check": check, "option": option, "party": party, "items": items, "rollers": rollers}
    context["others"] = Outcome(check, scene).others(option) if check.abilities else []
    if option.on == "bystander":
        context["others"] = bystanders(check, scene)
    return dialog(screen, "genesys/spending.html:details", healable=spending.healable(check), **context)


@writes
def spend(request: HttpRequest, change: Change, entry_id: int, key: str) -> None:
    check, form = rolls.own_roll(Check, change.seat, entry_id), fields.read(SpendForm, request)
    option = spending.option_of(check, scene_of(change.campaign), key)
    dead = (
        each for each in dead_sheets(change.campaign.id) if option.on == "another" and each.pk == form["who"]
    )
    who = next(dead, None) or sheet_on_table(change.campaign, form["who"]) if form["who"] else None
    spending.require_seen(change, check, option, form["spent"])
    item_names_owner = option.item and (option.on == "target" or not check.sheet)
    if item_names_owner and form["item"]:
        items = Item.objects.filter(sheet__in=on_table(change.campaign))
        who = row_in(items, form["item"], "item").sheet
    spending.spend(
        change,
        check,
        option,
        pay=form["pay"],
        who=who,
        item_id=form["item"],
        injury_id=form["injury"],
        story=form["story"],
        which=form["which"],
    )


@reads
def amend_dialog(request: HttpRequest, screen: Screen, entry_id: int) -> HttpResponse:
    return dialog(screen, "genesys/cards.html:amend", check=rolls.own_roll(Check, screen.seat, entry_id))


@writes
def amend(request: HttpRequest, change: Change, entry_id: int) -> None:
    check = rolls.own_roll(Check, change.seat, entry_id)
    counts = {
        die: fields.read_one(fields.Number(0, MAX_POOL, label=die.label, required=False), request, die) or 0
        for die in Die
    }
    amending.amend(change, check, Pool.of(counts), typed_faces(request))


@reads
def tick_dialog(request: HttpRequest, screen: Screen, entry_id: int) -> HttpResponse:
    check = rolls.own_roll(Check, screen.seat, entry_id)
    clocks = running_clocks(screen)
    ticks = ticking.ticks_due(check.net, "clock" if check.net.passed else "failure_clock")
    return dialog(screen, "genesys/cards.html:tick", check=check, clocks=clocks, ticks=ticks)


@writes
def tick(request: HttpRequest, change: Change, entry_id: int) -> None:
    check = rolls.own_roll(Check, change.seat, entry_id)
    clock = running_clock(change.seat, fields.read_one(fields.RowId(label="Clock"), request, "clock"))
    ticking.tick_afterwards(change, check, clock)
