"""The routes of packs, which both games have, and those of Scum and Villainy's catalogue."""

import json

from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.packs import library, previews
from campaign.packs.models import LibraryPack
from campaign.scum.models import CatalogueEntry, Crew
from tests.packs.documents import pack
from tests.packs.files import add, read
from tests.routes.route import ANYONE, GM, OWNER, SEATED, Id, Made, get, post

_ENTRY = {"scum": "vice", "genesys": "ability"}
_SIGN_UP_FIRST = dict.fromkeys(("owner", "other", "visitor"), 302)
_NOT_THEIRS = _SIGN_UP_FIRST | {"stranger": 404}
_PLAYBOOK = {
    "name": "Envoy",
    "summary": "Talks",
    "xp_trigger": "tact",
    "contacts": "Ansa",
    "starting": "Poise",
}
_PLAYBOOK |= {"dot0": "sway", "dot1": "sway", "dot2": "study"}
_SHIP = {"name": "Tug", "gambits": 1, "starts_with": "galley"}
_SHIP |= {
    f"{name}_{each}": 2 for name in ("ratings", "caps") for each in ("hull", "engines", "comms", "weapons")
}


def set_up(gm):
    game = gm.campaign.game_id
    first, second = (
        pack(game, name, **{_ENTRY[game]: [{"name": f"{name} songs"}]}) for name in ("Sea", "Sky")
    )
    add(gm, first)
    library.keep(gm.seat.user_id, read(second))
    own = ("scum-entry-add", "vice") if game == "scum" else ("genesys-entry-add", "gear")
    gm.does(*own, name="Whittling")
    return {
        "pack": gm.campaign.packs.get().id,
        "kept_pack": LibraryPack.objects.get(user=gm.seat.user).id,
        "pack_token": previews.keep(read(second), f"the walk at {gm.campaign.id}"),
        "pack_file": lambda: SimpleUploadedFile("a.json", json.dumps(second).encode()),
        "layout": gm.campaign.game.packs.layouts[0].id,
    }


def _no_ship(campaign_id):
    Crew.objects.filter(campaign=campaign_id).update(ship_id="")


def _with_faith_changed(campaign_id):
    data = {"id": "faith", "name": "Zeal"}
    CatalogueEntry.objects.create(campaign_id=campaign_id, kind="vice", key="faith", data=data)


SHARED = [
    get("packs", GM),
    post("pack-choose", GM, data={"file": Made("pack_file")}, status=302),
    post("pack-choose", GM, data={"kept": Id("kept_pack"), "cells": ""}, status=302),
    get("pack-preview", GM, Made("pack_token")),
    post(
        "pack-preview", GM, Made("pack_token"), data={"leave_out": "", "replaces": "", "beside": 0, "keep": 1}
    ),
    post("pack-save", GM, data={"name": "Ours", "author": "Morgan", "keep": 1}, status=302),
    get("pack-spreadsheet", GM, Made("layout")),
    get("pack-file", GM, Id("pack")),
    post("pack-remove", GM, Id("pack")),
    get("library", ANYONE, but=_SIGN_UP_FIRST),
    post("library", ANYONE, data={"file": Made("pack_file")}, status=302),
    get("library-preview", ANYONE, Made("pack_token"), but=_SIGN_UP_FIRST),
    post("library-preview", ANYONE, Made("pack_token"), data={"leave_out": ""}, status=302),
    get("library-file", GM, Id("kept_pack"), but=_NOT_THEIRS),
    post("library-delete", GM, Id("kept_pack"), status=302, but=_NOT_THEIRS),
    get(
        "find",
        SEATED,
        data={"in": "feed", "find": "entries", "into": "x", "q": "a", "topic": "", "from": "3"},
    ),
    get("wizard-entering", SEATED),
    post("session-start", GM, data={"number": 12}),
]

GENESYS = [
    post("wizard-enter", SEATED, data={"name": "Old Hand", "archetype": "elf", "career": "healer"}),
    post("wizard-ready-made", SEATED, data={"value": "healer"}),
    post("character-pin", OWNER, Id("character"), data={"thing": "skill:Cool", "value": 1}),
]

SCUM = [
    post("wizard-ready-made", SEATED, data={"value": "pilot"}),
    post("character-pin", OWNER, Id("character"), data={"thing": "action:Doctor", "value": 1}),
    post("wizard-enter", SEATED, data={"name": "Old Hand", "playbook": "pilot"}),
    get("ship-wizard-entering", SEATED, given=_no_ship),
    post("ship-wizard-enter", GM, data={"name": "Old Boat", "ship": "stardancer"}, given=_no_ship),
    post("scum-new-job", GM, data={"counted_as": 9}),
    get("scum-catalogue", GM, data={"kind": "ship"}),
    get("scum-entry-new", GM, "playbook", data={"copy_of": "pilot"}),
    *(get("scum-entry-new", GM, kind) for kind in ("playbook", "ship", "upgrade", "vice", "item")),
    post("scum-entry-add", GM, "playbook", data=_PLAYBOOK),
    post("scum-entry-add", GM, "ship", data=_SHIP | {"copy_of": "stardancer"}),
    get("scum-entry", GM, "ship", "stardancer"),
    post("scum-entry-edit", GM, "playbook", "pilot", data=_PLAYBOOK),
    post("scum-entry-offered", GM, "vice", "faith", data={"value": 0}),
    post("scum-entry-restore", GM, "vice", "faith", given=_with_faith_changed),
    get("scum-entry-part", GM, "playbook", "pilot", "abilities", "keen-eye"),
    get("scum-entry-part", GM, "ship", "stardancer", "features", "new"),
    post("scum-entry-part-save", GM, "playbook", "pilot", "items", "new", data={"name": "Charts", "load": 1}),
    post("scum-entry-part-remove", GM, "playbook", "pilot", "abilities", "keen-eye"),
]
