"""What is written in the editor works as the shipped entries do."""

import re

import pytest

from campaign.genesys.catalogue import catalogue_of
from campaign.genesys.models import CatalogueEntry
from campaign.genesys.written import written
from rules.genesys.catalogue import SHIPPED
from rules.genesys.entries import Ability
from rules.genesys.faults import faults
from rules.genesys.hazards import HAZARDS
from rules.genesys.kinds import KINDS
from rules.genesys.qualities import QUALITIES
from rules.genesys.upgrading import FORMER_WORDS
from rules.genesys.words import Checks, Does
from tests.forms import form_in
from tests.server import ROOT
from tests.sheets.genesys.abilities.test_each_talent import case as talent_cases
from tests.sheets.genesys.play.taps import hero, points, refused, tap, vitals


def rows(*effects):
    """Each effect as a row of the form would send it."""
    return {
        f"{part}_{row}": value
        for row, each in enumerate(effects)
        for part, value in ({"amount": 1} | each).items()
    }


def form(person, kind, *effects, copy_of="", **values):
    return (
        form_in(person.get("genesys-entry-new", kind, copy_of=copy_of))
        | {"name": "Ours"}
        | values
        | rows(*effects)
    )


def add(person, kind, *effects, **values):
    tap(person, "entry-add", kind, **form(person, kind, *effects, **values))
    return CatalogueEntry.objects.latest("id").key


_PARRY = {"does": "damage", "when": "hit", "against": 1, "checks": "melee", "condition": "armed"}
_ON_THEM = {"does": "strain", "when": "used", "who": "target"}
FROM_NOTHING = {
    "parry": (
        {"ranked": 1, "activation": "reaction", "strain": 3},
        [_PARRY | {"amount": -2, "per": "once"}, _PARRY | {"amount": -1}],
    ),
    "berserk": (
        {"activation": "maneuver", "limit": "encounter", "lasts": "encounter", "ends_if": "incapacitated"},
        [
            {"does": "success", "when": "used", "checks": "melee"},
            {"does": "advantage", "amount": 2, "when": "used", "checks": "melee"},
            {"does": "success", "when": "used", "against": 1, "checks": "attack"},
            {"does": "barred", "when": "used", "checks": "ranged"},
            {"does": "strain", "amount": 6, "when": "ends"},
        ],
    ),
    "scathing-tirade": (
        {
            "activation": "action",
            "check_skills": "coercion",
            "difficulty": 2,
            "aim": "enemy",
            "targets": "success",
        },
        [_ON_THEM, _ON_THEM | {"price": "a"}],
    ),
    "natural": (
        {"activation": "incidental", "limit": "session", "choice": "skill", "choice_count": 2},
        [{"does": "reroll", "when": "rolled", "checks": "chosen"}],
    ),
    "daring-aviator": (
        {"ranked": 1, "activation": "incidental", "up_to": 1},
        [
            {"does": each, "when": "roll", "per": "paid", "on": "skill:piloting"}
            for each in ("success", "threat")
        ],
    ),
}


@pytest.mark.parametrize("shipped", FROM_NOTHING)
def test_a_shipped_talent_rebuilt_from_nothing_gives_the_same_results(stage, shipped, monkeypatch):
    gm, (values, effects) = stage.gm, FROM_NOTHING[shipped]
    stage.offer("skill", "piloting")
    name = catalogue_of(gm.campaign).name_of("talent", shipped)
    key = add(gm, "talent", *effects, name=f"Our {name}", **values)
    tap(gm, "entry-edit", "talent", shipped, name="Blank", tier=1, whole=1, **_NOTHING)
    tap(gm, "entry-edit", "talent", key, **form_in(gm.get("genesys-entry", "talent", key)) | {"name": name})
    for method in ("learn", "use", "react"):
        monkeypatch.setattr(stage, method, _renaming(getattr(stage, method), shipped, key))
    talent_cases[shipped](stage)
    assert [each.talent.id for each in hero(stage.tamsin).talents] == [key]


_NOTHING = {
    "activation": "passive",
    "targets": "once",
    "turns": 1,
    "turns_per": "once",
    "choice_count": 1,
    "choice_later": 1,
}


def _renaming(method, old, new):
    return lambda *args, **more: method(
        *(each.replace(old, new) if isinstance(each, str) else each for each in args), **more
    )


@pytest.mark.parametrize("kind", KINDS)
def test_a_copy_of_a_shipped_entry_has_all_that_it_does(stage, kind):
    gm, original = stage.gm, catalogue_of(stage.gm.campaign).of_kind(kind)[-1]
    key = add(gm, kind, copy_of=original.id)
    own = {"id", "name", "summary", "settings", "magic", "page"}
    assert catalogue_of(gm.campaign).get(KINDS[kind], key).model_dump(exclude=own) == original.model_dump(
        exclude=own
    )


def test_no_shipped_entry_is_one_that_the_editor_would_refuse(gm):
    catalogue = catalogue_of(gm.campaign)
    abilities = [each for kind in KINDS for each in SHIPPED.of_kind(kind) if isinstance(each, Ability)]
    assert len(abilities) > 200
    assert [(each.id, fault) for each in abilities for fault in faults(each, catalogue)] == []


