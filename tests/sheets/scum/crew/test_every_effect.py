"""Every effect that the game's data declares changes something in play."""

import copy

import pytest
from django.db import transaction

from campaign.accounts.actions import create_campaign, join
from campaign.people.models import GAMES, User
from campaign.scum.models import Feature, StarSystem
from rules.scum.catalogue import SHIPPED
from rules.scum.perks import Does, Perk
from sheets.scum.models import Ability, Sheet
from tests.cast import Person
from tests.conftest import _TIES
from tests.sheets.scum.crew.aboard import fit, launch, put, system, tap
from tests.sheets.scum.crew.probes import PROBES, SOURCE, Scene
from tests.sheets.scum.play import add_clock, fresh

pytestmark = pytest.mark.django_db

DECLARED = [
    pytest.param(perk, occasion, aboard, id=f"{entry.id}-{perk.does}-{occasion or 'always'}")
    for aboard, entries in ((False, SHIPPED.abilities.values()), (True, SHIPPED.features.values()))
    for entry in entries
    for perk in entry.perks
    for occasion in perk.on or [""]
]


def _plain_sheet(player, name):
    dots = ("scramble", "study", "skulk", "sway")
    character = player.makes(name=name, playbook="pilot", ability="keen-eye", dots=dots, **_TIES)
    sheet = Sheet.objects.get(character=character)
    sheet.abilities.all().delete()
    put(sheet, **dict.fromkeys(sheet.ratings, 1) | {"doctor": 2}, stress=3, cred=2)
    return fresh(sheet)


@pytest.fixture(scope="module")
def stage(django_db_setup, django_db_blocker):
    """A table where nobody has an ability. It is made once, since every probe is taken back."""
    with django_db_blocker.unblock(), transaction.atomic():
        user = User.objects.create(username="Morgan")
        gm = Person(create_campaign("A table", GAMES["scum"], user.username, user))
        sam = Person(join(gm.campaign, "Sam"))
        hero, ally = _plain_sheet(sam, "Juno"), _plain_sheet(sam, "Oke")
        launch(gm)
        Feature.objects.all().delete()
        fit(gm, "galley")
        put(system("hull"), damage=1)
        StarSystem.objects.create(campaign=gm.campaign, name="Far Reach", heat=3)
        add_clock(gm)
        tap(gm, "scum-new-job")
        yield Scene(gm, hero, ally)
        transaction.set_rollback(True)


@pytest.fixture
def changes_play(stage, monkeypatch):
    def play(perk, occasion, aboard, *, held):
        scene, lent = copy.copy(stage), perk.reach != "self" and not aboard
        scene.reach, scene.only, scene.extras = perk.reach, perk.only, min(perk.extras, 1)
        scene.key = f"0:{scene.ally.name}'s {SOURCE}" if lent else f"0:{SOURCE}"
        monkeypatch.setattr("rules.dice.SystemDice.roll", lambda self, sides: scene.face)
        perks = [perk.model_dump(mode="json") | {"on": [occasion] * bool(occasion)}] * held
        with transaction.atomic():
            if aboard:
                Feature.objects.create(
                    crew_id=scene.job.crew_id, name=SOURCE, kind="gear", custom_perks=perks
                )
            else:
                Ability.objects.create(
                    sheet=scene.ally if lent else scene.hero, name=SOURCE, custom_perks=perks
                )
            scene.meet_conditions()
            result = PROBES[perk.does](scene, occasion)
            transaction.set_rollback(True)
        return result

    return lambda *case: play(*case, held=True) != play(*case, held=False)


def test_every_kind_of_effect_has_a_probe_that_some_shipped_perk_tries():
    assert set(PROBES) == set(Does) == {each.values[0].does for each in DECLARED}


@pytest.mark.parametrize(("perk", "occasion", "aboard"), DECLARED)
def test_a_rule_reads_it(changes_play, perk, occasion, aboard):
    assert changes_play(perk, occasion, aboard)


@pytest.mark.parametrize(
    ("does", "occasion", "more"),
    [
        ("effect", "resistance", {}),
        ("potency", "engagement", {}),
        ("push-cost", "fortune", {}),
        ("dice", "train", {}),
        ("dice", "playbook", {}),
        ("quality", "project", {}),
        ("relief", "acquire", {}),
        ("stress-boxes", "helm", {}),
        ("load", "", {"when": "nothing asks"}),
        ("dice", "engagement", {"only": ["gambit"]}),
    ],
)
def test_a_perk_on_an_occasion_that_never_reads_it_would_be_caught(changes_play, does, occasion, more):
    assert not changes_play(Perk(does=does, **more), occasion, False)
