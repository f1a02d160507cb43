"""Scum and Villainy's routes."""

from sheets.scum.models import Consequence, Draft, Roll, Sheet
from tests.routes import packs, ship_and_jobs
from tests.routes.route import GM, OWNER, SEATED, Id, get, post

SHEET, DRAFT, ROLL, CLOCK = Id("character"), Id("draft"), Id("roll"), Id("clock")
WAITING, OVERFLOWING, FRIEND = Id("waiting"), Id("overflowing"), Id("friend")
_HARM = {"kind": "harm", "level": 1, "text": "Bruised"}
_PILOT = {
    "playbook": "pilot",
    "ability": "keen-eye",
    "dots": ("scramble", "study", "skulk", "sway"),
    "heritage": "spacer",
    "background": "military",
    "friend": "Ansa",
    "rival": "Corvo",
    "vice": "gambling",
}


def _pilot(player, name, **numbers):
    sheets = Sheet.objects.filter(character=player.makes(name=name, **_PILOT))
    sheets.update(**numbers)
    return sheets.get()


def _start_roll(player, sheet):
    player.does("scum-start", character=sheet.pk, what="helm")
    return Draft.objects.get(seat=player.seat).id


def _give(gm, sheet, **form):
    gm.does("scum-consequence-give", sheet.pk, kind="harm", **form)
    return Consequence.objects.latest("id").id


def call_on(gm, character_id):
    gm.does("scum-call", what="study", character=character_id)


def set_up(gm, owner, other):
    underway = ship_and_jobs.set_up(gm, owner, _pilot(owner, "Vesna", cred=2, stash=4), _pilot(other, "Bex"))
    sheet = _pilot(owner, "Juno", stash=4, armor_adjustment=1)
    spent = _pilot(owner, "Wick", stress=9)
    ally = _pilot(other, "Oke", stress=0)
    draft = _start_roll(owner, sheet)
    owner.does("scum-choose", draft, "position", value="controlled")
    owner.does("scum-roll", draft, faces="4 2")
    roll = owner.last_entry()
    _give(gm, spent, level=3, text="Broken leg", now=1)
    return underway | {
        "character": sheet.pk,
        "spent": spent.pk,
        "ally": ally.pk,
        "item": sheet.items.first().id,
        "friend": sheet.friends.first().id,
        "roll": roll.id,
        "roll_row": Roll.objects.get(entry=roll).id,
        "overflowing": _give(gm, spent, level=3, text="Shot", now=1),
        "waiting": _give(gm, sheet, level=2, text="Burned"),
        "draft": _start_roll(owner, sheet),
    }


ROUTES = [
    *packs.SCUM,
    get("scum-calling", GM),
    post(
        "scum-call",
        GM,
        data={
            "what": "helm",
            "character": Id("ally"),
            "goal": "Hold on",
            "position": "desperate",
            "effect": 1,
            "clock": Id("clock"),
        },
    ),
    *ship_and_jobs.ROUTES,
    post("scum-crew-number", SEATED, "gambits", data={"value": 1}),
    post("scum-crew-number", GM, "quality", data={"value": 1}),
    post("scum-new-job", GM),
    # The sheet
    post("scum-text", OWNER, SHEET, "alias", data={"value": "Ace"}),
    post("scum-number", OWNER, SHEET, "stress", data={"value": 3}),
    post("scum-healing", OWNER, SHEET, data={"value": 1}),
    post("scum-load", OWNER, SHEET, data={"value": "light"}),
    post("scum-item", OWNER, SHEET, Id("item"), data={"value": 1}),
    post("scum-armor", OWNER, SHEET, "armor", data={"value": 1}),
    post("scum-cash-out", OWNER, SHEET),
    post("scum-position", OWNER, SHEET, data={"value": "desperate"}),
    get("scum-trauma", OWNER, Id("spent")),
    post("scum-trauma-take", OWNER, Id("spent"), data={"name": "Cold"}),
    get("scum-flashback", OWNER, SHEET),
    post("scum-flashback-pay", OWNER, SHEET, data={"story": "A bribe", "price": 1, "then": "sway"}),
    get("scum-gather", OWNER, SHEET),
    get("scum-list", OWNER, SHEET, "item"),
    post("scum-list-add", OWNER, SHEET, "item", data={"shipped": "custom", "name": "Rope", "load": 1}),
    get("scum-part", OWNER, SHEET, "friend", FRIEND),
    post("scum-part-edit", OWNER, SHEET, "friend", FRIEND, data={"name": "Ansa", "bond": "rival"}),
    post("scum-part-remove", OWNER, SHEET, "friend", FRIEND),
    # Rolls
    post("scum-start", OWNER, data={"character": SHEET, "what": "helm", "goal": "Dock"}),
    post("scum-start", SEATED, data={"what": "fortune"}),
    post("scum-start", GM, data={"what": "engagement"}),
    post("scum-choose", OWNER, DRAFT, "position", data={"value": "desperate"}),
    post("scum-choose", OWNER, DRAFT, "clock", data={"value": CLOCK}),
    post("scum-choose", OWNER, DRAFT, "assistant", data={"value": Id("ally")}),
    post("scum-assist", ("gm", "other"), DRAFT, Id("ally"), data={"value": 1}),
    post("scum-choose", OWNER, DRAFT, "perks", data={"value": "0:Keen Eye"}),
    post("scum-choose", OWNER, DRAFT, "system", data={"value": "engines"}),
    post("scum-lead", OWNER, DRAFT, given=ship_and_jobs.no_group),
    post("scum-cancel", OWNER, DRAFT),
    post("scum-roll", OWNER, DRAFT, data={"faces": "6 1"}),
    get("scum-steps", OWNER, ROLL),
    get("scum-tick-clocks", OWNER, ROLL),
    post("scum-tick", OWNER, ROLL, data={"clock": CLOCK, "ticks": ""}),
    post("scum-tick", GM, ROLL, data={"clock": CLOCK, "ticks": 5}),
    post("scum-amend", OWNER, ROLL),
    post("scum-withdraw", OWNER, ROLL),
    # Consequences
    get("scum-consequence", OWNER, SHEET, data=_HARM | {"roll": Id("roll_row")}),
    post("scum-consequence-give", OWNER, SHEET, data=_HARM | {"roll": Id("roll_row")}),
    post("scum-consequence-give", GM, SHEET, data={"kind": "complication", "level": 1, "clock": CLOCK}),
    post("scum-take", OWNER, WAITING),
    post("scum-resist", OWNER, WAITING),
    post("scum-use-armor", OWNER, WAITING, data={"value": "armor"}),
    post("scum-use-ship-armor", OWNER, WAITING, ship_and_jobs.SHIELDS),
    post("scum-protect", ("gm", "other"), WAITING, data={"value": Id("ally")}),
    post("scum-dismiss", OWNER, WAITING),
    post("scum-dismiss", GM, OVERFLOWING),
    get("scum-overflow", GM, OVERFLOWING),
    post("scum-overflow-settle", GM, OVERFLOWING, data={"name": "Lost an arm", "death": 0}),
]
