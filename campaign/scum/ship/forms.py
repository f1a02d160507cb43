from django import forms

from campaign.inputs import fields
from rules.scum.ship import Kind


class FeatureForm(forms.Form):
    name = fields.Name(label="Name")
    summary = fields.Line(label="What it does", required=False)
    kind = fields.Choice(Kind, label="Kind")
    boxes = fields.Number(1, 4, label="Boxes")


class ContactForm(forms.Form):
    name = fields.Name(label="Name")
    favourite = fields.Flag()


class AssetForm(forms.Form):
    name = fields.Name(label="Name")
    quality = fields.Number(-1, 99, label="Quality")
    count = fields.Number(1, 99, label="How many")
