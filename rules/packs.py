"""A pack: one file of content for one game."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any, NamedTuple

from rules.layers import Amendment, Key, Layer, Layered, Packs
from rules.values import Named

FORMAT = "tableside-pack"
VERSION = 1
LONGEST_ID = 40

Data = dict[str, Any]
Rename = Callable[[str, str], str]
"""Given a kind and an id, gives the id to use instead."""


def _shortened(text: str) -> str:
    if len(text) <= LONGEST_ID:
        return text
    return f"{text[: LONGEST_ID - 11].rstrip('-')}-{sha256(text.encode()).hexdigest()[:10]}"


def id_for(name: str) -> str:
    """Épée fine gives "epee-fine". A name in another script is told from others by its digest."""
    plain = re.sub(r"[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", name.casefold()))
    words = re.findall(r"[a-z0-9]+", plain)
    if not words or any(each.isalnum() and not each.isascii() for each in plain):
        words.append(sha256(plain.encode(errors="replace")).hexdigest()[:8])
    return _shortened("-".join(words))


def scoped(owner: str, key: str) -> str:
    """The id under which a campaign knows an entry of a pack, or a part of an entry."""
    return _shortened(f"{owner}--{key}")


@dataclass
class PackEntry:
    """Its `data` is as a file has it, so its ids are the pack's own."""

    kind: str
    data: Data
    offered: bool = True
    where: str = ""  # in its file, for a message
    warnings: list[str] = field(default_factory=list)

    @property
    def id(self) -> str:
        return str(self.data["id"])

    @property
    def name(self) -> str:
        return str(self.data["name"])

    @property
    def key(self) -> Key:
        return self.kind, self.id


@dataclass
class Pack:
    game: str
    id: str = ""
    name: str = ""
    author: str = ""
    revision: str = ""
    entries: list[PackEntry] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # each with its place and its reason
    warnings: list[str] = field(default_factory=list)

    def document(self) -> Data:
        """Its file."""
        lists: dict[str, list[Data]] = {}
        for each in self.entries:
            lists.setdefault(each.kind, []).append(each.data | ({} if each.offered else {"offered": False}))
        heading = {name: getattr(self, name) for name in ("game", "id", "name", "author", "revision")}
        return {"format": FORMAT, "version": VERSION, **heading, "entries": lists}


class Kind(NamedTuple):
    model: type[Named]
    one: str
    many: str
    shares_ids_with: str = ""  # another kind


class PackFormat(ABC):
    """What one game's packs can hold. An entry with a shipped one's id takes its place."""

    game: str
    kinds: Mapping[str, Kind]

    @abstractmethod
    def catalogue(self, packs: Packs) -> Layered[Any]:
        """What a campaign would have, with these and nothing of its own."""

    @abstractmethod
    def is_shipped(self, kind: str, key: str) -> bool: ...

    @abstractmethod
    def is_secret(self, kind: str) -> bool:
        """Whether only GMs may read such entries."""

    @abstractmethod
    def read(self, kind: str, data: Data) -> Named:
        """One entry of a file. A bad one raises `Refused` or a `ValidationError`."""

    @abstractmethod
    def relinked(self, kind: str, data: Data, needed: Rename, mentioned: Rename) -> Data:
        """A copy with new ids. Its own is `mentioned`, and so is any entry that it could do without."""

    def faults(self, kind: str, key: str, catalogue: Layered[Any]) -> Iterable[str]:
        """Why an entry would do less than it says."""
        return ()

    def written(self, entry: Named) -> Data:
        return entry.stored()

    def needs(self, kind: str, data: Data) -> set[Key]:
        found: set[Key] = set()

        def note(its_kind: str, key: str) -> str:
            found.add((its_kind, key))
            return key

        self.relinked(kind, data, note, lambda _, key: key)
        return found

    def with_needs(self, keys: Iterable[Key], data_of: Callable[[str, str], Data | None]) -> set[Key]:
        """These, and whatever they cannot do without. `data_of` gives None where there is no need to look."""
        found = set(keys)
        waiting = list(found)
        while waiting:
            kind, key = waiting.pop()
            data = data_of(kind, key)
            new = self.needs(kind, data) - found if data else set()
            found |= new
            waiting += new
        return found

    def key_in_campaign(self, pack_id: str, kind: str, key: str) -> str:
        return key if self.is_shipped(kind, key) else scoped(pack_id, key)

    def amendments(self, entries: Iterable[PackEntry], keys: Mapping[Key, str]) -> Iterator[Amendment]:
        """With the ids that a campaign knows them by."""

        def rename(kind: str, key: str) -> str:
            return keys.get((kind, key), key)

        for each in entries:
            entry = self.kinds[each.kind].model.model_validate(
                self.relinked(each.kind, each.data, rename, rename)
            )
            yield Amendment(each.kind, entry.id, entry, None if each.offered else False)

    def alone(self, pack: Pack) -> Layered[Any]:
        """A catalogue with just this pack, under its own ids."""
        return self.catalogue(Packs((Layer(pack.name, tuple(self.amendments(pack.entries, {}))),)))
