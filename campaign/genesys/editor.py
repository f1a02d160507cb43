"""Reading the form of a catalogue entry."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from django.http import HttpRequest, QueryDict

from campaign.genesys import attack_fields, block_lists
from campaign.genesys.ability_inputs import ability_inputs
from campaign.genesys.effect_rows import EffectRows, is_whole
from campaign.genesys.entry_inputs import inputs
from campaign.genesys.input import Input
from campaign.inputs import fields, limits
from rules.genesys.adversary import Adversary
from rules.genesys.catalogue import Catalogue
from rules.genesys.effects import Characteristic
from rules.genesys.entries import ABILITY_FIELDS, GEAR_KINDS, MAGIC_KINDS, Ability, Entry, Gear
from rules.genesys.faults import faults
from rules.genesys.kinds import KINDS
from rules.genesys.social import SECRETS
from rules.genesys.stat_blocks import CRAFT_FIELDS, FIRST_ATTACK, with_one_list
from rules.genesys.upgrading import upgraded_talent
from rules.refusal import Refused, refuse_with_first

# The fields that release 0.1's forms lacked. A talent's are read apart.
_NEWER = {
    "skill": {"casts_as"},
    "archetype": {"career_picks", "pick_ranks", "pick_from", "money"},
    "talent": ABILITY_FIELDS,
    "weapon": ABILITY_FIELDS | {"rarity", "modes", "arc", "personal_scale"},
    "armor": ABILITY_FIELDS | {"rarity"},
    "gear": ABILITY_FIELDS | {"rarity", "implement", "implant", "damage"},
    "adversary": {
        *("conjurable", "ownable", "two_turns", "directed", "money", "crew", "passengers"),
        *SECRETS,
        *CRAFT_FIELDS,
    },
}


def blank(kind: str) -> Entry:
    """What the form for a new entry starts from."""
    starts: dict[str, dict[str, Any]] = {
        "skill": {"characteristic": Characteristic.BRAWN},
        "career": {"skills": ()},
        **{each: {"kind": each} for each in GEAR_KINDS},
        "weapon": {"kind": "weapon", "skill": "brawl", "melee": True},  # every setting has Brawl
        **{each: {"difficulty": 1} for each in MAGIC_KINDS},
    }
    return KINDS[kind].model_construct(id="", name="", **starts.get(kind, {}))


def copy_of(entry: Entry) -> Entry:
    """Likewise. An ability's summary would soon be untrue, and without one it is told in words."""
    own = {
        "id": "",
        "name": f"Copy of {entry.name}"[: limits.NAME],
        "settings": (),
        "magic": False,
        "page": None,
    }
    return entry.model_copy(update=own | ({"summary": ""} if getattr(entry, "effects", ()) else {}))


def _posted_as(spec: Input, data: QueryDict) -> list[str]:
    if spec.rows:
        return spec.rows.posted_as(data) or [spec.name]
    return attack_fields.mode_fields(data) if spec.widget == "modes" else [spec.name]


def read_entry(kind: str, request: HttpRequest, catalogue: Catalogue, was: Entry) -> Entry:
    """What an edit left alone stays as it is now, which may be newer than the form."""
    data, left = request.POST, fields.untouched(request) if was.name else set()
    if isinstance(was, Adversary) and is_whole(data):
        return read_block(request, catalogue, was)
    lacking = set() if is_whole(data) else {"text", *_NEWER.get(kind, ())}
    sent = (each for each in inputs(kind, catalogue, was) if each.name not in lacking)
    values = {
        each.name: _read(each, data, was) for each in sent if not left.issuperset(_posted_as(each, data))
    }
    if isinstance(was, Adversary):
        values |= attack_fields.for_adversary(request, was, values)
    elif isinstance(was, Gear) and kind == "weapon":
        values |= attack_fields.for_weapon(request, was, values)
    elif kind == "talent" and not is_whole(data):
        values |= _talent_of_the_first_release(data, catalogue, was, left)
    entry = KINDS[kind].model_validate(dict(was) | values)
    if is_whole(data):
        refuse_with_first(new_faults(entry, was, catalogue))
    return entry


def read_block(
    request: HttpRequest, catalogue: Catalogue, was: Adversary, fixed: Collection[str] = ()
) -> Adversary:
    """Its form leaves out what does not apply. What is `fixed` is not this form's to change."""
    data, left = request.POST, fields.untouched(request) if was.name else set()
    start, ignored = with_one_list(was, catalogue), {*left, *fixed, *FIRST_ATTACK}
    sent = (
        each for each in inputs("adversary", catalogue, start) if each.name in data or each.widget == "flag"
    )
    values = {each.name: _read(each, data, start) for each in sent if each.name not in ignored}
    vehicle = values.get("kind", was.kind) == "vehicle"
    lists = block_lists.read_lists(data, left, start, catalogue, vehicle=vehicle)
    entry = Adversary.model_validate(
        dict(start) | values | {name: lists[name] for name in lists.keys() - set(fixed)}
    )
    if not entry.name:
        raise Refused("Name: a stat block needs one.")
    return was if entry == start else entry


