"""Reading the effects of a custom ability or upgrade from its form."""

from typing import Any

from django import forms
from django.http import HttpRequest

from campaign.inputs import fields
from campaign.scum.models.has_perks import as_stored
from rules.refusal import Refused
from rules.scum.content import CONTENT
from rules.scum.occasions import OCCASIONS
from rules.scum.perks import BUTTONS, CONDITIONS, MOST_PERKS, PRICES, REACHES, WORDS, Does, Perk

LABELS = {does: ("Button: " if does in BUTTONS else "") + WORDS[does].format(n="n", s="±n") for does in Does}


class _PerkForm(forms.Form):
    does = fields.Choice(Does, label="Effect")
    amount = fields.Number(-9, 9, label="Amount")
    on = forms.MultipleChoiceField(choices=list(OCCASIONS.items()), label="Applies to", required=False)
    only = fields.Choice(CONDITIONS, label="Only if", required=False)
    when = fields.Name(label="The story decides", required=False)
    reach = fields.Choice(REACHES, label="Who gains", required=False)
    price = fields.Choice(PRICES, label="Price", required=False)
    extras = fields.Number(0, 9, label="Extras", required=False)
    either = fields.Flag()


def read_perks(request: HttpRequest) -> list[dict[str, Any]]:
    prefixes = (f"perk{row}" for row in range(MOST_PERKS))
    rows = (fields.read(_PerkForm, request, each) for each in prefixes if request.POST.get(f"{each}-does"))
    return as_stored([_perk(values) for values in rows])


def perks_changed(request: HttpRequest) -> bool:
    """Whether an edit dialog's effects are to be saved. They are one list, so all are or none."""
    left = fields.untouched(request)
    sent = {name for name in request.POST if name.startswith("perk")}
    # A list with nothing chosen is not sent at all.
    lists = {f"perk{row}-on" for row in range(MOST_PERKS) if f"perk{row}-does" in sent}
    return not left or not sent | lists <= left


def _perk(values: dict[str, Any]) -> Perk:
    does, actions = Does(values["does"]), [each.id for each in CONTENT.actions if each.id in values["on"]]
    given = {name: value for name, value in values.items() if value or name == "amount"}
    given["only"] = [values["only"]] if values["only"] else []
    if does in (Does.SUBSTITUTE, Does.DOT) and not actions:
        raise Refused(f"Applies to: “{LABELS[does]}” needs an action chosen here.")
    if does is Does.SUBSTITUTE:
        given |= {"using": actions[0], "on": []}
    if does in BUTTONS and values["amount"] < 0:
        raise Refused("Amount: a button's amount cannot be less than 0.")
    if does in (*BUTTONS, Does.FEAT, Does.SUBSTITUTE, Does.FREE_FLASHBACK) or values["price"]:
        given.setdefault("when", "use it")  # nothing with a price may switch itself on
    return Perk.model_validate(given)
