"""Genesys Emporium's custom data, and Foundry's items and adversaries."""

from campaign.inputs.foundry import body_of, documents_in, type_of
from campaign.inputs.loose import LooseJson
from rules.genesys.adversary import Adversary
from rules.genesys.effects import Characteristic
from rules.genesys.entries import Ability, Archetype
from rules.genesys.packs import FORMAT
from rules.packs import Pack
from rules.refusal import Refused
from sheets.genesys.importer import equipment, foundry, foundry_items
from sheets.genesys.importer.collector import as_markdown
from sheets.genesys.importer.emporium_entries import EQUIPMENT, Customs, Entries, text_of
from sheets.genesys.importer.fitting import spelling
from sheets.genesys.importer.library import library_entry
from sheets.genesys.packs.draft import GenesysDraft
from sheets.genesys.packs.stat_blocks import StatBlocks

_PARTS_LOOKED_AT = 200
_FOUNDRY_ORDER = ("skill", "ability", "talent")  # others name these


def read_emporium(document: LooseJson) -> Pack | None:
    if not any(Customs(document, _PARTS_LOOKED_AT).listed.values()):
        return None
    draft, customs = GenesysDraft(), Customs(document)
    entries = Entries(draft, customs)
    for group, listed_entries in customs.listed.items():
        for number, (name, own) in enumerate(listed_entries, 1):
            with draft.reading(f"“custom{group}” {number}", name):
                if not name:
                    raise Refused("it has no name")
                _emporium_entry(draft, entries, group, name, own)
    return draft.pack


def _emporium_entry(draft: GenesysDraft, entries: Entries, group: str, name: str, own: LooseJson) -> None:
    if group == "Skills":
        draft.add_skill(name, own)
    elif group == "ArchetypeTalents":
        draft.add(entries.ability(name, own))
    elif group == "Talents":
        draft.add(entries.talent(name, own))
    elif group == "Careers":
        draft.add_career(name, text_of(own), entries.career_skills(own))
    elif group == "Archetypes":
        archetype, ranks = entries.archetype(name, own)
        picks = sum(ranks.pop(key) for key in list(ranks) if spelling(key) == "choice")
        by_id = {entries.skill(key).id: number for key, number in ranks.items()}
        draft.add(draft.with_free_ranks(archetype, by_id).choose("picks", min(picks, 6)))
    elif group == "Vehicles":
        StatBlocks(draft, lambda value: as_markdown(value.text())).vehicle(name, own)
    elif group == "Motivations":
        raise Refused("a pack has no place for motivations, which players write for themselves")
    else:
        draft.add(entries.gear(next(kind for kind in EQUIPMENT if EQUIPMENT[kind] == group), name, own))


def read_foundry(file: LooseJson) -> Pack | None:
    documents = list(enumerate(documents_in(file), 1))
    if not any(foundry.is_ours(each) for _, each in documents):
        return None
    draft, order = GenesysDraft(), {kind: place for place, kind in enumerate(_FOUNDRY_ORDER)}
    for number, each in sorted(documents, key=lambda pair: order.get(type_of(pair[1]), len(order))):
        with draft.reading(f"Document {number}", name := each["name"].line()):
            if not name:
                raise Refused("it has no name")
            _foundry_entry(draft, name, each)
    if len(documents) == 1:
        draft.pack.name = documents[0][1]["name"].line()
    return draft.pack


def _foundry_entry(draft: GenesysDraft, name: str, item: LooseJson) -> None:
    kind, stats = type_of(item), body_of(item)
    if foundry.is_actor(item):
        _foundry_adversary(draft, item)
        return
    effects = tuple(each.effect for each in foundry_items.additions(draft, item))
    if kind == "skill":
        draft.add_skill(name, stats)
    elif kind == "talent":
        draft.add(foundry_items.talent(draft, name, item, effects))
    elif kind == "ability":
        draft.add(foundry_items.ability(draft, name, item, effects))
    elif kind in foundry_items.GEAR_TYPES:
        gear = foundry_items.gear(draft, name, item, effects=effects)
        equipment.doubt_damage(draft, gear)
        draft.add(gear)
    elif kind == "career":
        named = (each for each in draft.few(stats["careerSkills"], "skills", 20) if each["name"].line())
        skills = [draft.skill(each["name"].line(), body_of(each)).id for each in named]
        draft.add_career(name, foundry_items.text_of(item), skills)
    elif kind == "archetype":
        draft.add(_foundry_archetype(draft, name, item))
    else:
        raise Refused(f"a pack has no place for Foundry's type “{item['type'].line(40)}”")


def _foundry_archetype(draft: GenesysDraft, name: str, item: LooseJson) -> Archetype:
    stats, ranks, powers = body_of(item), {}, []
    for each in draft.few(stats["grantedItems"], "granted items", 20):
        its_name = each["name"].line()
        if its_name and type_of(each) == "skill":
            ranks[draft.skill(its_name, body_of(each)).id] = body_of(each)["rank"].number() or 1
        elif its_name and type_of(each) == "ability":
            effects = tuple(one.effect for one in foundry_items.additions(draft, each))
            known = draft.index.named(Ability, its_name)
            powers.append((known or draft.add(foundry_items.ability(draft, its_name, each, effects))).id)
        else:
            draft.warn(
                f"An archetype gives only skills and abilities here, so {its_name or 'an item'} is left out."
            )
    values = {
        **{
            each.value: draft.required(stats["characteristics"][each], each, 1, 5, 2)
            for each in Characteristic
        },
        "wounds": draft.required(stats["woundThreshold"], "the wound threshold", 1, 50, 10),
        "strain": draft.required(stats["strainThreshold"], "the strain threshold", 1, 50, 10),
        "xp": draft.required(stats["startingXP"], "starting XP", 0, 2000, 100),
        "power": " ".join(dict.fromkeys(powers)),
        **draft.described(foundry_items.text_of(item)),
    }
    archetype = Archetype.model_validate(values | {"id": draft.new_id("archetype", name), "name": name})
    return draft.with_free_ranks(archetype, ranks)


def _foundry_adversary(draft: GenesysDraft, actor: LooseJson) -> None:
    """It is read as for a table with no content of its own, and then given the pack's skills."""
    read = foundry.read_actor(actor, draft.shipped)
    sheet = read.sheet()
    if not sheet.kind:
        raise Refused("it is a character. Import those from the Party page")
    entry, losses = library_entry(read.hero(), sheet, draft.shipped.catalogue, read.story.notes)
    for warning in (*read.warnings, *losses):
        draft.warn(warning)
    skills = {
        each.id: draft.skill(each.name, LooseJson(each.model_dump(mode="json"))).id
        for each in sheet.custom.skills
    }

    def rename(kind: str, key: str) -> str:
        return skills.get(key, key) if kind == "skill" else key

    data = FORMAT.relinked("adversary", FORMAT.written(entry), rename, rename)
    draft.add(Adversary.model_validate(data | {"id": draft.new_id("adversary", entry.name)}))
