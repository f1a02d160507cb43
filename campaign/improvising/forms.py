from django import forms
from django.http import HttpRequest

from campaign.improvising.actions import Results
from campaign.inputs import fields
from rules.random_tables import MOST_PARTS, TablePart, read_parts
from rules.refusal import Refused

MAKES = {"person": "A person", "place": "A place", "job": "A job", "other": "Anything else"}


class TableForm(forms.Form):
    name = fields.Name(label="Name")
    parts = fields.Text(label="Results")
    makes = fields.Choice(MAKES, label="What it makes")
    open = fields.Flag()

    def clean_parts(self) -> list[TablePart]:
        return read_parts(self.cleaned_data["parts"])


def read_results(request: HttpRequest) -> Results:
    """As they stand in the dialog, where a GM may have reworded some, and emptied others."""
    labels = fields.read_many(fields.Name(label="Label", required=False), request, "label")
    lines = fields.read_many(fields.Line(label="Result", required=False), request, "result")
    results = [(label, line) for label, line in zip(labels, lines, strict=False) if line]
    if not 0 < len(results) <= MOST_PARTS:
        raise Refused(f"Fill in from 1 to {MOST_PARTS} lines.")
    return results
