"""Turning any file of content into a checked pack."""

from dataclasses import replace
from itertools import islice

from campaign.inputs import limits, spreadsheets
from campaign.inputs.loose import LooseJson, folded
from campaign.inputs.uploads import Upload
from campaign.packs.checking import check_count, checked
from campaign.people.models import GAMES
from rules.packs import FORMAT, VERSION, Pack, PackEntry, id_for
from rules.reference import listed
from rules.refusal import Refused


def require_game(found: str, wanted: str) -> None:
    if wanted and found != wanted:
        raise Refused(f"That file is for {GAMES[found].name}, and this campaign plays {GAMES[wanted].name}.")


def _what_to_choose(game_id: str) -> str:
    sources = (source for game in GAMES.values() if game_id in ("", game.id) for source in game.packs.sources)
    return f"Choose a pack, a spreadsheet, or content from {listed(dict.fromkeys(sources), 'or')}."


def read_pack(upload: Upload, game_id: str = "") -> Pack:
    """With no game, either's is read."""
    pack = pack_in(upload, game_id)
    if pack:
        return pack
    if upload.is_cells:
        raise Refused(
            "No row of that is a header. One needs a column called Name, and others as in the templates. "
            + _what_to_choose(game_id)
        )
    raise Refused(f"That file is JSON, but holds no content that Tableside knows. {_what_to_choose(game_id)}")


def pack_in(upload: Upload, game_id: str = "") -> Pack | None:
    """None for a file that no reader knows."""
    if upload.is_zip:
        upload.check_size()
    else:
        upload.check_is_text(_what_to_choose(game_id))
    pack = _from_cells(upload, game_id) if upload.is_cells else _from_json(upload.document)
    if pack is None:
        return None
    require_game(pack.game, game_id)
    name = pack.name or upload.name or "Imported content"
    return checked(replace(pack, name=name, id=id_for(pack.id or name)), GAMES[pack.game].packs.format)


def _from_json(document: LooseJson) -> Pack | None:
    if document["format"].line().casefold() == FORMAT:
        return _own(document)
    return next(filter(None, (GAMES[each].packs.read(document) for each in sorted(GAMES))), None)


def _from_cells(upload: Upload, game_id: str) -> Pack | None:
    """A header that could be either game's is taken as this one's."""
    every = [each for game in GAMES.values() for each in game.packs.layouts]
    tables, unread = spreadsheets.tables_in(upload, [each for each in every if game_id in ("", each.game)])
    if not tables:
        return None
    game = GAMES[tables[0].layout.game]
    if any(each.layout.game != game.id for each in tables):
        raise Refused("That workbook has sheets for both games. Split it.")
    check_count(sum(len(each.rows) for each in tables))
    pack = game.packs.read_tables(tables)
    for table in tables:
        pack.skipped += table.skipped
        pack.warnings += table.warnings
    if unread:
        pack.warnings.append(f"These sheets have no header, and are left out: {listed(unread)}.")
    return pack


def _own(document: LooseJson) -> Pack:
    if (document["version"].number() or VERSION) > VERSION:
        raise Refused("That pack was made for a newer Tableside. Upgrade this one to read it.")
    game = GAMES.get(folded(document["game"].line()))
    if game is None:
        raise Refused(f"That pack's “game” should be {listed(sorted(GAMES), 'or')}.")
    if not isinstance(document["entries"].value, dict):
        raise Refused("That pack's “entries” should be an object, with a list for each kind.")
    key, name, author, revision = (document[each].line() for each in ("id", "name", "author", "revision"))
    pack = Pack(game.id, key, name, author, revision)
    kinds = game.packs.format.kinds
    for title, entries in islice(document["entries"].items(), limits.LIST):
        kind = title.casefold()
        if kind not in kinds or not isinstance(entries.value, list):
            pack.skipped.append(f"“{title[:40]}”: it should be a list, and one of {listed(kinds, 'or')}.")
            continue
        check_count(len(pack.entries) + len(entries.value))
        for number, each in enumerate(entries, 1):
            data = dict(each.value) if isinstance(each.value, dict) else {}
            offered = data.pop("offered", True)
            pack.entries.append(
                PackEntry(kind, data, LooseJson(offered).flag(), f"{kind.capitalize()} {number}")
            )
    return pack