@pytest.mark.parametrize(
    ("values", "effect", "reason"),
    [
        ({"limit": "session"}, {"does": "boost"}, "passive ability is never paid for"),
        ({"activation": "incidental"}, {"does": "boost"}, "using it would do nothing"),
        ({"activation": "maneuver"}, {"does": "soak", "when": "used"}, "it would end as it began"),
        ({}, {"does": "soak", "on": "skill:cool"}, "cannot be narrowed"),
        ({}, {"does": "boost", "amount": 0}, "an amount of 0"),
        ({}, {"does": "quality"}, "say which quality"),
        ({}, {"does": "boost", "checks": "social", "on": "skill:athletics"}, "none of its skills"),
        ({"activation": "action"}, _ON_THEM, "say whom the ability is used on"),
        (
            {"activation": "action"},
            {"does": "heal_strain", "when": "used", "per": "success"},
            "its own check",
        ),
    ],
)
def test_what_would_do_nothing_is_refused_and_the_sentence_says_so_first(gm, values, effect, reason):
    typed = form(gm, "talent", effect, **values)
    reason = reason.replace("its own", "the ability's own")
    assert reason in gm.sees("genesys-entry-sentence", "talent", **typed)
    assert reason in refused(gm, "entry-add", "talent", **typed)


def test_one_payment_buys_every_effect_and_the_sentence_names_skills_and_ranks(stage):
    effects = ({"does": "boost", "when": "roll", "on": "skill:cool"}, {"does": "heal_wounds", "when": "used"})
    stage.learn(add(stage.gm, "talent", *effects, ranked=1, activation="incidental", strain=2), 2)
    stage.set(wounds=3)
    assert "+1 Boost for each rank on checks with Cool" in stage.sam.sees("sheet", stage.tamsin.pk)
    assert stage.roll(stage.on(stage.start("cool"), "Ours")).pool == "ggbbpp"
    assert vitals(stage.tamsin) == (1, 2)


def test_a_character_has_a_heroic_ability_of_their_own(stage):
    sam, tamsin = stage.sam, stage.tamsin
    typed = form_in(sam.get("genesys-own-ability", tamsin.pk)) | rows(
        {"does": "soak", "amount": 4, "when": "used"}
    )
    typed |= {
        "name": "Hard to Kill",
        "activation": "incidental",
        "story_points": 2,
        "lasts": "turns",
        "turns": 2,
    }
    tap(sam, "own-ability-add", tamsin.pk, **typed)
    assert "Hard to Kill" not in stage.priya.sees("genesys-abilities", stage.idris.pk)
    stage.begin()
    tap(sam, "claim", tamsin.pk)
    stage.use(f"ability-{CatalogueEntry.objects.get().key}")
    soaks = []
    for _ in range(3):
        stage.next_round()
        soaks.append(hero(tamsin).soak.value)
    assert (soaks, points()) == ([7, 7, 3], (1, 5))


def test_an_item_gives_a_boost_while_it_is_carried(stage):
    sam, tamsin = stage.sam, stage.tamsin
    typed = form_in(sam.get("genesys-item-custom", tamsin.pk, "gear")) | rows(
        {"does": "boost", "on": "skill:stealth"}
    )
    tap(sam, "item-custom-add", tamsin.pk, "gear", **typed | {"name": "Soft boots"})
    assert stage.letters("stealth") == "ggbpp"
    tap(sam, "item-carry", tamsin.pk, tamsin.items.get().id, value="stowed")
    assert stage.letters("stealth") == "ggpp"


def test_a_settings_own_magic_is_cast(stage):
    gm = stage.gm
    verse = add(gm, "skill", name="Verse", characteristic="presence", group="magic", casts_as="arcana")
    lull = {"does": "status", "status": "disoriented", "when": "used", "who": "target"}
    action = add(gm, "action", lull, name="Lull", check_skills=verse, difficulty=2, aim="enemy")
    effect = add(gm, "effect", _ON_THEM | {"per": "casting"}, name="Dirge", actions=action)
    stage.train(**{verse: 1})
    stage.cast(action, effect, skill=verse, difficulty=3)
    stage.cast("attack", skill=verse)
    assert (vitals(stage.vex), list(hero(stage.vex).statuses)) == ((1, 2), ["disoriented"])


def test_a_changed_entry_goes_back_to_the_shipped_one(stage):
    gm = stage.gm
    stage.learn("grit")
    tap(
        gm,
        "entry-edit",
        "talent",
        "grit",
        **form_in(gm.get("genesys-entry", "talent", "grit")) | {"amount_0": 3},
    )
    assert hero(stage.tamsin).strain_threshold.value == 12
    tap(gm, "entry-restore", "talent", "grit")
    assert hero(stage.tamsin).strain_threshold.value == 10


def test_a_text_has_markdown_and_symbols_and_nothing_else():
    html = written(
        '**Add** [Boost] and [success], not [luck] <b>\n\n[a](https://example.org/[boost] "[boost]")'
    )
    assert html.count('class="nd b"') == html.count("#sym-s") == html.count("<strong>") == 1
    assert ("[luck] &lt;b&gt;" in html, "/%5Bboost%5D" in html) == (True, True)


def test_no_code_names_a_shipped_ability():
    """Some ids are also words of the vocabulary, or of the rules at large. Two were words in release 0.1."""
    kinds = ("talent", "ability", "attachment", "action", "effect")
    ids = {each.id for kind in kinds for each in SHIPPED.of_kind(kind)}
    ids |= {each.id for each in SHIPPED.items if each.effects}
    words = {*Does, *Checks, *QUALITIES, *FORMER_WORDS, "despair", "doom", "heal", "natural", "resurrection"}
    words |= set(HAZARDS)
    files = (
        file
        for layer in ("rules", "campaign", "sheets", "templates")
        for file in (ROOT / layer / "genesys").rglob("*")
    )
    code = "".join(each.read_text() for each in files if each.suffix in (".py", ".html"))
    code = re.sub(r"see=\(.*\)", "", code)  # the reference's links from one article to another
    assert {key for key in ids - words if re.search(f"[\"'](talent-|ability-)?{key}[\"']", code)} == set()
