from collections.abc import Iterator

from campaign.state.reading import list_of
from rules.genesys.entries import Skill
from rules.genesys.pool import Pool
from sheets.characters.at_hand import BEST
from sheets.characters.game import Handy
from sheets.genesys.sheet.panels import SheetView


def handy(view: SheetView) -> Iterator[Handy]:
    hero, catalogue = view.hero, view.catalogue

    def pool(skill: Skill) -> Pool:
        return Pool.for_skill(hero.rating(skill.characteristic), hero.ranks_in(skill.id))

    for spell in list_of(view.sheet, "spells"):
        dice = pool(catalogue.skill(spell.skill))
        yield Handy("spell", spell.name, view.describe(spell), (spell.id, dice), usual=True)
    for skill in view.magic_skills:
        yield Handy("magic", skill.name, "Cast a spell", (skill.id, pool(skill)), usual=True)
    for item in (each for each in hero.belongings if each.at_hand):
        gear = item.gear
        if gear.skill:
            damage = f"Damage {gear.damage + hero.rating('brawn') * gear.adds_brawn}"
            yield Handy("weapon", gear.name, damage, (item.id, pool(catalogue.skill(gear.skill))), usual=True)
        else:
            yield Handy("item", gear.name, gear.summary, item)
    skills = [each for each in view.skills if each not in view.magic_skills]
    trained = [each for each in skills if hero.ranks_in(each.id) and each.group != "combat"]
    best = sorted(trained, key=lambda each: (-len(pool(each).letters), -hero.ranks_in(each.id)))[:BEST]
    for skill in (*best, *skills):
        yield Handy("skill", skill.name, skill.summary, (skill.id, pool(skill)), usual=skill in best)
    for shown in view.abilities:
        yield Handy("talent", shown.held.ability.name, shown.about, shown)
