"""Genesys content in files. Every reader gives a pack, so they all have one preview and one landing."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, cast

from campaign.games import GamePacks
from campaign.genesys.catalogue import catalogue_of
from campaign.genesys.models import CatalogueEntry
from campaign.genesys.party import party_of
from campaign.inputs.loose import LooseJson
from campaign.inputs.spreadsheets import Layout, Table
from campaign.people import access
from campaign.people.models import Campaign
from rules.genesys.abilities import BETWEEN_CHOICES
from rules.genesys.adversary import Adversary
from rules.genesys.catalogue import Catalogue
from rules.genesys.effects import Characteristic
from rules.genesys.entries import Archetype, Career
from rules.genesys.packs import FORMAT
from rules.genesys.stat_blocks import hero_from
from rules.layers import Key, Layered
from rules.packs import Pack
from rules.reasons import counted
from sheets.genesys.importer.figures import report_of
from sheets.genesys.models import Item, Sheet, SkillRank, Spell, TalentRank, Vehicle
from sheets.genesys.packs import genesysref, lists, tools

_NUMBERS = {
    *("tier", "ranked", "activation", "characteristic", "wounds", "strain", "xp", "difficulty"),
    *("skill", "damage", "adds_brawn", "crit", "range", "qualities"),
    *("soak", "defense", "encumbrance", "price", "rarity"),
}


class GenesysContent(GamePacks):
    format = FORMAT
    sources = ("GenesysRef", "Genesys Emporium", "Foundry")
    layouts = lists.LAYOUTS
    own_model = CatalogueEntry
    page = "catalogue"

    def catalogue(self, campaign: Campaign) -> Catalogue:
        return catalogue_of(campaign)

    def read(self, document: LooseJson) -> Pack | None:
        if genesysref.recognises(document):
            return genesysref.read(document)
        return tools.read_foundry(document) or tools.read_emporium(document) or lists.read_json(document)

    def read_tables(self, tables: Sequence[Table]) -> Pack:
        return lists.read_tables(tables)

    def rows(self, layout: Layout, campaign: Campaign) -> Iterable[Sequence[object]]:
        own = [each.entry for each in self.own_entries(campaign) if each.offered is not False]
        return lists.rows(layout, own, catalogue_of(campaign))

    def report(self, kind: str, key: str, catalogue: Layered[Any]) -> Mapping[str, object]:
        entry = catalogue.written(kind, key)
        if isinstance(entry, Adversary):
            hero = hero_from(entry, cast(Catalogue, catalogue))
            return report_of(
                hero, {catalogue.name_of("skill", each): hero.ranks_in(each) for each in entry.ranks}
            )
        assert entry is not None
        ratings = {
            each.value: getattr(entry, each) for each in Characteristic if isinstance(entry, Archetype)
        }
        numbers = entry.model_dump(mode="json", include=_NUMBERS)
        if isinstance(entry, Archetype | Career):
            numbers["skills"] = [catalogue.name_of("skill", each).lower() for each in entry.skills]
        return {"ratings": ratings, **numbers}

    def held(self, campaign: Campaign) -> Iterator[Key]:
        sheets = Sheet.objects.filter(character__campaign=campaign, character__audience=access.EVERYONE)
        for power in sheets.values_list("power", flat=True):
            yield from (("ability", key) for key in power.split())
        for control in Vehicle.objects.filter(sheet__in=sheets).values_list("control_skill", flat=True):
            yield "skill", control
        for model in (SkillRank, TalentRank):
            keys = model.objects.filter(sheet__in=sheets).values_list("key", flat=True)
            yield from (("skill" if model is SkillRank else "talent", key) for key in keys)
        choices = TalentRank.objects.filter(sheet__in=sheets).values_list("choice", flat=True)
        yield from (
            (kind, key)
            for each in choices
            for key in each.split(BETWEEN_CHOICES)
            for kind in ("skill", "effect")
        )
        for item in Item.objects.filter(sheet__in=sheets):
            for part in (item.belonging.plain, *item.belonging.attachments):
                yield from FORMAT.needs("gear", FORMAT.written(part))
        for spell in Spell.objects.filter(sheet__in=sheets):
            yield from (
                ("skill", spell.skill),
                ("action", spell.action),
                *(("effect", key) for key in spell.effects),
            )

    def warnings(self, campaign: Campaign, pack: Pack) -> Iterator[str]:
        magic = sum(bool(each.data.get("magic")) for each in pack.entries)
        if magic and not party_of(campaign).magic:
            yield (
                f"{counted(magic, 'entry', 'entries')} will be offered only once magic is switched on, "
                "in Settings."
            )
