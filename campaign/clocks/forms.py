from django import forms

from campaign.clocks.models import LARGEST, SMALLEST, Clock
from campaign.inputs import fields

LAST_PLACE = 10_000


class ClockForm(forms.Form):
    name = fields.Name(label="Name")
    segments = fields.Number(SMALLEST, LARGEST, label="Segments", widget=fields.OrCustom)
    kind = fields.Choice(Clock.Kind.values, label="Kind")
    secret = fields.Flag()


class EditClockForm(ClockForm):
    """The dialog's Move and Archive buttons send what was typed in it too."""

    place = fields.Number(0, LAST_PLACE, label="Place", required=False)
    archive = fields.Flag()
