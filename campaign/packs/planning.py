"""What adding a pack would do. The preview shows it, and the landing stores it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import NamedTuple

from campaign.inputs.loose import folded
from campaign.packs.models import CopiedEntry, PackCopy, check_room
from campaign.people.models import GAMES, Campaign
from rules.layers import Key
from rules.packs import Pack, PackEntry, id_for
from rules.refusal import Refused


def label_of(entry: PackEntry) -> str:
    """How a form names it."""
    return f"{entry.kind}:{entry.id}"


def without(pack: Pack, left_out: Collection[str]) -> Pack:
    """One that the rest cannot do without stays, but is not offered. A kind's name leaves all of it out."""
    format_, entries = GAMES[pack.game].packs.format, {each.key: each for each in pack.entries}
    wanted = {each.key for each in pack.entries if not (each.kind in left_out or label_of(each) in left_out)}
    if not wanted:
        raise Refused("Everything is left out, so there is nothing to add.")
    if len(wanted) == len(entries):
        return pack
    own = {key: each.data for key, each in entries.items() if key in wanted or not format_.is_shipped(*key)}
    needed = format_.with_needs(wanted, lambda kind, key: own.get((kind, key))) & own.keys()
    kept = (each for each in pack.entries if each.key in needed)
    return replace(
        pack, entries=[each if each.key in wanted else replace(each, offered=False) for each in kept]
    )


def grouped(notes: Iterable[tuple[PackEntry, str]]) -> dict[str, list[str]]:
    """The names of the entries of which each thing is said, with what is said most first."""
    groups: dict[str, list[str]] = {}
    for entry, note in notes:
        groups.setdefault(note, []).append(entry.name)
    return dict(sorted(groups.items(), key=lambda each: -len(each[1])))


class Differences(NamedTuple):
    """From the revision that a campaign has, by name."""

    added: list[str]
    changed: list[str]
    dropped: list[str]


@dataclass
class Plan:
    pack: Pack
    campaign: Campaign

    def __post_init__(self) -> None:
        self._packs = self.campaign.game.packs
        self._catalogue = self._packs.catalogue(self.campaign)
        self._active = list(self.campaign.packs.filter(active=True))

    def as_another(self) -> "Plan":
        """To stand beside the pack that it would update."""
        taken = set(self.campaign.packs.values_list("key", flat=True))
        number = next(each for each in count(2) if id_for(f"{self.pack.id} {each}") not in taken)
        other = replace(
            self.pack, id=id_for(f"{self.pack.id} {number}"), name=f"{self.pack.name[:110]} {number}"
        )
        return Plan(other, self.campaign)

    @property
    def replaces(self) -> PackCopy | None:
        return next((each for each in self._active if each.key == self.pack.id), None)

    def _key(self, entry: PackEntry) -> str:
        return self._packs.format.key_in_campaign(self.pack.id, entry.kind, entry.id)

    @cached_property
    def _stored(self) -> dict[Key, CopiedEntry]:
        return (
            {(each.kind, each.own_id): each for each in self.replaces.entries.all()} if self.replaces else {}
        )

    @cached_property
    def _names(self) -> dict[tuple[str, str], str]:
        """The id of each entry that the campaign offers besides this pack's, by its kind and its name."""
        catalogue, format_ = self._catalogue, self._packs.format
        ours = {(each.kind, each.key) for each in self._stored.values() if not each.borrowed}
        offered = (
            (kind, key)
            for kind in format_.kinds
            for key in catalogue.ids(kind)
            if catalogue.offers(kind, key)
        )
        names = {each: catalogue.name_of(*each) for each in offered if each not in ours}
        own = (
            each
            for each in self._packs.own_entries(self.campaign)
            if not catalogue.written(each.kind, each.id)
        )
        names |= {(each.kind, each.id): each.entry.name for each in own}
        return {(kind, folded(name) or name): key for (kind, key), name in names.items()}

    def _namesake(self, entry: PackEntry) -> str:
        key = self._names.get((entry.kind, folded(entry.name) or entry.name), "")
        return "" if key == self._key(entry) else key

    def clash(self, entry: PackEntry) -> str:
        kind, key, catalogue = entry.kind, self._key(entry), self._catalogue
        if catalogue.before_editing(kind, key):
            return "This campaign has changed these, and its own versions stay"
        if catalogue.is_only_own(kind, key):
            return "These take the place of the copies that came with a character"
        if self._packs.format.is_shipped(kind, key):
            other = catalogue.pack_of(kind, key)
            theirs = other and not (self.replaces and other == self.replaces.name)
            return (
                f"These take the place of those from {other}"
                if theirs
                else "These take the place of the shipped ones"
            )
        if entry.offered and self._namesake(entry) and kind != "effect":
            return "The campaign already has one of each of these names. Leave them out, or have both"
        return ""

    @cached_property
    def clashes(self) -> dict[str, list[str]]:
        return grouped((each, clash) for each in self.pack.entries if (clash := self.clash(each)))

    @property
    def warnings(self) -> list[str]:
        return list(self._packs.warnings(self.campaign, self.pack))

    @property
    def differences(self) -> Differences:
        stored, entries = self._stored, {each.key: each for each in self.pack.entries}
        unwanted = set(self.replaces.left_out if self.replaces else ())
        wanted = [each for each in entries.values() if not {each.kind, label_of(each)} & unwanted]
        return Differences(
            [each.name for each in wanted if each.key not in stored],
            [
                each.name
                for each in wanted
                if (was := stored.get(each.key)) and (was.data, was.offered) != (each.data, each.offered)
            ],
            [
                each.data["name"]
                for key, each in stored.items()
                if key not in entries and not self._catalogue.before_editing(each.kind, each.key)
            ],
        )

    def rows(self, left_out: Collection[str]) -> list[CopiedEntry]:
        """A skill that the file only guessed at, or an entry that is left out, gives way to its namesake."""
        rows, as_sent = [], {each.key: each.offered for each in self.pack.entries}
        for each in without(self.pack, left_out).entries:
            gives_way = not each.offered and (as_sent[each.key] or each.kind == "skill")
            namesake = self._namesake(each) if gives_way else ""
            rows.append(
                CopiedEntry(
                    kind=each.kind,
                    own_id=each.id,
                    key=namesake or self._key(each),
                    data=each.data,
                    offered=each.offered,
                    borrowed=bool(namesake),
                )
            )
        check_room([len(rows), *(each.size for each in self._active if each != self.replaces)])
        return rows

    def is_already_there(self, rows: list[CopiedEntry]) -> bool:
        was, pack = self.replaces, self.pack
        if not was or (was.name, was.author, was.revision) != (pack.name, pack.author, pack.revision):
            return False
        stored = {key: (each.data, each.offered) for key, each in self._stored.items()}
        return stored == {(each.kind, each.own_id): (each.data, each.offered) for each in rows}
