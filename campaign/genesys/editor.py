"""The form for each kind of catalogue entry, described once for drawing it and for reading it."""

import re
import secrets
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django.http import HttpRequest

from campaign.genesys import attack_fields
from campaign.inputs import fields
from rules.genesys.catalogue import Catalogue
from rules.genesys.effects import LABELS, ON_CHECKS, Characteristic, Does, Effect
from rules.genesys.entries import (
    GEAR_KINDS,
    KINDS,
    RANGES,
    SKILL_GROUPS,
    Adversary,
    Entry,
    Gear,
    Power,
    Skill,
)
from rules.refusal import Refused

EFFECT_ROWS = 3
_HANDS = [("", "Automatic"), ("one", "One"), ("two", "Two"), ("natural", "None: part of the body")]

Options = Sequence[tuple[str, str]]


class Input(NamedTuple):
    name: str
    label: str
    # name, title (which may be blank), line, number, damage, flag, select, melee, several, ranks or effects
    widget: str
    options: Options = ()
    low: int = 0
    high: int = 99

    @property
    def posted_as(self) -> list[str]:
        if self.widget == "effects":
            return [f"{part}_{row}" for part in ("does", "amount", "on") for row in range(EFFECT_ROWS)]
        return [self.name]

    def value_in(self, entry: Entry) -> Any:
        """As the form shows it."""
        if isinstance(entry, Gear) and self.widget == "melee":
            return attack_fields.melee_as_drawn(entry)
        if isinstance(entry, Gear) and self.widget == "damage" and entry.adds_brawn:
            return f"+{entry.damage}"
        return getattr(entry, self.name)

    def in_words(self, value: Any) -> str:
        labels = dict(self.options)
        match self.widget:
            case "flag":
                return "yes" if value else "no"
            case "select" | "melee":
                return labels.get(value, str(value))
            case "several" | "effects":
                return ", ".join(labels.get(each, str(each)) for each in value) or "none"
            case "ranks":
                return ", ".join(f"{labels.get(key, key)} {ranks}" for key, ranks in value.items()) or "none"
        return str(value) or "none"


def _plain(values: Sequence[str]) -> Options:
    return [(value, value.capitalize()) for value in values]


def _skills(catalogue: Catalogue, entry: Entry | None) -> Options:
    """A skill that the entry names stays in its lists, even where the campaign no longer offers it."""
    named = {
        *(key for each in (entry, *getattr(entry, "effects", ())) for key in getattr(each, "skills", ())),
        *getattr(entry, "ranks", ()),
        getattr(entry, "skill", ""),
        getattr(entry, "opposed_by", ""),
    }
    kept = (
        each for each in catalogue.all(Skill) if each.id in named and not catalogue.offers("skill", each.id)
    )
    return [(each.id, each.name) for each in (*catalogue.skills, *kept)]


def scopes(catalogue: Catalogue, entry: Entry | None = None) -> Options:
    """What an effect on checks can be narrowed to."""
    characteristics = ((f"characteristic:{each}", f"{each.capitalize()} checks") for each in Characteristic)
    skills = ((f"skill:{key}", name) for key, name in _skills(catalogue, entry))
    return [("", "Any check"), *characteristics, *skills]


