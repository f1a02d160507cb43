"""What Foundry VTT's files have in common, whatever their game."""

from itertools import islice

from campaign.inputs.loose import LooseJson, folded

_LOOKED_AT = 20
_MOST = 20_000


def body_of(document: LooseJson) -> LooseJson:
    """Older versions call it `data`."""
    return document["system"] if isinstance(document["system"].value, dict) else document["data"]


def system_of(document: LooseJson) -> str:
    stats = document["_stats"]
    named = (
        stats["systemId"] or stats["exportSource"]["systemId"] or document["flags"]["exportSource"]["system"]
    )
    return named.line()


def type_of(document: LooseJson) -> str:
    return folded(document["type"].line())


def documents_in(file: LooseJson) -> list[LooseJson]:
    """One, or a database's. There a later line replaces or deletes an earlier one of the same id."""
    if not isinstance(file.value, list):
        return [file]
    if not any(isinstance(body_of(each).value, dict) for each in islice(file, _LOOKED_AT)):
        return []
    latest = {each["_id"].line() or place: each for place, each in enumerate(islice(file, _MOST))}
    return [each for each in latest.values() if isinstance(body_of(each).value, dict)]
