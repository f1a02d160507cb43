"""The fields that every kind of ability has."""

from campaign.genesys import offered
from campaign.genesys.effect_rows import EffectRows
from campaign.genesys.input import Input
from rules.genesys.catalogue import Catalogue
from rules.genesys.entries import GEAR_KINDS, MAGIC_KINDS, RANGES, Entry, Skill
from rules.genesys.sentences import LIMITS
from rules.genesys.words import Activation, Aim, Choose, Lasts

_USED = "activation!=passive"
_LASTS = "It lasts, has a check or targets, or asks for a choice"
_ON_AN_ITEM = "What it does"


def _costs() -> list[Input]:
    limits = [("", "Any time"), *((key, f"Once {each}") for key, each in LIMITS.items())]
    return [
        Input("activation", "Used as", "select", offered.labelled(Activation)),
        Input("limit", "Can be used", "select", limits),
        Input("strain", "Strain to use it", "number", high=20, shown_if=_USED),
        Input("story_points", "Story points to use it", "number", high=5, shown_if=_USED),
    ]


def _rarer_costs() -> list[Input]:
    return [
        Input("up_to", "Points that can be put in, for each rank", "number", high=10, shown_if=_USED),
        Input("money", "Money, for each point of difficulty", "number", high=10**6, shown_if=_USED),
        Input("symbols", "Symbols, from the roll that it answers", "select", offered.SYMBOLS, shown_if=_USED),
    ]


def _check(skills: offered.Options) -> list[Input]:
    rolled = "check_skills!="
    return [
        Input("check_skills", "Its own check, with", "several", skills, shown_if=_USED),
        Input("difficulty", "Difficulty", "number", high=5, shown_if=rolled),
        Input(
            "against_skill",
            "Or against the target's",
            "select",
            [("", "Not opposed"), *skills],
            shown_if=rolled,
        ),
    ]


def _aim(measures: offered.Options, shown_if: str = "") -> list[Input]:
    return [
        Input("aim", "Used on", "select", offered.labelled(Aim), shown_if=shown_if),
        Input("reach", "Within", "select", [("", "Any range"), *offered.plain(RANGES)], shown_if="aim!="),
        *([Input("targets", "One target", "select", measures, shown_if="aim!=")] if measures else []),
    ]


def _length(measures: offered.Options, shown_if: str = "") -> list[Input]:
    in_turns = "lasts=turns,target-turns"
    early = [("", "Nothing"), ("incapacitated", "Its bearer falls"), ("attacked", "Its bearer is attacked")]
    return [
        Input("lasts", "Lasts", "select", offered.labelled(Lasts), shown_if=shown_if),
        Input("ends_if", "Ends early if", "select", early, shown_if="lasts!="),
        Input("turns", "Turns", "number", low=1, high=20, shown_if=in_turns),
        Input("turns_per", "That many turns", "select", measures, shown_if=in_turns),
    ]


def _choice(*, ranked: bool) -> list[Input]:
    later = Input("choice_later", "And with each later rank", "number", low=1, high=3, shown_if="choice!=")
    return [
        Input("choice", "Chosen as it is gained", "select", offered.labelled(Choose)),
        Input("choice_count", "How many", "number", low=1, high=3, shown_if="choice!="),
        *([later] if ranked else []),
    ]


def _for_magic(kind: str, catalogue: Catalogue, entry: Entry | None) -> list[Input]:
    skills = [
        each for each in offered.skills(catalogue, entry) if catalogue.get(Skill, each[0]).group == "magic"
    ]
    if kind == "effect":
        actions = offered.of_kind(catalogue, "action", getattr(entry, "actions", ()))
        return [
            Input("difficulty", "Difficulty that it adds", "number", high=5),
            Input("actions", "Can be added to", "several", actions),
            Input("check_skills", "Only with (none for any)", "several", skills),
            Input("repeats", "Can be added more than once", "flag"),
            Input("one_target", "Rules out more targets", "flag"),
        ]
    return [
        Input("check_skills", "Cast with", "several", skills),
        Input("difficulty", "Difficulty", "number", high=5),
        *_aim([]),
        *_length(offered.measures(catalogue, entry)),
        Input("attack", "An attack, with damage and an attack's card", "flag"),
        Input("exclusive", "A target holds only one", "flag", shown_if="lasts!="),
    ]


def ability_inputs(kind: str, catalogue: Catalogue, entry: Entry | None) -> list[Input]:
    effects = Input("effects", "Effects", "effects", rows=EffectRows(catalogue, entry))
    if kind in MAGIC_KINDS:
        return [*_for_magic(kind, catalogue, entry), effects]
    measures = offered.measures(catalogue, entry)
    talents = offered.of_kind(catalogue, "talent", [getattr(entry, "requires", "")])
    needs = (
        [Input("requires", "Needs the talent", "select", [("", "None"), *talents])]
        if kind == "talent"
        else []
    )
    rest = [
        *_length(measures, f"{_USED} requires!="),
        *_check(offered.skills(catalogue, entry)),
        *_aim(measures, _USED),
        *_rarer_costs(),
        *(_choice(ranked=kind == "talent") if kind in ("talent", *GEAR_KINDS) else []),
        *needs,
    ]
    section = _ON_AN_ITEM if kind in GEAR_KINDS else ""
    return [
        *(each._replace(section=section) for each in (*_costs(), effects)),
        *(each._replace(section=_LASTS) for each in rest),
    ]