def inputs(kind: str, catalogue: Catalogue, entry: Entry | None = None) -> list[Input]:
    skills = _skills(catalogue, entry)
    bulk = [Input("encumbrance", "Encumbrance", "number"), Input("price", "Price", "number", high=10**9)]
    qualities = Input("qualities", "Qualities, as in “Pierce 2, Knockdown”", "line")
    held = getattr(entry, "weapon", "")
    weapons = [
        (each.id, each.name)
        for each in catalogue.of_kind("weapon")
        if catalogue.offers("weapon", each.id) or each.id == held
    ]
    own = {
        "skill": [
            Input("characteristic", "Characteristic", "select", _plain(list(Characteristic))),
            Input("group", "Group", "select", _plain(SKILL_GROUPS)),
            Input("when_engaged", "Difficulty added to shoot while engaged", "number", high=5),
            Input("barred_when_engaged", "Cannot shoot while engaged", "flag"),
            Input("opposed_by", "Usually opposed by", "select", [("", "Itself"), *skills]),
        ],
        "archetype": [
            *(Input(each, each.capitalize(), "number", low=1, high=5) for each in Characteristic),
            Input("wounds", "Wounds, before Brawn", "number", low=1, high=50),
            Input("strain", "Strain, before Willpower", "number", low=1, high=50),
            Input("xp", "Starting XP", "number", high=2000),
            Input("picks", "Free non-career ranks", "number", high=6),
            Input("power", "Once a session", "select", [(each, each.label) for each in Power]),
            Input("skills", "A free rank in", "several", skills),
        ],
        "career": [Input("skills", "Career skills, usually eight", "several", skills, low=4, high=12)],
        "talent": [
            Input("tier", "Tier", "number", low=1, high=5),
            Input("strain", "Strain to use it", "number", high=20),
            Input(
                "limit",
                "Can be used",
                "select",
                [("", "Any time"), ("encounter", "Once an encounter"), ("session", "Once a session")],
            ),
            Input("ranked", "Ranked: its modifiers count once for each rank", "flag"),
            Input("optional", "Applies only when switched on", "flag"),
            Input("effects", "Modifiers", "effects", scopes(catalogue, entry)),
        ],
        "weapon": [
            Input("skill", "Skill", "select", skills),
            Input("range", "Range", "select", _plain(RANGES)),
            Input("damage", "Damage: +2 adds Brawn", "damage"),
            Input("crit", "Crit rating", "number", high=9),
            *bulk,
            Input(
                "melee",
                "Rolled as",
                "melee",
                [("", "Automatic"), ("1", "Melee"), ("0", "Ranged")],
            ),
            Input("hands", "Hands", "select", _HANDS),
            Input("thrown", "Used up by its attack, like a grenade", "flag"),
            qualities,
        ],
        "armor": [
            Input("soak", "Soak", "number"),
            Input("defense", "Defense", "number", high=4),
            *bulk,
            qualities,
        ],
        "gear": [
            *bulk,
            Input("capacity", "Raises the encumbrance threshold by", "number"),
            Input("medical", "Counts as tools for Medicine", "flag"),
            Input("autohealer", "An autohealer", "flag"),
            qualities,
        ],
        "adversary": [
            Input("kind", "Kind", "select", _plain(("minion", "rival", "nemesis", "vehicle"))),
            Input("size", "Minions in a group", "number", low=1, high=20),
            *(Input(each, each.capitalize(), "number", low=1, high=5) for each in Characteristic),
            Input("soak", "Soak, or armor", "number"),
            Input("wounds", "Wounds (each), or hull", "number", low=1),
            Input("strain", "Strain", "number", low=1),
            Input("melee_defense", "Melee defense", "number", high=4),
            Input("ranged_defense", "Ranged defense", "number", high=4),
            Input("silhouette", "Silhouette", "number", high=10),
            Input("adversary", "Adversary rank", "number", high=5),
            Input("ranks", "Skills, as in “Brawl 2, Vigilance 1”. Minions need no ranks", "ranks", skills),
            Input("weapon", "A catalogue weapon", "select", [("", "None"), *weapons]),
            Input("attack", "Or its own attack, named", "title"),
            Input("skill", "Its skill", "select", skills),
            Input("range", "Its range", "select", _plain(RANGES)),
            Input("damage", "Its damage", "damage"),
            Input("crit", "Its crit rating", "number", high=9),
            qualities,
        ],
    }
    return [Input("name", "Name", "name"), *own[kind], Input("summary", "Description", "line")]


def blank(kind: str) -> Entry:
    """What the form for a new entry starts from."""
    starts: dict[str, dict[str, Any]] = {
        "skill": {"characteristic": Characteristic.BRAWN},
        "career": {"skills": ()},
        **{each: {"kind": each} for each in GEAR_KINDS},
        "weapon": {"kind": "weapon", "skill": "brawl", "melee": True},  # every setting has Brawl
    }
    return KINDS[kind].model_construct(id="", name="", **starts.get(kind, {}))


