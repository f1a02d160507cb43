"""Form fields with Tableside's limits and wording, and the way a view reads a form."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django import forms
from django.http import HttpRequest

from campaign.inputs import limits
from rules.refusal import Refused

_LONGEST_STEP = 100


class Text(forms.CharField):
    """Text of several lines, kept as typed."""

    default_error_messages = {
        "required": "this cannot be empty.",
        "max_length": "the limit is %(limit_value)d characters, and this has %(show_value)d.",
        "null_characters_not_allowed": "this holds a NUL character, which cannot be stored.",
    }

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"max_length": limits.NOTE, "strip": False, **options})

    def to_python(self, value: object) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class Line(Text):
    """One line, without stray spaces."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"max_length": limits.LINE, **options})

    def to_python(self, value: object) -> str:
        return " ".join(super().to_python(value).split())


class Name(Line):
    def __init__(self, **options: Any) -> None:
        super().__init__(**{"max_length": limits.NAME, **options})


class Number(forms.IntegerField):
    def __init__(self, low: int, high: int, **options: Any) -> None:
        message = f"give a whole number from {low} to {high}."
        messages = dict.fromkeys(("required", "invalid", "min_value", "max_value"), message)
        self.low, self.high = low, high
        super().__init__(min_value=low, max_value=high, error_messages=messages, **options)

    def to_python(self, value: object) -> int | None:
        return super().to_python(value.replace("−", "-") if isinstance(value, str) else value)


class RowId(Number):
    def __init__(self, **options: Any) -> None:
        super().__init__(1, limits.ROW_ID, **{"required": False, **options})


class Choice(forms.ChoiceField):
    default_error_messages = {"required": "choose one.", "invalid_choice": "that is not one of the choices."}

    def __init__(self, values: Any, **options: Any) -> None:
        super().__init__(choices=[(str(value), str(value)) for value in values], **options)


class Flag(forms.BooleanField):
    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, widget=forms.TextInput, **options)


class OrCustom(forms.TextInput):
    """Reads a picker whose last choice, "custom", defers to a field named `custom_<name>`."""

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        return data.get(f"custom_{name}") if data.get(name) == "custom" else data.get(name)


def read(form_class: type[forms.Form], request: HttpRequest, prefix: str | None = None) -> dict[str, Any]:
    """The posted form's values, or a refusal that names the first field at fault."""
    form = form_class(request.POST, prefix=prefix)
    if form.errors:
        name, errors = next(iter(form.errors.items()))
        raise Refused(f"{form[name].label}: {errors[0]}")
    return form.cleaned_data


def read_changes(
    form_class: type[forms.Form], request: HttpRequest, prefix: str | None = None
) -> dict[str, Any]:
    """The same, without the fields that the person left as they were drawn: those may be stale by now."""
    left, form = untouched(request), form_class(prefix=prefix)

    def is_untouched(name: str) -> bool:
        custom = form.add_prefix(f"custom_{name}")
        return form.add_prefix(name) in left and (custom in left or custom not in request.POST)

    return {
        name: value for name, value in read(form_class, request, prefix).items() if not is_untouched(name)
    }


def untouched(request: HttpRequest) -> set[str]:
    """The names of the inputs in a dialog that nobody changed."""
    return set(request.POST.getlist("untouched"))


def read_one(field: forms.Field, request: HttpRequest, name: str = "value") -> Any:
    """One posted value, likewise."""
    return cleaned(field, request.POST.get(name), name)


def read_number(field: Number, request: HttpRequest, now: int) -> int:
    """The number that is wanted. A stepper sends how far to move it from `now`, so that every tap counts."""
    if "by" not in request.POST:
        return int(read_one(field, request))
    return stepped(request, now, field.low, field.high)


def stepped(request: HttpRequest, now: int, low: int, high: int) -> int:
    """`now`, moved by a stepper's tap. It stops at the ends, and never jumps to one from beyond it."""
    by = int(read_one(Number(-_LONGEST_STEP, _LONGEST_STEP, label="Step"), request, "by"))
    return min(max(now + by, min(low, now)), max(high, now))


def request_key(request: HttpRequest) -> str:
    """What makes a repeat of this write known as one. A plain form has no headers, so it sends a field."""
    key = request.headers.get("X-Key") or request.POST.get("request_key", "")
    return key.replace("\0", "")[:64]


def read_guarded(label: str, request: HttpRequest) -> tuple[str, str]:
    """A long text, and the one that its writer started from."""
    text = Text(label=label, required=False)
    return read_one(text, request), read_one(text, request, "base")


def read_many(field: forms.Field, request: HttpRequest, name: str) -> list[Any]:
    """Every value posted under one name, as a group of checkboxes sends them."""
    return [cleaned(field, each, name) for each in request.POST.getlist(name)]


def read_with_details(field: forms.Field, request: HttpRequest) -> str:
    """A choice and any `detail`s that go with it, as "choice:one+two"."""
    details = read_many(Name(label="Choice"), request, "detail")[:10]
    return ":".join(filter(None, (read_one(field, request), "+".join(details))))


def cleaned(field: forms.Field, value: object, name: str = "value") -> Any:
    try:
        return field.clean(value)
    except forms.ValidationError as error:
        raise Refused(f"{field.label or name.capitalize()}: {error.messages[0]}") from None


class Range(NamedTuple):
    """A stored number that people can set: what it is called, and how far it goes."""

    label: str
    low: int
    high: int

    def read(self, request: HttpRequest, now: int | None = None) -> int:
        """Give `now` for a number that has a stepper."""
        field = Number(self.low, self.high, label=self.label[0].upper() + self.label[1:])
        return int(read_one(field, request)) if now is None else read_number(field, request, now)
