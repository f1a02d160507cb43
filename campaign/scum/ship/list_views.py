"""Adding to the ship's lists, and changing their entries."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from campaign.inputs import fields
from campaign.journal.change import Change
from campaign.live.http import dialog, reads, writes
from campaign.live.screens import Screen
from campaign.people import access
from campaign.scum.catalogue import catalogue_of
from campaign.scum.crew import crew_of
from campaign.scum.models import Asset, Contact, Crew, Feature
from campaign.scum.perk_form import perks_changed, read_perks
from campaign.scum.ship import features, forms, lists
from campaign.scum.ship.views import by_hand
from campaign.state.reading import row_in
from rules.scum import ship
from rules.scum.content import find
from rules.scum.creation import CUSTOM

_MODELS: dict[str, Any] = {"feature": Feature, "contact": Contact, "asset": Asset}
_FORMS = {"feature": forms.FeatureForm, "contact": forms.ContactForm, "asset": forms.AssetForm}


def _rows(crew: Crew, name: str) -> Any:
    if name not in _MODELS:
        raise access.Missing("The ship has no such list.")
    rows = _MODELS[name].objects.filter(crew=crew)
    return rows.filter(gone=False) if name == "asset" else rows


def _part(crew: Crew, name: str, part_id: int) -> Any:
    return row_in(_rows(crew, name), part_id, "upgrade" if name == "feature" else name)


def _on_offer(crew: Crew) -> list[ship.Feature]:
    catalogue = catalogue_of(crew.campaign)
    return [*catalogue.open_to(crew.ship_id), *catalogue.open_to()]


def read_feature(request: HttpRequest, crew: Crew) -> Feature:
    shipped = request.POST.get("shipped", CUSTOM)
    if shipped != CUSTOM:
        return features.feature_from(crew, find(_on_offer(crew), shipped, "upgrade"))
    return Feature(crew=crew, custom_perks=read_perks(request), **fields.read(forms.FeatureForm, request))


@reads
def add_dialog(request: HttpRequest, screen: Screen, name: str) -> HttpResponse:
    crew = crew_of(screen.campaign)
    part = _rows(crew, name).model(crew=crew)
    kind = request.GET.get("kind", "")
    return dialog(screen, "scum/ship/lists.html:add", crew=crew, name=name, part=part, kind=kind)


@reads
def edit_dialog(request: HttpRequest, screen: Screen, name: str, part_id: int) -> HttpResponse:
    part = _part(crew_of(screen.campaign), name, part_id)
    return dialog(screen, "scum/ship/lists.html:edit", name=name, part=part)


@writes
def add(request: HttpRequest, change: Change, name: str) -> None:
    crew = crew_of(change.campaign)
    rows = _rows(crew, name)
    if name == "feature":
        with_box = fields.read_one(fields.Flag(), request, "with_box")
        features.fit(change, read_feature(request, crew), with_box=with_box, by_hand=by_hand(request, change))
    else:
        lists.add(change, rows.model(crew=crew, **fields.read(_FORMS[name], request)))


@writes
def edit(request: HttpRequest, change: Change, name: str, part_id: int) -> None:
    part = _part(crew_of(change.campaign), name, part_id)
    values = fields.read_changes(_FORMS[name], request)
    if isinstance(part, Feature):
        if not part.content_id and perks_changed(request):
            values["custom_perks"] = read_perks(request)
        features.edit(change, part, values, by_hand=by_hand(request, change))
    else:
        lists.edit(change, part, values)


@writes
def remove(request: HttpRequest, change: Change, name: str, part_id: int) -> None:
    part = _part(crew_of(change.campaign), name, part_id)
    if isinstance(part, Feature):
        features.remove(change, part)
    else:
        lists.remove(change, part)


@writes
def add_box(request: HttpRequest, change: Change, feature_id: int) -> None:
    shown = fields.read_one(fields.Number(0, 4, label="Boxes", required=False), request, "paid")
    features.add_box(change, _part(crew_of(change.campaign), "feature", feature_id), shown)


@writes
def mark_armor(request: HttpRequest, change: Change, feature_id: int) -> None:
    feature = _part(crew_of(change.campaign), "feature", feature_id)
    features.mark_armor(change, feature, fields.read_one(fields.Number(0, 40, label="Armor"), request))
