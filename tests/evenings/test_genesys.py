import pytest

from campaign.genesys.catalogue import catalogue_of
from campaign.genesys.models import Party
from rules.genesys.growth import pyramid_fault
from rules.genesys.injuries import INJURIES
from rules.genesys.turns import Maneuver
from sheets.genesys.checks.spending import affordable
from sheets.genesys.encounters.fight import fight_of
from sheets.genesys.growth.ledger import growth_of
from sheets.genesys.models import Attack, Check, CriticalInjury, Draft, Encounter, Item, Sheet
from tests.evenings.evening import SEEDS, Evening
from tests.sheets.genesys.encounters.table import add, offers, prepare
from tests.sheets.genesys.play.conftest import idris, tamsin  # noqa: F401
from tests.sheets.genesys.play.taps import give, hero, passes

QUALITIES = (
    "Auto-Fire, Blast 4, Burn 2, Concussive 1, Ensnare 1, Sunder, Stun 2, Accurate 4, Vicious 1, Guided 1"
)
STEPS_TO_BUY = ("skill:cool", "talent:grit", "talent:swift", "talent:toughened", "talent:berserk")
SURVIVABLE = [key for key, each in INJURIES.items() if not each.kills]


@pytest.fixture
def game_id():
    return "genesys"


def party():
    return Sheet.objects.filter(character__npc=False)