def read_entry(kind: str, request: HttpRequest, catalogue: Catalogue, was: Entry) -> Entry:
    """What an edit left alone stays as it is now, which may be newer than the form."""
    left = fields.untouched(request) if was.name else set()
    specs = (each for each in inputs(kind, catalogue, was) if not left.issuperset(each.posted_as))
    values = {each.name: _read(each, request) for each in specs}
    if isinstance(was, Adversary):
        values |= attack_fields.for_adversary(request, was, values)
    elif isinstance(was, Gear) and kind == "weapon":
        values |= attack_fields.for_weapon(request, was, values)
    if "skills" in values and set(values["skills"]) == set(dict(was)["skills"]):
        del values["skills"]  # the form lists them in an order of its own
    return KINDS[kind].model_validate(dict(was) | values)


def differences(kind: str, catalogue: Catalogue, was: Entry, now: Entry) -> Iterator[str]:
    """What an edit changed, a line for each field."""
    for spec in inputs(kind, catalogue, was):
        before, after = spec.value_in(was), spec.value_in(now)
        if before != after:
            label = re.split("[:,]", spec.label)[0]
            yield f"{label}: {spec.in_words(before)} → {spec.in_words(after)}"


def _read(spec: Input, request: HttpRequest) -> Any:
    options = [value for value, _ in spec.options]
    if spec.widget == "effects":
        return tuple(read_effects(request, options))
    if spec.widget == "ranks":
        return _read_ranks(
            fields.read_one(fields.Line(label="Skills", required=False), request, spec.name), spec.options
        )
    if spec.widget == "several":
        chosen = [value for value in options if value in request.POST.getlist(spec.name)]
        if not spec.low <= len(chosen) <= spec.high:
            raise Refused(f"{spec.label}: pick from {spec.low} to {spec.high}, not {len(chosen)}.")
        return tuple(chosen)
    field = {
        "name": fields.Name(label=spec.label),
        "title": fields.Name(label=spec.label, required=False),
        "line": fields.Line(label=spec.label, required=False),
        "number": fields.Number(spec.low, spec.high, label=spec.label, required=bool(spec.low)),
        "damage": fields.Number(spec.low, spec.high, label="Damage", required=False),
        "melee": fields.Name(label=spec.label, required=False),
        "flag": fields.Flag(),
        "select": fields.Choice(options, label=spec.label, required="" not in options),
    }[spec.widget]
    value = fields.read_one(field, request, spec.name)
    return 0 if value is None else value


def _read_ranks(text: str, skills: Options) -> dict[str, int]:
    """Names match whatever their case, brackets and spacing."""

    def spelling(name: str) -> str:
        return "".join(filter(str.isalnum, name.casefold()))

    known, ranks = {spelling(name): key for key, name in skills}, {}
    for part in filter(None, map(str.strip, re.split(r"[,;]", text))):
        match = None if spelling(part) in known else re.fullmatch(r"(.*?)[\s:]*([0-9]{1,3})", part)
        name, rank = (match[1], int(match[2])) if match else (part, 1)
        if spelling(name) not in known:
            raise Refused(f"Skills: this campaign has no skill called “{name[:40]}”.")
        if not 1 <= rank <= 5:
            raise Refused(f"Skills: {name} needs from 1 to 5 ranks, not {rank}.")
        ranks[known[spelling(name)]] = rank
    return ranks


def read_effects(request: HttpRequest, scope_options: Sequence[str]) -> Iterator[Effect]:
    for row in range(EFFECT_ROWS):
        does = fields.read_one(
            fields.Choice(LABELS, label="Modifier", required=False), request, f"does_{row}"
        )
        if not does:
            continue
        amount = fields.read_one(fields.Number(-50, 50, label="Modifier's amount"), request, f"amount_{row}")
        scope = fields.read_one(
            fields.Choice(scope_options, label="Applies to", required=False), request, f"on_{row}"
        )
        kind, _, key = scope.partition(":")
        narrowed = {f"{kind}s": (key,)} if scope and Does(does) in ON_CHECKS else {}
        if amount:
            yield Effect.model_validate({"does": does, "amount": amount, **narrowed})


def read_new(kind: str, request: HttpRequest, catalogue: Catalogue) -> Entry:
    start = blank(kind).model_copy(update={"id": f"own-{secrets.token_hex(6)}"})
    return read_entry(kind, request, catalogue, start)
