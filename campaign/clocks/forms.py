from django import forms

from campaign import fields
from campaign.clocks.models import LARGEST, SMALLEST, Clock


class ClockForm(forms.Form):
    name = fields.Name(label="Name")
    segments = fields.Number(SMALLEST, LARGEST, label="Segments", widget=fields.OrCustom)
    kind = fields.Choice(Clock.Kind.values, label="Kind")
    secret = fields.Flag()
