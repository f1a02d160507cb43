from django.http import HttpRequest, HttpResponse

from campaign.clocks.actions import running_clock
from campaign.clocks.panels import running_clocks
from campaign.inputs import fields
from campaign.journal.change import Change
from campaign.live.http import dialog, reads, writes
from campaign.live.screens import Screen
from campaign.people import access
from campaign.people.models import Seat
from campaign.scum.crew import crew_of
from campaign.state.reading import row_in
from rules.scum.consequences import LEVELS, Kind, Severity
from rules.scum.tracks import Armor
from sheets.characters.actions import require_own
from sheets.scum.consequences import actions
from sheets.scum.consequences.forms import ConsequenceForm
from sheets.scum.models import Consequence, Roll, Sheet
from sheets.scum.rolls import drafts
from sheets.scum.sheet.lookup import own_sheet


def _seen(request: HttpRequest, seat: Seat, consequence_id: int) -> Consequence:
    rows = Consequence.objects.filter(campaign=seat.campaign)
    consequence = row_in(rows, consequence_id, "consequence")
    access.require_seeing(seat, consequence.audience, "consequence")
    actions.require_facing(consequence, fields.read_one(fields.RowId(label="Character"), request, "facing"))
    return consequence


def _consequence(request: HttpRequest, seat: Seat, consequence_id: int) -> Consequence:
    consequence = _seen(request, seat, consequence_id)
    require_own(seat, consequence.sheet.character)
    return consequence


def _roll(seat: Seat, sheet: Sheet, roll_id: int | None) -> Roll | None:
    return (
        row_in(access.visible(Roll.objects.filter(sheet=sheet), seat), roll_id, "roll") if roll_id else None
    )


def _require_may_name(seat: Seat, kind: Kind) -> None:
    """A player writes down their own harm as the GM says it. The other four are the GM's."""
    if kind is not Kind.HARM:
        access.require_gm(seat, "name that consequence")


@reads
def name_dialog(request: HttpRequest, screen: Screen, character_id: int) -> HttpResponse:
    sheet = own_sheet(screen.seat, character_id)
    asked = ConsequenceForm(request.GET)
    asked.is_valid()  # whatever is missing or odd falls back to a default below
    kind = Kind(asked.cleaned_data.get("kind", Kind.HARM))
    _require_may_name(screen.seat, kind)
    roll = _roll(screen.seat, sheet, asked.cleaned_data.get("roll"))
    usual = actions.usual_level(kind, roll)
    level = asked.cleaned_data.get("level", 0)
    return dialog(
        screen,
        "scum/consequence.html:name",
        sheet=sheet,
        roll=roll,
        severity=Severity(kind, level if level in LEVELS[kind] else usual),
        text=asked.cleaned_data.get("text", ""),
        sizes=[Severity(kind, each) for each in LEVELS[kind]],
        attribute=actions.usual_attribute(kind, roll),
        clocks=running_clocks(screen),
    )


@writes
def give(request: HttpRequest, change: Change, character_id: int) -> None:
    sheet = own_sheet(change.seat, character_id)
    form = fields.read(ConsequenceForm, request)
    severity = Severity(Kind(form["kind"]), form["level"])
    _require_may_name(change.seat, severity.kind)
    roll = _roll(change.seat, sheet, form["roll"])
    sheets = [sheet]
    if form["everyone"] and roll and roll.group:
        access.require_gm(change.seat, "name a consequence for the whole group")
        sheets = actions.whole_group(change, roll.group, severity, ticks_clock=bool(form["clock"]))
    for each in sheets:
        consequence = actions.give(
            change,
            each,
            severity,
            roll=roll,
            text=form["text"],
            clock=running_clock(change.seat, form["clock"]) if form["clock"] else None,
            attribute=form["attribute"],
            avoidable=form["avoidable"],
        )
        if form["now"]:
            actions.apply_at_once(change, consequence)


@writes
def take(request: HttpRequest, change: Change, consequence_id: int) -> None:
    actions.take(change, _consequence(request, change.seat, consequence_id))


@writes
def resist(request: HttpRequest, change: Change, consequence_id: int) -> None:
    drafts.start_resisting(change, _consequence(request, change.seat, consequence_id))


@writes
def use_armor(request: HttpRequest, change: Change, consequence_id: int) -> None:
    consequence = _consequence(request, change.seat, consequence_id)
    actions.use_armor(
        change, consequence, Armor(fields.read_one(fields.Choice(Armor, label="Armor"), request))
    )


@writes
def use_ship_armor(request: HttpRequest, change: Change, consequence_id: int, feature_id: int) -> None:
    feature = row_in(crew_of(change.campaign).features.all(), feature_id, "upgrade")
    actions.use_ship_armor(change, _consequence(request, change.seat, consequence_id), feature)


@writes
def protect(request: HttpRequest, change: Change, consequence_id: int) -> None:
    protector = own_sheet(change.seat, fields.read_one(fields.RowId(label="Protector"), request))
    actions.protect(change, _seen(request, change.seat, consequence_id), protector)


@writes
def dismiss(request: HttpRequest, change: Change, consequence_id: int) -> None:
    consequence = _consequence(request, change.seat, consequence_id)
    if consequence.state == Consequence.State.OVERFLOWING:
        access.require_gm(change.seat, "settle harm past level 3")
    if consequence.automatic:
        access.require_gm(change.seat, "say that a position does not slide")
    actions.dismiss(change, consequence, f"Dismissed by {change.seat.name}")


@reads
def overflow_dialog(request: HttpRequest, screen: Screen, consequence_id: int) -> HttpResponse:
    access.require_gm(screen.seat, "settle harm past level 3")
    return dialog(
        screen,
        "scum/consequence.html:overflow",
        consequence=_consequence(request, screen.seat, consequence_id),
    )


@writes
def settle_overflow(request: HttpRequest, change: Change, consequence_id: int) -> None:
    access.require_gm(change.seat, "settle harm past level 3")
    consequence = _consequence(request, change.seat, consequence_id)
    dies = fields.read_one(fields.Flag(), request, "death")
    catastrophe = None if dies else fields.read_one(fields.Name(label="The catastrophe"), request, "name")
    actions.settle_overflow(change, consequence, catastrophe)
