from django import forms

from campaign.inputs import fields
from rules.scum.consequences import Kind
from rules.scum.content import CONTENT


class ConsequenceForm(forms.Form):
    kind = fields.Choice(Kind, label="Kind")
    level = fields.Number(1, 4, label="Level")
    text = fields.Name(label="What happens", required=False)
    roll = fields.RowId(label="Roll")
    clock = fields.RowId(label="Clock")
    attribute = fields.Choice([each.id for each in CONTENT.attributes], label="Attribute", required=False)
    avoidable = fields.Flag()
    now = fields.Flag()
    everyone = fields.Flag()
