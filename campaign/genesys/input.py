"""One field of an editor."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from campaign.genesys import attack_fields
from campaign.genesys.effect_rows import EffectRows
from rules.genesys.entries import Entry, Gear
from rules.genesys.sentences import clause


class Input(NamedTuple):
    """`widget` is name, title (which may be blank), line, text, number, damage, flag, select, melee, several,
    ranks, effects or modes.

    `shown_if` is a test of other fields, as "lasts=turns,rest" or "aim!=". Of several, any one will do.
    """

    name: str
    label: str
    widget: str
    options: Sequence[tuple[str, str]] = ()
    low: int = 0
    high: int = 99
    shown_if: str = ""
    section: str = ""  # that it is folded into
    rows: EffectRows | None = None

    def value_in(self, entry: Entry) -> Any:
        """As the form shows it."""
        if isinstance(entry, Gear) and self.widget == "melee":
            return attack_fields.melee_as_drawn(entry)
        if isinstance(entry, Gear) and self.widget == "damage" and entry.adds_brawn:
            return f"+{entry.damage}"
        value = getattr(entry, self.name)
        return tuple(value.split()) if self.widget == "several" and isinstance(value, str) else value

    def blank_in(self, entry: Entry) -> Any:
        """What it goes back to when it stops applying."""
        return "" if self.widget in ("flag", "several") else type(entry).model_fields[self.name].default

    def in_words(self, value: Any) -> str:
        labels = dict(self.options)
        match self.widget:
            case "flag":
                return "yes" if value else "no"
            case "select" | "melee":
                return labels.get(value, str(value))
            case "several":
                return ", ".join(labels.get(each, str(each)) for each in value) or "none"
            case "effects" if self.rows:
                return "; ".join(clause(each, self.rows.catalogue.name_of) for each in value) or "none"
            case "modes":
                return ", ".join(f"{each.name} (damage {each.damage})" for each in value) or "none"
            case "ranks":
                return ", ".join(f"{labels.get(key, key)} {ranks}" for key, ranks in value.items()) or "none"
            case "text":
                return " ".join(value.split())[:200] or "none"
        return str(value) or "none"


def any_is_set(inputs: Sequence[Input], entry: Entry) -> bool:
    return any(getattr(entry, each.name) != type(entry).model_fields[each.name].default for each in inputs)
