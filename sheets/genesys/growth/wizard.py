"""The steps of making a character, and the sheet that they make."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

from campaign.genesys.catalogue import catalogue_of
from campaign.journal.change import Change
from campaign.packs.models import CATALOGUE
from rules.dice import Dice
from rules.genesys.catalogue import SHIPPED, Catalogue
from rules.genesys.creation import CharacterChoices, Creation
from rules.genesys.growth import XP_PER_LEVEL
from rules.genesys.surprise import go_shopping, ready_made, roll_motivation, spend_xp, surprise
from rules.refusal import refuse_with_first
from rules.values import Named
from sheets.characters.actions import add_character
from sheets.characters.game import Step, Wizard
from sheets.characters.models import Character
from sheets.genesys.growth.ledger import bought_key, step_name
from sheets.genesys.models import Item, Sheet, SkillRank, TalentRank, XpEntry
from sheets.genesys.sheet.loadout import stats_of


class GenesysWizard(Wizard[CharacterChoices]):
    choices = CharacterChoices
    steps = (
        Step("archetype", "Archetype", "It sets your six characteristics and how much XP you start with."),
        Step("career", "Career", "It names eight skills that come cheaper to you."),
        Step("ranks", "Free ranks", "What you already know. Each rank turns a green die yellow."),
        Step("xp", "Spend XP", "Characteristics can be bought only now, so most people start there."),
        Step(
            "talents",
            "Talents",
            "Each tier must hold fewer than the one below. XP that you keep can be spent later.",
        ),
        Step("motivations", "Motivations", "Pick, roll or write them now, or leave them for the sheet."),
        Step("shopping", "Shopping", "You keep what you do not spend, and add d100 of pocket money."),
        Step("name", "Name and look", "Only the name is needed."),
    )
    long_fields = frozenset({"look", *SHIPPED.motivations})
    topics = (CATALOGUE,)
    essentials = ("archetype", "career")
    calling = "career"

    @cached_property
    def _catalogue(self) -> Catalogue:
        return catalogue_of(self.campaign)

    def _read(self, choices: CharacterChoices) -> Creation:
        return Creation(choices, self._catalogue)

    def decide(self, choices: CharacterChoices, field: str, value: str, dice: Dice) -> CharacterChoices:
        if field == "roll":
            return roll_motivation(self._read(choices), value, dice).choices
        if field == "suggest":
            return (go_shopping if value == "shopping" else spend_xp)(self._read(choices), dice).choices
        return self._read(choices).decide(field, value)

    def skipped(self, choices: CharacterChoices) -> Collection[str]:
        made = self._read(choices)
        spent = made.archetype and made.growth.xp < XP_PER_LEVEL["talent"] and not made.growth.talents
        return ("talents", "motivations", "name") if spent else ("motivations", "name")

    def passing_up(self, choices: CharacterChoices, step: str) -> str:
        untouched = step == "xp" and choices.archetype and not choices.bought
        return f"all {self._read(choices).growth.xp} XP" if untouched else ""

    def ready_made(self, calling: str, dice: Dice) -> CharacterChoices:
        return ready_made(self._read(CharacterChoices()), calling, dice)

    def problems(self, choices: CharacterChoices) -> Mapping[str, str]:
        return self._read(choices).problems

    def surprise(self, choices: CharacterChoices, dice: Dice) -> CharacterChoices:
        return surprise(self._read(choices), dice)

    def context(self, choices: CharacterChoices) -> Mapping[str, object]:
        return {"creation": self._read(choices)}

    def options(self, field: str) -> Sequence[Named]:
        return self._catalogue.listed(field)

    def make(self, change: Change, choices: CharacterChoices) -> Character:
        made = self._read(choices)
        sheet = self._write_sheet(change, made)
        pocket_money = change.dice.roll(100)
        change.say(f"They roll {pocket_money} in pocket money")
        sheet.xp, sheet.money = made.growth.xp, made.money + pocket_money
        sheet.save(update_fields=["xp", "money"])
        XpEntry.objects.create(sheet=sheet, amount=made.origin.xp, text=f"Starting XP, as {made.origin.name}")
        XpEntry.objects.bulk_create(
            XpEntry(
                sheet=sheet, amount=-price, text=step_name(made.growth, buy, level), bought=bought_key(buy)
            )
            for buy, level, price in made.purchases
        )
        return sheet.character

    def enter(self, change: Change, choices: CharacterChoices) -> Character:
        made = self._read(choices)
        refuse_with_first(problem for step, problem in made.problems.items() if step in self.essentials)
        return self._write_sheet(change, made).character

    def _write_sheet(self, change: Change, made: Creation) -> Sheet:
        """With no XP and no money."""
        choices, hero, growth = made.choices, made.hero, made.growth
        career = made.career.name if made.career else ""
        character = add_character(change, choices.name, choices.look, f"{made.origin.name} {career}")
        sheet = Sheet.objects.create(
            character=character,
            archetype=made.origin.name,
            career=career,
            power=made.origin.power,
            wound_base=hero.wound_base,
            strain_base=hero.strain_base,
            **hero.bases,
            **{each: getattr(choices, each) for each in SHIPPED.motivations},
        )
        SkillRank.objects.bulk_create(
            SkillRank(sheet=sheet, key=key, ranks=hero.ranks.get(key, 0), career=key in made.career_skills)
            for key in sorted({*hero.ranks, *growth.career_skills})
        )
        TalentRank.objects.bulk_create(
            TalentRank(sheet=sheet, key=each.talent.id, choice=choice)
            for each in hero.talents
            for choice in each.choices
        )
        Item.objects.bulk_create(
            Item(
                sheet=sheet, key=each.gear.id, carry=each.carry, quantity=each.quantity, **stats_of(each.gear)
            )
            for each in hero.belongings
        )
        return sheet
