import pytest

from campaign.genesys.catalogue import catalogue_of
from campaign.genesys.models import Party
from rules.genesys.catalogue import SHIPPED
from rules.genesys.growth import pyramid_fault
from rules.genesys.injuries import INJURIES
from rules.genesys.turns import Maneuver
from sheets.genesys.attacks.planning import RolledAttack
from sheets.genesys.checks.build import Build
from sheets.genesys.checks.objections import overrulable
from sheets.genesys.checks.reactions import reactions_to
from sheets.genesys.checks.spending import affordable
from sheets.genesys.encounters.fight import fight_of
from sheets.genesys.growth.ledger import growth_of
from sheets.genesys.models import (
    Attack,
    Check,
    CriticalInjury,
    Draft,
    Encounter,
    Item,
    Ongoing,
    Sheet,
    SkillRank,
    TalentRank,
)
from sheets.genesys.scene import scene_of
from tests.evenings.evening import SEEDS, Evening
from tests.sheets.genesys.encounters.table import add, offers, prepare
from tests.sheets.genesys.play.conftest import idris, tamsin  # noqa: F401
from tests.sheets.genesys.play.taps import give, hero, passes

QUALITIES = (
    "Auto-Fire, Blast 4, Burn 2, Concussive 1, Ensnare 1, Sunder, Stun 2, Accurate 4, Vicious 1, Guided 1"
)
STEPS_TO_BUY = ("skill:cool", "talent:grit", "talent:swift", "talent:toughened", "talent:berserk")
CONJURED = ("weapon:sword", "adversary:hunting-pack")
SURVIVABLE = [key for key, each in INJURIES.items() if not each.kills]


@pytest.fixture
def game_id():
    return "genesys"


def party():
    return Sheet.objects.filter(character__npc=False, character__shared=False, character__keeper=None)


def grant_talents_and_magic(rng):
    """Each has 30 talents, with those that they need, and a pool that passes most spells."""
    Party.objects.update(magic=True)
    party().update(intellect=6, willpower=6, presence=4, strain_base=60)
    choices = {
        "characteristic": ["brawn", "presence"],
        "skill": ["arcana", "ranged"],
        "mundane": ["athletics"],
    }
    for sheet in party():
        keys = {key for each in rng.sample(SHIPPED.talent, 30) for key in (each.id, each.requires)}
        for talent in (each for each in SHIPPED.talent if each.id in keys):
            choice = "+".join(choices.get(talent.choice, [])[: talent.choice_count])
            TalentRank.objects.create(sheet=sheet, key=talent.id, choice=choice)
        for skill in (rng.choice(["arcana", "divine"]), "leadership", "coercion"):
            SkillRank.objects.update_or_create(sheet=sheet, key=skill, defaults={"ranks": 3})


