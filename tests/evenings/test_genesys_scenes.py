"""Random evenings with vehicles, companions, talk, calls, hazards and giving."""

import pytest

from campaign.clocks.models import Clock
from campaign.genesys.models import Party
from rules.genesys.hazards import FALLS, HAZARDS
from rules.genesys.social import MOTIVE_DICE
from rules.genesys.vehicles import CRITICAL_HITS
from sheets.characters.models import Call, Called
from sheets.genesys.encounters.fight import fight_of
from sheets.genesys.models import Check, CriticalHit, Draft, Encounter, Fighter, Sheet, Vehicle
from sheets.genesys.sheet.lookup import aboard
from sheets.genesys.vehicles.panels import vehicle_view
from tests.evenings.evening import SEEDS
from tests.evenings.test_genesys import GenesysEvening, party
from tests.sheets.genesys.play.conftest import game_id, idris, tamsin  # noqa: F401
from tests.sheets.genesys.play.taps import give, hero, passes, tap

SECRET = "zqsecret"


class ScenesEvening(GenesysEvening):
    steps = 120

    def amounts(self):
        return super().amounts() | {
            "money": sum(Sheet.objects.filter(character__deleted=False).values_list("money", flat=True))
        }

    def check_move(self, route, added):
        super().check_move(route, added)
        if route in ("genesys-money-give", "genesys-loot", "genesys-item-give"):
            assert added["money"] == 0

    def check(self):
        super().check()
        for row in Vehicle.objects.all():
            places = aboard(row.sheet)
            assert hero(row.sheet).speed <= hero(row.sheet).top_speed
            assert sum(each.station != "passenger" for each in places) <= row.crew * row.sheet.size
            assert all(each.sheet.character.npc == row.sheet.character.npc for each in places)
        for called in Called.objects.all():
            assert (
                bool(called.result)
                == self.gm.campaign.entries.filter(undone=False, id__in=called_rolls(called)).exists()
            )
        assert not Fighter.objects.filter(
            encounter__state="open", encounter__social=False, pressure__gt=0
        ).exists()

    def moves(self):
        fight, pick = fight_of(self.gm.campaign), self.rng.choice
        if Draft.objects.exists() or self.rng.random() < 0.2:
            return super().moves()
        if fight is None and self.rng.random() < 0.5:
            return [("genesys-open", (self.any(Encounter.objects.filter(state="prepared")),), {})]
        here = [each.sheet for each in (fight.fighters if fight else ())] + list(party())
        talk = [self.talking] * 3 * bool(fight and fight.encounter.social)
        return pick([self.driving] * 4 + [self.calling] * 2 + [self.giving, *talk])(
            pick(here), pick(list(party()))
        )

    def in_the_builder(self, draft, anyone):
        pick, its = self.rng.choice, (draft.id,)
        return [
            *super().in_the_builder(draft, anyone),
            *[("genesys-choose", (*its, "overrule"), {"value": 1})] * 2,
            ("genesys-choose", (*its, pick(["clock", "failure_clock"])), {"value": self.any(Clock.objects)}),
            ("genesys-motive", (*its, pick(list(MOTIVE_DICE))), {"value": pick([1, -1])}),
        ]

    def in_a_fight(self, fight, anyone):
        if fight.encounter.social:
            return self.talking(anyone, self.rng.choice(list(party())))
        return super().in_a_fight(fight, anyone)

    def driving(self, anyone, own):
        pick, it = self.rng.choice, (self.any(Vehicle.objects.filter(sheet__character__shared=True)),)
        hit, other = self.any(CriticalHit.objects.filter(repaired=False)), self.any(Vehicle.objects)
        fight, view = fight_of(self.gm.campaign), vehicle_view(Sheet.objects.get(pk=it[0]))
        if fight and fight.running and (fight.slot.for_gm or fight.encounter.acted):
            return self.in_a_fight(fight, anyone)
        maneuver, action = (
            pick([each.id for each in moves if not each.hindrance])
            for moves in (view.maneuvers, view.actions)
        )
        return [
            *[("genesys-speed", it, {"value": pick(range(6))})] * 2,
            *[("genesys-pilot", it, {"value": maneuver})] * 2,
            *[("genesys-crew-action", it, {"value": action})] * 5,
            ("genesys-crew-action", it, {"value": "mend-critical-hit", "hit": hit}),
            ("genesys-attack", it, {"item": self.any(Sheet.objects.get(pk=it[0]).items)}),
            ("genesys-station", (*it, own.pk), {"value": pick(["pilot", "crew", "passenger", ""])}),
            ("genesys-critical-hit", (other,), {"key": pick(list(CRITICAL_HITS))}),
            ("genesys-hit-decide", (hit,), {"value": pick(["2", "spared"])}),
            ("genesys-collide", it, {"how": "glancing", "other": other}),
            ("genesys-port-repair", it, {"points": 1, "payer": own}),
            ("genesys-vehicle-number", (*it, "terrain"), {"value": 2}),
        ]

    def calling(self, anyone, own):
        pick, who = self.rng.choice, {"character": [own.pk, anyone.pk]}
        if waiting := list(Called.objects.filter(call__open=True, result="").order_by("id")):
            return [("call-answer", (pick(waiting).id,), {})] * 5 + [
                ("call-close", (self.any(Call.objects),), {})
            ]
        return [
            ("genesys-call", (), {"what": "check", "skill": "cool", "clock": self.any(Clock.objects), **who}),
            *[("genesys-call", (), {"what": "fear", "source": pick(["Bats", "Fog", "Rats"]), **who})] * 2,
            ("genesys-call", (), {"what": "fall", "height": pick([*FALLS, "short", "short"]), **who}),
            ("genesys-call", (), {"what": pick(list(HAZARDS)), **who}),
        ]

    def talking(self, anyone, own):
        encounter = fight_of(self.gm.campaign).encounter
        return [
            *[("genesys-start", (), {"character": self.rng.choice([own, anyone]), "skill": "charm"})] * 12,
            *[("genesys-next", (), {"turn": encounter.turn_name})] * 4,
            ("genesys-blows", (encounter.id,), {}),
        ]

    def giving(self, anyone, own):
        pick, item = self.rng.choice, self.any(anyone.items)
        to = pick([own, "stash"])
        return [
            *[("genesys-item-give", (anyone.pk, item), {"to": to})] * 2,
            ("genesys-item-sell", (anyone.pk, item), {"price": 5}),
            ("genesys-money-give", (anyone.pk,), {"to": to, "amount": 40}),
            ("genesys-give", (), {"to": to, "money": 30, "key": "painkiller"}),
            ("genesys-loot", (anyone.pk,), {"money": "evenly", f"item_{item}": to}),
        ]


