"""Fitting modules, upgrades and abilities, and taking them out."""

from typing import Any

from campaign.inputs import limits
from campaign.journal.change import Change
from campaign.scum import crew as crews
from campaign.scum.models import Crew, Feature
from rules.refusal import Refused
from rules.scum import ship
from rules.scum.creation import CUSTOM
from rules.scum.ship import SYSTEMS, Kind


def feature_from(crew: Crew, entry: ship.Feature, paid: int | None = None) -> Feature:
    content_id, paid = "" if entry.id == CUSTOM else entry.id, entry.boxes if paid is None else paid
    return Feature(crew=crew, content_id=content_id, paid=paid, **Feature.copied_from(entry))


def _require_new(crew: Crew, feature: Feature) -> None:
    for each in crew.fittings:
        same = each.name.casefold() == feature.name.casefold() or "" != each.content_id == feature.content_id
        if same and each != feature:
            raise Refused(f"The ship already has {each.name}.")


def _require_room(crew: Crew, feature: Feature) -> None:
    if feature.kind in SYSTEMS:
        fitted = sum(each.kind == feature.kind and each != feature for each in crew.fittings)
        ship.require_room(feature.name, Kind(feature.kind), crew.systems[feature.kind].rating, fitted)


def _spend_box(change: Change, feature: Feature) -> None:
    if not feature.crew.boxes:
        raise Refused("The crew has no upgrade box to spend. A crew advance gives two.")
    crews.move(change, "boxes", -1, feature.name)


def _tell(change: Change, feature: Feature) -> None:
    if feature.complete:
        change.say(
            f"The {'crew' if feature.kind == Kind.ABILITY else 'ship'} gains {feature.name}", tone="good"
        )
    else:
        change.say(f"{feature.name}: {feature.paid} of {feature.boxes} boxes")


def fit(change: Change, feature: Feature, *, with_box: bool = False, by_hand: bool = False) -> None:
    """Bought `with_box`, it gets its first box. Gained any other way, it comes whole."""
    crew = feature.crew
    limits.check_list(len(crew.fittings))
    _require_new(crew, feature)
    if not by_hand:
        _require_room(crew, feature)
    if with_box and feature.kind == Kind.ABILITY:
        raise Refused("An ability is a crew advance of its own, and takes no upgrade boxes.")
    if feature.kind in SYSTEMS:
        change.rely_on(crew.systems[feature.kind], "rating")
    if with_box:
        _spend_box(change, feature)
    feature.paid = 1 if with_box else feature.boxes
    feature.set_apart_from(crew.fittings)
    _tell(change, change.create(feature))


def add_box(change: Change, feature: Feature, shown: int | None = None) -> None:
    """`shown` is how many of its boxes the button showed as paid."""
    if shown is not None and shown < feature.paid:
        raise Refused(f"That box is already spent: {feature.name} has {feature.paid} of {feature.boxes}.")
    if feature.complete:
        raise Refused(f"{feature.name} needs no more boxes.")
    _spend_box(change, feature)
    change.update(feature, paid=feature.paid + 1)
    _tell(change, feature)


def edit(change: Change, feature: Feature, values: dict[str, Any], *, by_hand: bool) -> None:
    moved, boxes = values.get("kind", feature.kind) != feature.kind, values.get("boxes", feature.boxes)
    paid = boxes if feature.complete else min(feature.paid, boxes)
    if change.update(feature, paid=paid, **feature.keeping_origin(values)):
        _require_new(feature.crew, feature)
        if moved and not by_hand:
            _require_room(feature.crew, feature)
        change.say(f"The ship's {feature.name} was changed by hand")


def remove(change: Change, feature: Feature) -> None:
    change.say(f"The ship no longer has {feature.name}")
    change.delete(feature)


def mark_armor(change: Change, feature: Feature, marked: int) -> None:
    was = feature.armor_used
    if marked > max(feature.armor_boxes, was):
        raise Refused(f"The ship's {feature.name} has no armor left until downtime.")
    if change.update(feature, armor_used=marked):
        change.say(f"The ship {'marks' if marked > was else 'clears'} its {feature.name}")
