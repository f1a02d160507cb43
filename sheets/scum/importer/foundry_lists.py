"""The lists of a Foundry character."""

from campaign.inputs import limits
from campaign.inputs.loose import folded
from rules.scum import content, harm
from rules.scum.content import CONTENT, Playbook
from sheets.scum.importer import matching
from sheets.scum.importer.actor import Actor, ActorItem
from sheets.scum.importer.portable import (
    PortableAbility,
    PortableFriend,
    PortableHarm,
    PortableItem,
    PortablePart,
)
from sheets.scum.models import Ability, Friend, Item

_HARM_ROWS = {1: "light", 2: "medium", 3: "heavy"}
_BONDS = (Friend.Bond.FRIEND, Friend.Bond.CONTACT, Friend.Bond.RIVAL)


def bond_of(actor: Actor, friend: ActorItem) -> Friend.Bond:
    return _BONDS[actor.count(friend.body["status"], f"The status of {friend.name}", 2, usual=1)]


def friends(actor: Actor) -> tuple[PortableFriend, ...]:
    return tuple(PortableFriend(name=each.name, bond=bond_of(actor, each)) for each in actor.take("friend"))


def traumas(actor: Actor) -> tuple[PortablePart, ...]:
    stored = actor.body["trauma"]["list"]
    if stored.items():
        marked = [" ".join(name.split()) for name, each in stored.items() if each.flag()]
    else:
        marked = [each.line() for each in stored if isinstance(each.value, str)]
    names = list(dict.fromkeys(_trauma_name(each) for each in marked if each not in ("", "0")))
    actor.warn_of("Left out, as the list of traumas is full", names[limits.LIST :])
    return tuple(PortablePart(name=name) for name in names[: limits.LIST])


def _trauma_name(stored: str) -> str:
    """It may be the key of a translation, such as "BITD.TraumaCold"."""
    shipped = matching.same(folded(stored).removeprefix("bitdtrauma"), CONTENT.traumas)
    return shipped.name if shipped else stored[: limits.NAME]


def harms(actor: Actor) -> tuple[PortableHarm, ...]:
    return tuple(
        PortableHarm(name=name, level=level, slot=slot)
        for level, row in _HARM_ROWS.items()
        for slot, key in enumerate(("one", "two")[: harm.SLOTS[level]])
        if (name := actor.body["harm"][row][key].line())
    )


def catastrophes(actor: Actor) -> tuple[PortablePart, ...]:
    name = actor.body["harm"]["deadly"]["one"].line()
    if not name:
        return ()
    actor.warn(f"The fatal harm “{name}” comes as a catastrophe, and the character stays in play.")
    return (PortablePart(name=name),)


def abilities(actor: Actor, book: Playbook | None) -> tuple[PortableAbility, ...]:
    found: dict[str, PortableAbility] = {}
    known = actor.catalogue.abilities_for(book.id if book else "")
    for each in actor.take("ability", limits.LIST - 1):
        shipped = actor.match(each.name, known)
        ability = _ability(shipped) if shipped else PortableAbility(name=each.name, summary=each.summary)
        found.setdefault(ability.name, ability)
    custom = [each.name for each in found.values() if not each.content_id]
    actor.warn_of("Kept as custom abilities, with their text but no automatic effect", custom)
    if book and not {book.starting.name, CONTENT.xeno.name} & set(found):
        actor.warn(f"{book.starting.name} is added, since every {book.name} starts with it.")
        return (_ability(book.starting), *found.values())
    return tuple(found.values())


def _ability(shipped: content.Ability) -> PortableAbility:
    return PortableAbility(content_id=shipped.id, **Ability.copied_from(shipped))


def items(actor: Actor, book: Playbook | None) -> tuple[PortableItem, ...]:
    """What the playbook and everyone can carry, with what the file holds ticked or added."""
    usual = actor.catalogue.usual_items(book)
    known = (*usual, *actor.catalogue.items_for())
    ticked: dict[str, PortableItem] = {}
    extra: list[PortableItem] = []
    for each in actor.take("item", limits.LIST - len(usual)):
        shipped = actor.match(each.name, known, loosely=True)
        if shipped and shipped.id in ticked:
            shipped = matching.same(f"Second {shipped.name}", usual) or shipped
        load = actor.count(
            each.body["load"], f"The load of {each.name}", 2, usual=shipped.load if shipped else 1
        )
        if not shipped:
            fine = each.name.casefold().startswith("fine ")
            extra.append(PortableItem(name=each.name, load=load, fine=fine, ticked=True))
            continue
        item = _item(shipped).model_copy(update={"load": load, "ticked": True})
        if shipped in usual and shipped.id not in ticked:
            ticked[shipped.id] = item
        else:
            extra.append(item)
    actor.warn_of("Kept as custom items", [each.name for each in extra if not each.content_id])
    return (*(ticked.get(each.id) or _item(each) for each in usual), *extra)


def _item(shipped: content.Item) -> PortableItem:
    return PortableItem(content_id=shipped.id, **Item.copied_from(shipped))
