"""The rows of an editor in which effects are written."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.genesys import offered
from campaign.genesys.offered import Options
from campaign.inputs import fields
from rules.genesys.catalogue import Catalogue
from rules.genesys.effects import MOST, Characteristic, Effect, Status
from rules.genesys.entries import Entry
from rules.genesys.qualities import QUALITIES
from rules.genesys.sentences import QUICKENED
from rules.genesys.upgrading import FORMER_WORDS
from rules.genesys.words import DISCOUNTS, GROWTH, Checks, Does, Family, If, When, Who

MOST_ROWS = 200
_FIRST_PARTS = ("does", "amount", "on")  # all that release 0.1 sent
_OF_A_CHECK = (Family.CHECK, Family.WEAPON, Family.CARD)


def is_whole(data: QueryDict) -> bool:
    """Whether a form has every field. One that was written for release 0.1 has only those of its day."""
    return "whole" in data


def uses(does: Does) -> list[str]:
    """The parts of a row that mean something for this word."""
    counted, on_a_check = does.has_amount or does is Does.STATUS, does.family in _OF_A_CHECK or does in GROWTH
    wanted = {
        "amount": counted,
        does.names: True,
        "on": on_a_check or does.names in ("skills", "discount"),
        "checks": on_a_check or does.family is Family.DEED,
        "against": on_a_check,
        "story": on_a_check or does is Does.NOTE,
        "bound": "{by}" in does.wording,
        "start": does is Does.QUALITY,
        "price": When.USED in does.moments or When.ENDS in does.moments,
    }
    return ["any", *(name for name, used in wanted.items() if name and used)]


class EffectRows:
    most = MOST_ROWS
    blank = Effect(does=Does.NOTE)
    uses = staticmethod(uses)

    def __init__(self, catalogue: Catalogue, entry: Entry | None = None) -> None:
        self.catalogue, self.entry = catalogue, entry

    @cached_property
    def named(self) -> dict[str, Options]:
        """For each kind of thing that a word can name."""
        held = {each.what for each in getattr(self.entry, "effects", ())}
        return {
            "status": offered.plain(each.value for each in Status if each is not Status.BURNING),
            "quality": [(key, each.name) for key, each in QUALITIES.items()],
            "maneuver": list(QUICKENED.items()),
            "discount": list(DISCOUNTS.items()),
            **{kind: offered.of_kind(self.catalogue, kind, held) for kind in ("talent", "ability")},
        }

    @cached_property
    def lists(self) -> dict[str, tuple[str, Options]]:
        """The label and the options of each part that is picked from a list."""
        return {
            "when": ("When", offered.labelled(When)),
            "who": ("For", offered.labelled(Who)),
            "per": ("Counted", offered.measures(self.catalogue, self.entry)),
            "checks": ("On", offered.labelled(Checks)),
            "condition": ("Only if", offered.labelled(If)),
            "price": ("Bought from its check for", offered.SYMBOLS),
        }

    @cached_property
    def scopes(self) -> Options:
        ratings = ((f"characteristic:{each}", each.capitalize()) for each in Characteristic)
        return [
            *ratings,
            *((f"skill:{key}", name) for key, name in offered.skills(self.catalogue, self.entry)),
        ]

    @staticmethod
    def scopes_of(effect: Effect) -> list[str]:
        return [
            *(f"characteristic:{each}" for each in effect.characteristics),
            *(f"skill:{each}" for each in effect.skills),
        ]

    @staticmethod
    def is_narrowed(effect: Effect) -> bool:
        plain = {"does", "amount", "what", "when", "who"}
        return bool(effect.model_dump(exclude_defaults=True).keys() - plain)

    def posted_as(self, data: QueryDict) -> list[str]:
        more = (*self.named, *self.lists, "against", "story", "bound", "start") if is_whole(data) else ()
        rows = (row for row in range(MOST_ROWS) if f"does_{row}" in data)
        return [f"{part}_{row}" for row in rows for part in (*_FIRST_PARTS, *more)]

    def read(self, data: QueryDict) -> tuple[Effect, ...]:
        return tuple(map(Effect.model_validate, self.as_written(data)))

    def as_written(self, data: QueryDict) -> Iterator[dict[str, Any]]:
        for row in range(MOST_ROWS):
            if data.get(f"does_{row}") and (effect := self._row(data, row)):
                yield effect

    def _row(self, data: QueryDict, row: int) -> dict[str, Any]:
        def part(name: str, field: forms.Field) -> Any:
            return fields.cleaned(field, data.get(f"{name}_{row}"))

        def one_of(label: str, options: Options) -> fields.Choice:
            return fields.Choice(dict(options), label=label, required=False)

        word = part("does", fields.Choice((*Does, *FORMER_WORDS), label="Effect"))
        amount = part("amount", fields.Number(-MOST, MOST, label="An effect's amount"))
        on = (fields.cleaned(one_of("Applies to", self.scopes), each) for each in data.getlist(f"on_{row}"))
        scopes = [each.partition(":") for each in dict.fromkeys(on)]
        narrowed = {
            f"{kind}s": [key for its, _, key in scopes if its == kind] for kind in ("skill", "characteristic")
        }
        if not is_whole(data):
            on_checks = word not in FORMER_WORDS and Does(word).family is Family.CHECK
            return {"does": word, "amount": amount, **(narrowed if on_checks else {})} if amount else {}
        names = "" if word in FORMER_WORDS else Does(word).names
        values = {
            **{name: part(name, one_of(*each)) for name, each in self.lists.items()},
            "what": part(names, one_of(names.capitalize(), self.named[names])) if names in self.named else "",
            "against": part("against", fields.Flag()),
            "story": part("story", fields.Line(label="The story's case", max_length=200, required=False)),
            "start": part("start", fields.Number(0, 99, label="Its rating if new", required=False)),
        }
        bound = part("bound", fields.Number(0, 99, label="An effect's limit", required=False))
        given = {name: value for name, value in values.items() if value}
        return {"does": word, "amount": amount, "when": When.ALWAYS, "bound": bound, **narrowed, **given}
