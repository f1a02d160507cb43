"""An arena with Tamsin, Idris and Vex in it, and the taps of abilities and spells.

Each side has 3 story points. Vex is a nemesis with soak 2, thresholds of 40 and every characteristic at 2.
"""

from campaign.genesys.catalogue import catalogue_of
from campaign.genesys.models import CatalogueEntry, Party
from rules.genesys.entries import Gear
from sheets.genesys.checks.outcome import Outcome
from sheets.genesys.checks.reactions import reactions_to
from sheets.genesys.models import Draft, Sheet, SkillRank, TalentRank
from sheets.genesys.scene import scene_of
from tests.sheets.genesys.attacks.arena import Arena
from tests.sheets.genesys.play import taps
from tests.sheets.genesys.play.taps import build, tap
from tests.sheets.scum.play import fresh


class Cases(dict):
    """Functions, each known by the id of the entry that it is named for."""

    def __call__(self, case):
        self[case.__name__.rstrip("_").replace("_", "-")] = case
        return case


def added(draft):
    """Its automatic symbols."""
    return "".join(sorted(build(draft).check.automatic))


def lasting(sheet):
    return [each.name for each in sheet.ongoing.all()]


def struck_with(check):
    return Gear.model_validate(check.attack.weapon)


class Stage(Arena):
    def __init__(self, gm, sam, priya, tamsin, idris, dice):
        super().__init__(gm, sam, tamsin)
        self.priya, self.idris, self.dice = priya, self.join(idris), dice
        self.vex = self.foe()
        Party.objects.update(player_points=3, gm_points=3, magic=True)

    def player(self, row):
        return self.person(row.sheet_id)

    def person(self, sheet_id):
        return {self.tamsin.pk: self.sam, self.idris.pk: self.priya}.get(sheet_id, self.gm)

    def set(self, who=None, **numbers):
        Sheet.objects.filter(pk=(who or self.tamsin).pk).update(**numbers)

    def train(self, who=None, **ranks):
        for key, number in ranks.items():
            SkillRank.objects.update_or_create(sheet=who or self.tamsin, key=key, defaults={"ranks": number})

    def learn(self, key, ranks=1, choice="", who=None):
        for _ in range(ranks):
            TalentRank.objects.create(sheet=who or self.tamsin, key=key, choice=choice)

    def offer(self, kind, key):
        CatalogueEntry.objects.get_or_create(campaign=self.gm.campaign, kind=kind, key=key, offered=True)

    def give(self, key, carry="worn", who=None, choices=()):
        sheet = who or self.tamsin
        self.offer(catalogue_of(self.gm.campaign).get(Gear, key).kind, key)
        item = taps.give(self.person(sheet.pk), sheet, key, carry=carry)
        if choices:
            tap(self.person(sheet.pk), "ability-choose", sheet.pk, f"item-{item.id}", detail=list(choices))
        return item

    def fit(self, item, key):
        tap(self.player(item), "item-fit", item.sheet_id, item.id, key=key, how="free")
        return item

    def start(self, skill="", who=None, **choices):
        sheet = who or self.tamsin
        return taps.start(self.person(sheet.pk), sheet, skill, **choices)

    def letters(self, skill="", who=None, **choices):
        return taps.letters(self.start(skill, who, **choices))

    def offered(self, draft, source):
        return [each for each in build(draft).check.modifiers if each.id and source in each.source]

    def on(self, draft, source, points=1):
        (modifier,) = self.offered(draft, source)
        person = self.person(modifier.holder) if modifier.holder and modifier.paid_for else self.player(draft)
        if draft.for_gm or modifier.veiled:
            person = self.gm
        tap(person, "switch", draft.id, modifier.id, value=points)
        return fresh(draft)

    def use(self, held, who=None, **form):
        """Gives the draft of its check, if it has one."""
        person = self.person((who or self.tamsin).pk)
        tap(person, "ability-use", (who or self.tamsin).pk, held, **form)
        return Draft.objects.filter(seat=person.seat).first()

    def cannot_use(self, held, **form):
        return taps.refused(self.sam, "ability-use", self.tamsin.pk, held, **form)

    def answers(self, check):
        return reactions_to(fresh(check), scene_of(self.gm.campaign))

    def answer(self, check, place=0, **form):
        reaction = self.answers(check)[place]
        tap(self.person(reaction.sheet.pk), "answer", fresh(check).entry_id, reaction.id, **form)
        return fresh(check)

    def react(self, check, held, who=None):
        sheet = who or self.tamsin
        tap(self.person(sheet.pk), "react", fresh(check).entry_id, sheet.pk, how=held, value=1)

    def extra(self, check, words, **form):
        extras = Outcome(fresh(check), scene_of(self.gm.campaign)).extras.values()
        (option,) = (each for each in extras if words in each.name)
        taps.spend(self.gm if option.bad else self.player(check), check, option.id, **form)

    def land(self, check, **form):
        if fresh(check).landing == "open" and check.net.passed:
            tap(self.player(check), "land", fresh(check).entry_id, **form)
        return fresh(check)

    def make_a_caster(self):
        """Tamsin rolls yygg with each magic skill, and has Knowledge 2 and a strain threshold of 20."""
        self.set(intellect=4, willpower=4, cunning=4, strain_base=20)
        self.train(arcana=2, divine=2, primal=2, knowledge=2)

    def spell(self, action, *effects, skill="arcana", on=None, wanted="", who=None):
        sheet = who or self.tamsin
        person = self.person(sheet.pk)
        tap(person, "cast", sheet.pk, skill=skill)
        draft = Draft.objects.get(seat=person.seat)
        tap(person, "spell-action", draft.id, value=action)
        for key in dict.fromkeys(effects):
            tap(person, "spell-effect", draft.id, key, value=effects.count(key))
        for target in on or ():
            if action == "attack":
                tap(person, "target", draft.id, value=target)
            else:
                tap(person, "aim", draft.id, target.pk, value=1)
        if wanted:
            tap(person, "wanted", draft.id, value=wanted)
        return fresh(draft)

    def cast(self, action, *effects, faces="s", difficulty=None, **more):
        draft = self.spell(action, *effects, **more)
        assert difficulty in (None, build(draft).check.final_difficulty)
        check = self.roll(draft, faces)
        return check if action == "attack" else self.land(check)