class GenesysEvening(Evening):
    unrelated_text = ("genesys-text", "desire")

    def amounts(self):
        points = Party.objects.get()
        return {
            "xp": sum(each.xp for each in party()),
            "money": sum(each.money for each in party()),
            "story points": points.player_points + points.gm_points,
        }

    def check_move(self, route, added):
        assert added["story points"] == 0

    def check(self):
        now, fight = Party.objects.get(), fight_of(self.gm.campaign)
        for sheet in party().filter(character__status="active"):
            growth, lines = growth_of(sheet, catalogue_of(self.gm.campaign)), list(sheet.ledger.all())
            assert sheet.xp == sum(each.amount for each in lines)
            assert not pyramid_fault(growth.tier_counts)
            paid = -sum(each.amount for each in lines if each.bought.startswith("talent:"))
            assert paid == sum(5 * tier * held for tier, held in growth.tier_counts.items())
            assert not hero(sheet).hands_short
            assert not (fight and (sheet.may_recover or sheet.may_rest))
        assert all(min(check.balance.values()) >= 0 for check in Check.objects.order_by("-id")[:8])
        for attack in Attack.objects.filter(state="open"):
            assert (attack.encounter, attack.roll.entry.undone) == (now.encounter, False)
        assert not Encounter.objects.filter(state="prepared", slots__isnull=False).exists()
        if fight:
            assert bool(fight.slot) == fight.running
            assert fight.actor or not (fight.encounter.acted or fight.encounter.maneuvers)
            assert not fight.actor or fight.actor.id in [each.rolled_by_id for each in fight.slots]

    def moves(self):
        fight, check = fight_of(self.gm.campaign), Check.objects.order_by("id").last()
        anyone = self.rng.choice([each.sheet for each in (fight.fighters if fight else ())] or list(party()))
        if (draft := Draft.objects.last()) and self.rng.random() < 0.9:
            return self.in_the_builder(draft, anyone)
        if check and self.rng.random() < 0.7 and (moves := self.on_a_card(check, anyone)):
            return moves
        if fight and self.rng.random() < 0.7:
            return self.in_a_fight(fight, anyone)
        return self.rng.choice([self.healing, self.healing, self.growing])(*self.rng.sample(list(party()), 2))

    def in_the_builder(self, draft, anyone):
        field = self.rng.choice(["own_point", "rival_point", "power", "boost", "secret", "auto_fire"])
        return [
            *[("genesys-roll", (draft.id,), {})] * 5,
            ("genesys-target", (draft.id,), {"value": anyone}),
            ("genesys-choose", (draft.id, field), {"value": 1}),
            ("genesys-cancel", (draft.id,), {}),
        ]

    def on_a_card(self, check, anyone):
        pick, card, moves = self.rng.choice, (check.entry_id,), []
        attack = Attack.objects.filter(roll=check, state="open").first()
        if options := affordable(self.gm.seat, check, catalogue_of(self.gm.campaign), fighting=True):
            form = {"who": anyone, "item": self.any(Item.objects), "injury": self.any(CriticalInjury.objects)}
            moves += [("genesys-spend", (*card, pick(options).id), form)] * (self.rng.random() < 0.4)
        if attack and (buyable := offers(attack)):
            moves += [("genesys-buy-effect", card, {"key": pick(buyable).purchase.key})]
        if attack and (check.net.passed or check.plan.purchases):
            moves += [("genesys-apply", card, {})] * 4 + [("genesys-attack-drop", card, {})]
        return moves

    def in_a_fight(self, fight, anyone):
        pick = self.rng.choice
        if fight.unrolled:
            return [("genesys-initiative", (), {"skill": "cool", "everyone": pick([0, 1])})]
        sheet = pick([each.sheet for each in fight.standing if not fight.claim_objection(each)] or [anyone])
        item = self.any(sheet.items.filter(kind="weapon"))
        onward = ("genesys-next", (), {"turn": fight.encounter.turn_name})
        return [
            *[onward if fight.encounter.acted else ("genesys-attack", (sheet.pk,), {"item": item})] * 6,
            onward,
            *[
                (
                    "genesys-maneuver",
                    (sheet.pk,),
                    {"maneuver": pick(list(Maneuver)), "ally": anyone, "item": item},
                )
            ]
            * 2,
            ("genesys-engage", (sheet.pk,), {"value": anyone}),
            (
                "genesys-present",
                (fight.encounter.id, pick(list(fight.everyone.values())).sheet_id),
                {"value": pick([0, 1])},
            ),
        ]

    def healing(self, sheet, ally):
        pick, who = self.rng.choice, (sheet.pk,)
        injury, check = (
            self.any(sheet.injuries.all()),
            Check.objects.filter(id=self.any(Check.objects)).first(),
        )
        purpose = pick(["wounds", "injury", "recovery", "rest"])
        return [
            *[("genesys-start", (), {"character": sheet, "purpose": purpose, "injury": injury})] * 2,
            ("genesys-start", (), {"character": sheet, "skill": "athletics"}),
            *[
                (
                    "genesys-amend",
                    (check.entry_id if check else 999,),
                    {die: pick([0, 1, 2]) for die in "ygbrpk"},
                )
            ]
            * 2,
            ("genesys-injury-pick", who, {"key": pick(SURVIVABLE)}),
            pick([("genesys-injury-decide", (*who, injury), {}), ("genesys-injury-waive", who, {})]),
            ("genesys-injury-state", (*who, injury), {"value": pick(CriticalInjury.State.values)}),
            ("genesys-damage-take", who, {"amount": pick([2, 5, 9]), "track": pick(["wounds", "strain"])}),
            ("genesys-autohealer", who, {"patient": ally}),
            ("genesys-pass-up", who, {"value": pick(["may_recover", "may_rest"])}),
            ("genesys-time", (), {"value": pick(["encounter", "night", "week"])}),
            *[("genesys-open", (self.any(Encounter.objects.filter(state="prepared")),), {})] * 3,
        ]

    def growing(self, sheet, ally):
        pick, who = self.rng.choice, (sheet.pk,)
        item = self.any(sheet.items.filter(kind="weapon"))
        return [
            *[("genesys-buy", who, {"value": pick(STEPS_TO_BUY)})] * 4,
            *[("genesys-refund", who, {"value": pick(STEPS_TO_BUY)})] * 2,
            ("genesys-award", (), {"amount": 10, "character": sheet}),
            ("genesys-item-add", who, {"key": pick(["knife", "shield"]), "quantity": 2, "pay": 1}),
            *[("genesys-item-carry", (*who, item), {"value": pick(["worn", "worn", "stowed"])})] * 2,
        ]


@pytest.mark.usefixtures("tamsin", "idris")
@pytest.mark.parametrize("seed", SEEDS)
def test_any_undo_or_amendment_leaves_a_table_that_play_could_have_reached(gm, sam, priya, monkeypatch, seed):
    evening = GenesysEvening(seed, gm, [sam, priya], monkeypatch)
    gun = {"attack": "Gun", "skill": "ranged-light", "range": "long", "damage": 3, "crit": 2, "agility": 4}
    for name in ("Ambush", "Chase", "Last stand"):
        encounter = prepare(gm, name)
        add(gm, encounter, "Gang", kind="minion", size=6, wounds=8, **gun)
        add(gm, encounter, "Boss", kind="nemesis", wounds=40, **gun)
    for sheet in party():
        give(gm, sheet, "sword")
        give(gm, sheet, "bow", carry="worn")
        give(gm, sheet, "painkiller", 3)
    Item.objects.filter(kind="weapon").update(qualities=QUALITIES)
    passes(gm, "session")
    evening.play()
    assert all(evening.done[each] for each in ("genesys-roll", "undo", "undo refused")), evening.done
