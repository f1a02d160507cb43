"""Sorting, grouping and filtering the factions. The choice is in the page's name, so updates follow it."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Self
from urllib.parse import parse_qsl, urlencode

from campaign.people.models import Seat
from campaign.scum.models import Faction


class Way(NamedTuple):
    label: str
    of: Callable[[Faction], Any]
    for_gms: bool = False  # since it would tell a player a secret


def _side(faction: Faction) -> tuple[int, str]:
    if faction.status:
        return (0, "Against the crew") if faction.status < 0 else (1, "For the crew")
    return 2, "Neutral"


_WAYS = {
    "sort": {
        "name": Way("Name", lambda each: 0),
        "status": Way("Status", lambda each: each.status),
        "tier": Way("Tier", lambda each: -each.tier),
        "goal": Way("Nearest its goal", lambda each: -each.filled / each.segments, for_gms=True),
    },
    "group": {
        "none": Way("None", lambda each: (0, "")),
        "side": Way("Side", _side),
        "tier": Way("Tier", lambda each: (-each.tier, f"Tier {each.numeral}")),
        "hegemony": Way(
            "Hegemony", lambda each: (0, "The Hegemony") if each.hegemony else (1, "Others"), True
        ),
    },
    "show": {
        "all": Way("All", lambda each: True),
        "against": Way("Against the crew", lambda each: each.status < 0),
        "for": Way("For the crew", lambda each: each.status > 0),
        "goals": Way("With a goal", lambda each: each.goal, for_gms=True),
        "hidden": Way("GM only", lambda each: each.secret, for_gms=True),
        "known": Way("Revealed", lambda each: not each.secret, for_gms=True),
    },
}


def ways_for(seat: Seat) -> dict[str, dict[str, str]]:
    """The labels of each list's choices. The first is the default."""
    return {
        name: {key: way.label for key, way in ways.items() if seat.is_gm or not way.for_gms}
        for name, ways in _WAYS.items()
    }


class Listing(NamedTuple):
    sort: str
    group: str
    show: str

    @classmethod
    def read(cls, query: str, seat: Seat) -> Self:
        asked = dict(parse_qsl(query))
        return cls(
            *(
                asked[name] if asked.get(name) in ways else next(iter(ways))
                for name, ways in ways_for(seat).items()
            )
        )

    @property
    def page(self) -> str:
        query = urlencode(
            {name: key for name, key in self._asdict().items() if key != next(iter(_WAYS[name]))}
        )
        return f"factions?{query}" if query else "factions"

    def groups(self, factions: Iterable[Faction]) -> dict[str, list[Faction]]:
        sort, group, show = (_WAYS[name][key].of for name, key in self._asdict().items())
        groups: dict[str, list[Faction]] = {}
        for each in sorted(
            filter(show, factions), key=lambda each: (group(each), sort(each), each.name.casefold())
        ):
            groups.setdefault(group(each)[1], []).append(each)
        return groups
