"""A fight set up directly, and the taps of an attack.

Tamsin has Brawn 3, Agility 2, soak 3 and no ranks with weapons: she shoots with gg and strikes with ggg.
"""

from campaign.genesys.catalogue import catalogue_of
from campaign.journal.change import changing
from campaign.people.models import Campaign
from rules.genesys.adversary import Adversary
from rules.genesys.check import DICE_FIELDS, CheckChoices
from rules.genesys.entries import Gear
from rules.genesys.hits import Purchase
from sheets.genesys.encounters import roster
from sheets.genesys.models import Attack, Draft, Encounter, Fighter, Item, Slot
from sheets.genesys.sheet.loadout import stats_of
from tests.sheets.genesys.play import taps
from tests.sheets.genesys.play.taps import tap
from tests.sheets.scum.play import fresh

_SHOWN_BY = {"T": "y", "D": "r", "h": "p", "f": "p", "s": "g", "a": "g"}


def holds(sheet, carry="worn", quantity=1, **stats):
    gear = Gear(id="custom", **stats)
    return Item.objects.create(sheet=sheet, carry=carry, quantity=quantity, **stats_of(gear))


def statuses(sheet):
    return {each.kind: each.turns for each in sheet.statuses.all()}


def injuries(sheet):
    return [each.name for each in sheet.injuries.all()]


def wounds(*sheets):
    return [fresh(each).wounds for each in sheets]


def state(check):
    return Attack.objects.get(roll=check).state


def key(check, what, on=None, hit=0, item=None):
    """A purchase is on the attack's target unless it says otherwise."""
    who = on.pk if on else 0 if what == "blast" else check.attack.target_id or 0
    return Purchase(what=what, on=who, hit=hit, item=item.id if item else 0).key


class Arena:
    def __init__(self, gm, sam, tamsin):
        self.gm, self.sam, self.tamsin = gm, sam, tamsin
        self.encounter = Encounter.objects.create(campaign=gm.campaign, name="Ambush", state="open")
        self.join(tamsin)

    def join(self, sheet):
        Fighter.objects.create(encounter=self.encounter, sheet=sheet)
        return sheet

    def foe(self, name="Vex", **stats):
        """Unless told otherwise, a nemesis with soak 2 and thresholds of 40."""
        stats = {"kind": "nemesis", "soak": 2, "wounds": 40, "strain": 40, **stats}
        with changing(self.gm.seat) as change:
            entry = Adversary(id="foe", name=name, **stats)
            return roster.add_adversary(change, self.encounter, entry, catalogue_of(change.campaign))

    def gun(self, qualities="", owner=None, **stats):
        """Damage 6 and crit 3."""
        usual = {"name": "Gun", "skill": "ranged-light", "damage": 6, "crit": 3, "range": "extreme"}
        return holds(owner or self.tamsin, kind="weapon", qualities=qualities, **usual | stats)

    def blade(self, qualities="", owner=None, **stats):
        """Damage +2 and crit 3."""
        usual = {"name": "Blade", "skill": "melee", "damage": 2, "range": "engaged"}
        return self.gun(qualities, owner, melee=True, adds_brawn=True, **usual | stats)

    def by_the_rulebook(self, *readings):
        Campaign.objects.update(rulebook=list(readings))

    def engage(self, *sheets):
        Fighter.objects.filter(sheet__in=sheets).update(engagement=sheets[0].pk)

    def begin(self):
        """Round 1, with a slot for each fighter in the order that they joined."""
        for place, each in enumerate(self.encounter.fighters.all()):
            Slot.objects.create(
                encounter=self.encounter, rolled_by=each, for_gm=each.for_gm, successes=9 - place, advantage=0
            )
        self.next_turn()

    def next_turn(self):
        encounter = fresh(self.encounter)
        tap(self.gm, "next", turn=f"{encounter.round}-{encounter.slot_id}")

    def next_round(self):
        now = fresh(self.encounter).round
        while fresh(self.encounter).round == now:
            self.next_turn()

    def player(self, row):
        """Whoever plays the sheet that an item, a draft or a check belongs to."""
        return self.sam if row.sheet_id == self.tamsin.pk else self.gm

    def aim(self, weapon, target=None, **choices):
        """With no weapon, Tamsin is unarmed. With no target, it is the one that the builder starts on."""
        person = self.player(weapon) if weapon else self.sam
        tap(person, "attack", weapon.sheet_id if weapon else self.tamsin.pk, item=weapon or "")
        draft = Draft.objects.get(seat=person.seat)
        if target and draft.opponent_id != target.pk:
            tap(person, "target", draft.id, value=target)
        return fresh(taps.choose(person, draft, **choices))

    def pool(self, weapon, target=None, **choices):
        return taps.letters(self.aim(weapon, target, **choices))

    def roll(self, draft, faces=""):
        """Dice are added by hand if the pool has too few to show these faces. The rest fall blank."""
        draft, pool = fresh(draft), taps.letters(draft)
        shown = {die: [each for each in faces.split() if _SHOWN_BY[each[0]] == die] for die in "ygbrpk"}
        extra = {name: max(len(shown[die]) - pool.count(die), 0) for name, die in DICE_FIELDS.items()}
        draft.keep(CheckChoices.model_validate(draft.choices | extra))
        draft.save()
        typed = [face for die, own in shown.items() for face in own + ["-"] * (pool.count(die) - len(own))]
        return taps.finish(self.player(draft), draft, " ".join(typed))

    def rolls(self, weapon, target, faces, **choices):
        return self.roll(self.aim(weapon, target, **choices), faces)

    def buy(self, check, what, pay="", **which):
        tap(self.player(check), "buy-effect", check.entry_id, key=key(check, what, **which), pay=pay)

    def cannot_buy(self, check, what, seen="", **which):
        """Returns the reason, having checked that the attack's choices are as they were."""
        before, form = fresh(check).plan, {"key": key(check, what, **which), "seen": seen}
        response = taps.post(self.player(check), "buy-effect", check.entry_id, **form)
        assert (response.status_code, fresh(check).plan) == (422, before)
        return response.content.decode()

    def apply(self, check, d100=""):
        tap(self.player(check), "apply", check.entry_id, d100=d100)

    def attack(self, weapon, target, faces, *purchases, d100="", **choices):
        """From weapon to wounds."""
        check = self.rolls(weapon, target, faces, **choices)
        for what in purchases:
            self.buy(check, what)
        if state(check) == "open" and (check.net.passed or purchases):
            self.apply(check, d100)
        return check

    def cannot_roll(self, draft):
        return taps.refused(self.player(draft), "roll", draft.id)

    def again(self, check, kind):
        tap(self.player(check), "again", check.entry_id, value=kind)
        return Draft.objects.get(seat=self.player(check).seat)

    def escape(self, sheet):
        """The draft of the check that ends a sheet's one status."""
        tap(self.gm, "start", character=sheet, purpose="escape", status=sheet.statuses.get())
        return Draft.objects.get(seat=self.gm.seat)

    def maneuver(self, maneuver, sheet=None, **more):
        tap(self.gm, "maneuver", (sheet or self.tamsin).pk, maneuver=maneuver, **more)