def called_rolls(called):
    return Check.objects.filter(called=called).values("entry")


@pytest.mark.usefixtures("tamsin", "idris")
@pytest.mark.parametrize("seed", SEEDS)
def test_any_undo_in_a_chase_or_a_negotiation_leaves_a_table_that_play_could_have_reached(
    gm, sam, priya, monkeypatch, discord, seed
):
    """Every second evening starts with talk."""
    evening = ScenesEvening(seed, gm, [sam, priya], monkeypatch, discord)
    Party.objects.update(setting="space-opera")
    party().update(wound_base=60, strain_base=60, money=500, agility=4, intellect=4, presence=4, fear="Debt")
    gm.does("clock-add", name="The chase", segments=12, kind="danger")
    for social in (seed % 2, 1 - seed % 2):
        tap(gm, "prepare", social=social)
        for key in ("hulking-brute", "interceptor", "outriders"):
            tap(gm, "adversary-add", Encounter.objects.latest("id").id, key=key)
    Sheet.objects.filter(origin="hulking-brute").update(goal=SECRET)
    for key in ("interceptor", "drone"):
        tap(gm, "acquire", key=key, keeper=party().first())
    ship = Sheet.objects.get(character__shared=True)
    for sheet, station in zip(party(), ("pilot", "crew"), strict=True):
        give(gm, sheet, "painkiller", 3)
        tap(gm, "station", ship.pk, sheet.pk, value=station)
    tap(gm, "give", to="stash", money=10)
    passes(gm, "session")
    tap(gm, "open", Encounter.objects.earliest("id").id)
    evening.play()
    tried = ("genesys-crew-action", "genesys-call", "call-answer", "undo", "undo refused")
    assert [each for each in tried if not evening.done[each]] == [], evening.done
    assert (SECRET in sam.get("history").text) <= any(
        f"comes out: {SECRET}" in each for each in evening.story
    )
