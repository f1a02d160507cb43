from typing import Any

from django.http import HttpRequest, HttpResponse

from campaign.genesys.catalogue import catalogue_of
from campaign.genesys.effect_rows import EffectRows, is_whole
from campaign.inputs import fields
from campaign.journal.change import Change
from campaign.live.http import dialog, reads, writes
from campaign.live.screens import Screen
from campaign.people import access
from campaign.people.models import Seat
from campaign.state.reading import row_in
from rules.genesys.faults import faults
from rules.genesys.injuries import Injury, injury_named, read_d100
from rules.refusal import Refused, refuse_with_first
from sheets.genesys.abilities import costs
from sheets.genesys.health import forms, injuries
from sheets.genesys.health.views import healers
from sheets.genesys.models import CriticalInjury, Sheet
from sheets.genesys.sheet import limits
from sheets.genesys.sheet.lookup import hero_of, own_sheet
from sheets.genesys.sheet.panels import view_of


def _injury(seat: Seat, character_id: int, injury_id: int) -> tuple[Sheet, CriticalInjury]:
    sheet = own_sheet(seat, character_id)
    return sheet, row_in(sheet.injuries.all(), injury_id, "injury")


def _victim(request: HttpRequest, seat: Seat, character_id: int) -> Sheet:
    sheet, due = own_sheet(seat, character_id), request.POST.get("due") or request.GET.get("due")
    injuries.require_due(sheet, fields.cleaned(fields.RowId(label="Which injury"), due))
    return sheet


def _creature(request: HttpRequest, seat: Seat, character_id: int) -> Sheet:
    sheet = _victim(request, seat, character_id)
    if sheet.is_vehicle or sheet.character.shared:
        raise Refused(f"{sheet.name} is no creature, and suffers no critical injuries.")
    return sheet


@reads
def new_dialog(request: HttpRequest, screen: Screen, character_id: int) -> HttpResponse:
    _victim(request, screen.seat, character_id)
    view = view_of(screen, character_id)
    least = injuries.softener(view.hero)
    offered = least if least and not costs.spent(view.sheet, view.party, least) else None
    return dialog(
        screen, "genesys/injuries.html:new", view=view, least=offered, rows=EffectRows(view.catalogue)
    )


@writes
def roll(request: HttpRequest, change: Change, character_id: int) -> None:
    sheet, form = _creature(request, change.seat, character_id), fields.read(forms.InjuryRollForm, request)
    adds: dict[str, Any] = {name: form[name] or 0 for name in ("activations", "vicious", "other")}
    if "vicious" not in request.POST:
        adds["vicious"] = sheet.due_vicious
    if "other" not in request.POST:
        adds["other"] = sheet.due_other
    least = injuries.softener(hero_of(sheet)) if form["tough"] else None
    if form["tough"] and least is None:
        raise Refused(f"{sheet.name} has no ability that makes an injury roll 1.")
    injuries.roll_injury(
        change, sheet, read_d100(form["d100"]) if form["d100"] else None, least=least, **adds
    )


@writes
def pick(request: HttpRequest, change: Change, character_id: int) -> None:
    sheet = _creature(request, change.seat, character_id)
    key = fields.read_one(fields.Name(label="Injury"), request, "key")
    if key == "custom":
        catalogue = catalogue_of(change.campaign)
        effects = EffectRows(catalogue).read(request.POST)
        rule = Injury(id=key, effects=effects, **fields.read(forms.CustomInjuryForm, request))
        refuse_with_first(faults(rule.ability, catalogue) if is_whole(request.POST) else ())
    else:
        rule = injury_named(key)
    injuries.suffer(change, sheet, rule)


@writes
def waive(request: HttpRequest, change: Change, character_id: int) -> None:
    injuries.waive(change, _victim(request, change.seat, character_id))


@reads
def treat_dialog(request: HttpRequest, screen: Screen, character_id: int, injury_id: int) -> HttpResponse:
    """Open to everyone, since anyone may be the healer."""
    view = view_of(screen, character_id)
    injury = row_in(view.sheet.injuries.all(), injury_id, "injury")
    barred = limits.objection(view.sheet, view.party, limits.of_treating(injury))
    return dialog(
        screen,
        "genesys/injuries.html:treat",
        view=view,
        injury=injury,
        healers=healers(screen),
        barred=barred,
    )


@writes
def decide(request: HttpRequest, change: Change, character_id: int, injury_id: int) -> None:
    sheet, injury = _injury(change.seat, character_id, injury_id)
    injuries.decide(
        change, sheet, injury, fields.read_one(fields.Name(label="Choice", required=False), request)
    )


@writes
def set_state(request: HttpRequest, change: Change, character_id: int, injury_id: int) -> None:
    sheet, injury = _injury(change.seat, character_id, injury_id)
    state = fields.read_one(fields.Choice(CriticalInjury.State.values, label="State"), request)
    if state == injury.state:
        raise Refused(f"{injury.name} is already {state}.")
    injuries.set_state(change, sheet, injury, state)


@writes
def replace_limb(request: HttpRequest, change: Change, character_id: int, injury_id: int) -> None:
    injuries.replace_limb(change, *_injury(change.seat, character_id, injury_id))


@writes
def settle_doom(request: HttpRequest, change: Change, character_id: int, injury_id: int) -> None:
    access.require_gm(change.seat, "say whether they were treated in time")
    dies = fields.read_one(fields.Choice(("lives", "dies"), label="Outcome"), request) == "dies"
    injuries.settle_doom(change, *_injury(change.seat, character_id, injury_id), dies=dies)