class GenesysEvening(Evening):
    unrelated_text = ("genesys-text", "desire")
    magical = False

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
            if not self.magical:  # or else their talents were granted
                assert not pyramid_fault(growth.tier_counts)
                paid = -sum(each.amount for each in lines if each.bought.startswith("talent:"))
                assert paid == sum(5 * tier * held for tier, held in growth.tier_counts.items())
            assert not hero(sheet).hands_short
            assert not (fight and (sheet.may_recover or sheet.may_rest))
        assert all(min(check.balance.values()) >= 0 for check in Check.objects.order_by("-id")[:8])
        for attack in Attack.objects.filter(state="open"):
            assert (attack.encounter, attack.roll.entry.undone) == (now.encounter, False)
        assert not Encounter.objects.filter(state="prepared", slots__isnull=False).exists()
        unlanded = Check.objects.filter(landing__in=("open", "delayed"))
        assert not unlanded.exclude(encounter=now.encounter).exists()
        for summoned in Sheet.objects.filter(friendly=True) if fight else ():
            assert bool(fight.fighter(summoned.pk)) <= summoned.ongoing.filter(key="conjure").exists()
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
        if self.magical and self.rng.random() < 0.4:
            able = [
                each
                for each in party()
                if not (fight and fight.fighter(each.pk) and fight.claim_objection(fight.fighter(each.pk)))
            ]
            return self.using_abilities(self.rng.choice(able or list(party())), anyone)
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
            *self.choosing_abilities(draft, anyone),
        ]

    def choosing_abilities(self, draft, anyone):
        pick, its = self.rng.choice, (draft.id,)
        switches = [each.id for each in Build.now(draft).check.modifiers if each.paid_for and each.id]
        moves = [("genesys-switch", (*its, pick(switches)), {"value": 1})] * 2 if switches else []
        if self.magical and overrulable(Build.now(draft)) and not draft.choices.get("overrule"):
            moves += [("genesys-choose", (*its, "overrule"), {"value": 1})] * 6
        if action := draft.choices.get("spell"):
            actions = [each.id for each in SHIPPED.action if draft.choices["skill"] in each.check_skills]
            effects = [each.id for each in SHIPPED.effect if action in each.actions] or ["range"]
            moves += [("genesys-spell-action", its, {"value": pick(actions)})] * 20 * (action == "attack")
            moves += [("genesys-spell-effect", (*its, pick(effects)), {"value": 1})] * 2
            moves += [("genesys-aim", (*its, anyone.pk), {"value": 1})]
            moves += [("genesys-wanted", its, {"value": pick(CONJURED)})] * 9 * (action == "conjure")
        return moves

    def using_abilities(self, sheet, anyone):
        pick, who = self.rng.choice, (sheet.pk,)
        held = [each.id for each in hero(sheet).held if each.ability.has_button] or ["power"]
        return [
            *[("genesys-cast", who, {})] * 3,
            *[("genesys-ability-use", (*who, pick(held)), pick([{}, {}, {"targets": anyone}]))] * 3,
            ("genesys-ongoing-end", (self.any(Ongoing.objects),), {}),
            (
                "genesys-item-fit",
                (*who, self.any(sheet.items)),
                {"key": pick(SHIPPED.attachment).id, "how": "pay"},
            ),
        ]

    def on_a_card(self, check, anyone):
        pick, card, moves = self.rng.choice, (check.entry_id,), []
        attack = Attack.objects.filter(roll=check, state="open").first()
        if options := affordable(self.gm.seat, check, scene_of(self.gm.campaign)):
            form = {"who": anyone, "item": self.any(Item.objects), "injury": self.any(CriticalInjury.objects)}
            moves += [("genesys-spend", (*card, pick(options).id), form)] * (self.rng.random() < 0.4)
        if attack and (buyable := offers(attack)):
            moves += [("genesys-buy-effect", card, {"key": pick(buyable).purchase.key})]
        if attack and (check.net.passed or check.plan.purchases):
            moves += [("genesys-apply", card, {})] * 4 + [("genesys-attack-drop", card, {})]
        for each in reactions_to(check, scene_of(self.gm.campaign))[:1]:
            moves += [("genesys-answer", (*card, each.id), {})]
        for sheet, usable in RolledAttack(attack, scene_of(self.gm.campaign)).reactions if attack else ():
            moves += [("genesys-react", (*card, sheet.pk), {"how": usable.use.ability, "value": 1})]
        if attack is None and check.landing == "open" and check.net.passed:
            moves += [("genesys-land", card, {"ticked": 1, "targets": check.targets[:1]})] * 2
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
def test_any_undo_or_amendment_leaves_a_table_that_play_could_have_reached(
    gm, sam, priya, monkeypatch, discord, seed
):
    """Every second evening is with many talents, and magic."""
    evening = GenesysEvening(seed, gm, [sam, priya], monkeypatch, discord)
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
    if seed % 2:
        evening.magical = True
        grant_talents_and_magic(evening.rng)
    passes(gm, "session")
    evening.play()
    assert all(evening.done[each] for each in ("genesys-roll", "undo", "undo refused")), evening.done
    if evening.magical:
        assert all(evening.done[each] for each in ("genesys-cast", "genesys-ability-use")), evening.done
        assert any(" is on " in each for each in evening.story), "nothing was left on a sheet"
