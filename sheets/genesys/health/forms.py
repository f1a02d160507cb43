from django import forms

from campaign.inputs import fields
from rules.genesys.effects import GIVEN_BY_HAND
from rules.genesys.words import QUEUED
from sheets.genesys.health.queue import LONGEST_STATUS


class DamageForm(forms.Form):
    amount = fields.Number(1, 999, label="Amount")
    track = fields.Choice(("wounds", "strain"), label="Track")
    soaked = fields.Flag()


class InjuryRollForm(forms.Form):
    d100 = fields.Name(label="Real d100", required=False)
    activations = fields.Number(0, 20, label="Extra activations", required=False)
    vicious = fields.Number(0, 20, label="Vicious", required=False)
    other = fields.Number(-200, 200, label="Other", required=False)
    tough = fields.Flag()


class CustomInjuryForm(forms.Form):
    name = fields.Name(label="Name")
    severity = fields.Number(1, 5, label="Severity")
    summary = fields.Line(label="What it does", required=False)


class StatusForm(forms.Form):
    status = fields.Choice(GIVEN_BY_HAND, label="Status")
    turns = fields.Number(1, LONGEST_STATUS, label="Turns")


class PendingForm(forms.Form):
    source = fields.Name(label="From")
    does = fields.Choice(QUEUED, label="Modifier")
    amount = fields.Number(-10, 10, label="Amount")
    maneuver = fields.Flag()
