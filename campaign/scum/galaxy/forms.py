from django import forms

from campaign.clocks.models import LARGEST, SMALLEST
from campaign.inputs import fields
from rules.scum.factions import ALLIES, TIERS, WAR


class StarSystemForm(forms.Form):
    name = fields.Name(label="Name")
    segments = fields.Number(SMALLEST, LARGEST, label="Segments", widget=fields.OrCustom)
    secret = fields.Flag()


class FactionForm(StarSystemForm):
    tier = fields.Number(1, len(TIERS), label="Tier")
    status = fields.Number(WAR, ALLIES, label="Status", required=False)
    goal = fields.Name(label="Goal", required=False)
    hegemony = fields.Flag()
    goal_secret = fields.Flag()
