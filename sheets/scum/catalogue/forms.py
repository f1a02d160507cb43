"""Reading an entry, or one of its parts, from its form. What was left alone stays as it is now."""

import secrets
from collections import Counter
from typing import Any

from django import forms
from django.http import HttpRequest

from campaign.inputs import fields
from campaign.scum.perk_form import perks_changed, read_perks
from campaign.scum.ship.forms import FeatureForm
from rules.refusal import Refused
from rules.scum.catalogue import Catalogue
from rules.scum.content import CONTENT, PLAYBOOK_DOTS, Ability, Item, Option, Playbook
from rules.scum.ship import MAX_SYSTEM, SYSTEMS, Feature, Ship
from rules.values import Named
from sheets.scum.sheet.forms import AbilityForm, ItemForm


class _OptionForm(forms.Form):
    name = fields.Name(label="Name")
    summary = fields.Line(label="Description", required=False)


class _PlaybookForm(_OptionForm):
    xp_trigger = fields.Name(label="Xp trigger", required=False)
    contacts = fields.Text(label="Contacts", required=False)


class _ShipForm(_PlaybookForm):
    gambits = fields.Number(0, 20, label="Gambits")


_FORMS: dict[type[Named], type[forms.Form]] = {
    Option: _OptionForm,
    Playbook: _PlaybookForm,
    Ship: _ShipForm,
    Feature: FeatureForm,
    Ability: AbilityForm,
    Item: ItemForm,
}


def new_id() -> str:
    return f"own-{secrets.token_hex(4)}"


def blank(model: type[Named]) -> Named:
    starts: dict[type[Named], dict[str, Any]] = {
        Playbook: {"dots": {}, "starting": None},
        Ship: {"ratings": dict.fromkeys(SYSTEMS, 1)},
    }
    return model.model_construct(id="", name="", **starts.get(model, {}))


def read(request: HttpRequest, was: Named, catalogue: Catalogue) -> dict[str, Any]:
    """As a pack would have it, and still unchecked."""
    left = fields.untouched(request) if was.id else set()
    sent = fields.read(_FORMS[type(was)], request)
    values = {name: value for name, value in sent.items() if name not in left}
    if "contacts" in values:
        values["contacts"] = [
            " ".join(line.split()) for line in values["contacts"].splitlines() if line.strip()
        ]
    if isinstance(was, Ability | Feature) and (not left or perks_changed(request)):
        values["perks"] = read_perks(request)
    if isinstance(was, Playbook):
        values |= _of_a_playbook(request, was, left)
    if isinstance(was, Ship):
        values |= _of_a_ship(request, was, left, catalogue)
    return was.model_dump(mode="json") | {"id": was.id or new_id()} | values


def _of_a_playbook(request: HttpRequest, was: Playbook, left: set[str]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    names = [f"dot{place}" for place in range(PLAYBOOK_DOTS)]
    if not left.issuperset(names):
        action = fields.Choice((each.id for each in CONTENT.actions), label="Starting dots")
        values["dots"] = dict(Counter(fields.read_one(action, request, each) for each in names).most_common())
        if len(values["dots"]) == 1:
            raise Refused("Starting dots: an action starts with no more than two.")
    if not was.starting:
        name = fields.read_one(fields.Name(label="Starting ability"), request, "starting")
        values["starting"] = {"id": new_id(), "name": name}
    return values


def _of_a_ship(request: HttpRequest, was: Ship, left: set[str], catalogue: Catalogue) -> dict[str, Any]:
    def number(name: str, system: str, now: int) -> int:
        field = fields.Number(0, MAX_SYSTEM, label=system.capitalize())
        return now if f"{name}_{system}" in left else int(fields.read_one(field, request, f"{name}_{system}"))

    values: dict[str, Any] = {
        name: {each.value: number(name, each, getattr(was, name)[each]) for each in SYSTEMS}
        for name in ("ratings", "caps")
    }
    if "starts_with" not in left:
        known = {*catalogue.ids("upgrade"), *was.starts_with, *(each.id for each in was.features)}
        values["starts_with"] = [
            each for each in dict.fromkeys(request.POST.getlist("starts_with")) if each in known
        ]
    return values
