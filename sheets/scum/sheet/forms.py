from django import forms

from campaign.inputs import fields
from sheets.scum.models import Friend


class NameForm(forms.Form):
    name = fields.Name(label="Name")


class AbilityForm(NameForm):
    summary = fields.Line(label="What it does", required=False)
    special_armor = fields.Flag()


class ItemForm(NameForm):
    load = fields.Number(0, 2, label="Load")
    fine = fields.Flag()
    armor = fields.Flag()


class FriendForm(NameForm):
    bond = fields.Choice(Friend.Bond.values, label="Bond")


class HarmForm(NameForm):
    level = fields.Number(1, 3, label="Level")


class FlashbackForm(forms.Form):
    story = fields.Line(label="What you did", required=False)
    price = fields.Number(0, 20, label="Stress", widget=fields.OrCustom)
    then = fields.Name(label="Then roll", required=False)
    perk = fields.Line(label="Ability", required=False)