def new_faults(entry: Entry, was: Entry, catalogue: Catalogue) -> list[str]:
    """One that it came with does not stand in the way of other changes."""
    had = set(faults(was, catalogue)) if was.name and isinstance(was, Ability) else set()
    return (
        [each for each in faults(entry, catalogue) if each not in had] if isinstance(entry, Ability) else []
    )


def _talent_of_the_first_release(
    data: QueryDict, catalogue: Catalogue, was: Entry, left: set[str]
) -> dict[str, Any]:
    rows = EffectRows(catalogue, was)
    if left.issuperset(("strain", "limit", "optional", *rows.posted_as(data))):
        return {}
    costs = (each for each in ability_inputs("talent", catalogue, was) if each.name in ("strain", "limit"))
    written = {each.name: _read(each, data, was) for each in costs}
    written |= {
        "optional": fields.cleaned(fields.Flag(), data.get("optional")),
        "effects": list(rows.as_written(data)),
    }
    upgraded = Ability.model_validate(upgraded_talent({"id": was.id, "name": "", **written}))
    return {name: getattr(upgraded, name) for name in ABILITY_FIELDS}


def as_it_would_be(kind: str, data: QueryDict, catalogue: Catalogue, was: Entry) -> Entry:
    """An ability that is still being written, with no regard for its name and its other numbers."""
    flags = (each for each in inputs(kind, catalogue, was) if each.name in ("ranked", "implement"))
    values = {each.name: _read(each, data, was) for each in (*ability_inputs(kind, catalogue, was), *flags)}
    return KINDS[kind].model_validate(dict(was) | values | {"id": was.id or "new"})


def differences(kind: str, catalogue: Catalogue, was: Entry, now: Entry) -> Iterator[str]:
    """What an edit changed, a line for each field."""
    if isinstance(was, Adversary) and isinstance(now, Adversary):
        was, now = with_one_list(was, catalogue), with_one_list(now, catalogue)
        yield from block_lists.differences(was, now, catalogue)
    for spec in inputs(kind, catalogue, was):
        before, after = spec.value_in(was), spec.value_in(now)
        if before != after:
            label = re.split("[:,(]", spec.label)[0].strip()
            yield f"{label}: {spec.in_words(before)} → {spec.in_words(after)}"


def _read(spec: Input, data: QueryDict, was: Entry) -> Any:
    options = [value for value, _ in spec.options]
    if spec.rows:
        return spec.rows.read(data)
    if spec.widget == "modes":
        return tuple(attack_fields.read_modes(data, options))
    if spec.widget == "ranks":
        return _read_ranks(
            fields.cleaned(fields.Line(label="Skills", required=False), data.get(spec.name)), spec.options
        )
    if spec.widget == "several":
        return _read_several(spec, data.getlist(spec.name), was)
    field = {
        "name": fields.Name(label=spec.label),
        "title": fields.Name(label=spec.label, required=False),
        "line": fields.Line(label=spec.label, required=False),
        "text": fields.Text(label=spec.label, required=False, max_length=limits.ENTRY_TEXT, strip=True),
        "number": fields.Number(spec.low, spec.high, label=spec.label, required=bool(spec.low)),
        "damage": fields.Number(spec.low, spec.high, label="Damage", required=False),
        "melee": fields.Name(label=spec.label, required=False),
        "flag": fields.Flag(),
        "select": fields.Choice(options, label=spec.label, required="" not in options),
    }[spec.widget]
    value = fields.cleaned(field, data.get(spec.name))
    return 0 if value is None else value


def _read_several(spec: Input, ticked: list[str], was: Entry) -> tuple[str, ...] | str:
    """The form lists them in an order of its own, so those that it had keep theirs."""
    chosen = [value for value in dict.fromkeys((*spec.value_in(was), *dict(spec.options))) if value in ticked]
    if not spec.low <= len(chosen) <= spec.high:
        raise Refused(f"{spec.label}: pick from {spec.low} to {spec.high}, not {len(chosen)}.")
    return " ".join(chosen) if isinstance(getattr(was, spec.name), str) else tuple(chosen)


def _read_ranks(text: str, skills: Sequence[tuple[str, str]]) -> dict[str, int]:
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


def read_new(kind: str, request: HttpRequest, catalogue: Catalogue, start: Entry | None = None) -> Entry:
    start = (start or blank(kind)).model_copy(update={"id": block_lists.new_id()})
    return read_entry(kind, request, catalogue, start)
