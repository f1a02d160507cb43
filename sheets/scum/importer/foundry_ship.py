"""A Foundry ship, with its crew's abilities and money."""

from campaign.inputs import limits
from campaign.inputs.loose import folded
from campaign.people.models import Campaign
from campaign.scum.crew import NUMBERS
from campaign.scum.ship import systems
from rules.reasons import the
from rules.scum import ship
from rules.scum.creation import CUSTOM
from rules.scum.perks import Does, Perks, held_from
from rules.scum.ship import SYSTEMS, Kind
from sheets.scum.importer import matching
from sheets.scum.importer.actor import Actor, ActorItem
from sheets.scum.importer.foundry_lists import bond_of
from sheets.scum.importer.importable_sheet import crew_at
from sheets.scum.importer.importable_ship import ImportableShip, SystemState
from sheets.scum.models import Friend

_USUAL_GAMBITS = 2


def read_ship(actor: Actor, campaign: Campaign | None) -> ImportableShip:
    if (crew := crew_at(campaign)) and crew.ship_id:
        actor.warn(
            f"This replaces the crew's ship, {the(crew.name)}, with its systems, upgrades, abilities, "
            "contacts, cred, debt and xp. Only a GM can do that, and it can be undone."
        )
    name, model = actor.name("Unnamed"), _model(actor)
    features = _features(actor, model)
    perks = Perks(tuple(held for each in features for held in held_from(each.name, each.perks)))
    actor.warn_of(
        "Each character is offered a free dot, which one from Foundry may have taken already, by",
        [each.source for each in perks.fitting(Does.DOT)],
    )
    texts = [actor.body[key].prose() for key in ("designation", "look", "description")]
    return ImportableShip(
        name=name,
        model=model,
        reputation=actor.take_one("crew_reputation").name,
        notes="\n".join(filter(None, texts))[: limits.NOTE],
        numbers=_numbers(actor, perks),
        systems={kind: _system(actor, model, kind) for kind in SYSTEMS},
        features=features,
        shields_used=actor.body["systems"]["shields"]["damage"].flag(),
        contacts=_contacts(actor),
        warnings=actor.finish(),
    )


def _model(actor: Actor) -> ship.Ship:
    stored = actor.take_one("crew_type")
    name = stored.name or actor.body["ship_class"].line()
    if shipped := actor.match(name, actor.catalogue.ships):
        return shipped
    actor.warn(f"{name} comes as a custom kind of ship." if name else "The file names no kind of ship.")
    refresh, bounds = actor.body["gambits"]["refresh"], NUMBERS["gambits_per_job"]
    return ship.Ship(
        id=CUSTOM,
        name=name or "Custom ship",
        xp_trigger=" ".join(stored.body["experience_clues"].prose(limits.NAME).split()),
        ratings=dict.fromkeys(SYSTEMS, 0),
        caps=dict.fromkeys(SYSTEMS, ship.MAX_SYSTEM),
        gambits=actor.count(refresh, bounds.label, bounds.high, usual=_USUAL_GAMBITS),
    )


def _numbers(actor: Actor, perks: Perks) -> dict[str, int]:
    body, cred = actor.body, NUMBERS["cred"]
    stored = {
        "quality": body["systems"]["crew"],
        "gambits": body["gambits"]["value"],
        "cred": body["coins"],
        "debt": body["debt"] if body.has("debt") else body["debt-clock"],
        "xp": body["crew_experience"],
        "skipped": body["systems"]["upkeep"]["damage"],
    }
    numbers = {key: actor.count(each, NUMBERS[key].label, NUMBERS[key].high) for key, each in stored.items()}
    numbers["cred"] += actor.count(body["vault"], "The cred in the vault", cred.high - numbers["cred"])
    if numbers["cred"] > (hold := ship.hold(perks).value):
        actor.warn(f"The ship has {numbers['cred']} cred, which is more than the {hold} that it holds.")
    if body["systems"]["crew"]["damage"].flag():
        actor.warn("Damage to the crew's quality is left out.")
    return numbers


def _system(actor: Actor, model: ship.Ship, kind: Kind) -> SystemState:
    stored, label = actor.body["systems"][kind], kind.capitalize()
    rating = actor.count(stored, label, systems.NUMBERS["rating"].high)
    if not rating and (rating := model.ratings[kind]):
        actor.warn(f"{label} has no rating in the file, so it has {the(model.name)}'s own {rating}.")
    damage = actor.count(stored["damage"], f"{label} damage", max(rating, 1))
    return SystemState(rating=rating, cap=max(rating, model.caps[kind]), damage=damage)


def _features(actor: Actor, model: ship.Ship) -> list[ship.Feature]:
    abilities = actor.take("crew_ability")
    upgrades = actor.take("crew_upgrade", limits.LIST - len(abilities))
    actor.warn_of("Damaged in the file, and whole here", [each.name for each in upgrades if _damaged(each)])
    found: dict[str, ship.Feature] = {}
    for owned, kind in ((upgrades, Kind.UPGRADE), (abilities, Kind.ABILITY)):
        for each in owned:
            feature = _feature(actor, model, each, kind)
            if feature.name.casefold() in found:
                actor.warn(f"{feature.name} is in the file more than once, and is fitted once.")
            found.setdefault(feature.name.casefold(), feature)
    custom = [each.name for each in found.values() if each.id == CUSTOM]
    actor.warn_of("Kept as custom entries, with their text but no automatic effect", custom)
    return list(found.values())


def _damaged(upgrade: ActorItem) -> bool:
    return upgrade.body["is_damaged"].flag()


def _feature(actor: Actor, model: ship.Ship, stored: ActorItem, kind: Kind) -> ship.Feature:
    options = [*actor.catalogue.open_to(model.id), *actor.catalogue.open_to()]
    if shipped := matching.same(f"{stored.name} Training", options) or actor.match(stored.name, options):
        return shipped
    group = folded(stored.body["class"].line())
    if kind is Kind.UPGRADE and group in set(Kind) - {Kind.ABILITY}:
        kind = Kind(group)
    boxes = actor.count(stored.body["price"], f"The price of {stored.name}", 4, low=1, usual=1)
    return ship.Feature(id=CUSTOM, name=stored.name, summary=stored.summary, kind=kind, boxes=boxes)


def _contacts(actor: Actor) -> dict[str, bool]:
    bonds = {each.name: bond_of(actor, each) for each in actor.take("friend")}
    rivals = [name for name, bond in bonds.items() if bond is Friend.Bond.RIVAL]
    actor.warn_of("A ship has no rivals, so these come as contacts", rivals)
    return {name: bond is Friend.Bond.FRIEND for name, bond in bonds.items()}
