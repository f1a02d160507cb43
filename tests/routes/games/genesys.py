"""Genesys's routes."""

from sheets.genesys.models import CriticalInjury, Draft, Sheet
from tests.routes import fight, magic, packs, scenes
from tests.routes.route import GM, OWNER, SEATED, Id, Made, get, post

SHEET, ALLY, DRAFT, CHECK = Id("character"), Id("ally"), Id("draft"), Id("check")
ITEM, INJURY = Id("item"), Id("injury")
_HUMAN = {
    "archetype": "average-human",
    "career": "healer",
    "bought": ("skill:cool", "talent:second-wind"),
    "cart": {"knife": 1, "painkiller": 3},
}
_MODIFIER = {"does_0": "boost", "amount_0": 1, "on_0": "skill:cool"}
_TALENT = {"name": "Forager", "tier": 1, "strain": 0, "limit": "session", **_MODIFIER}
_WEAPON = {"name": "Sling", "skill": "ranged", "range": "short", "damage": 4, "qualities": "Pierce 1"}
_RATINGS = dict.fromkeys(("brawn", "agility", "intellect", "cunning", "willpower", "presence"), 2)
_SPELL = {"name": "Spark", "skill": "arcana", "difficulty": 2, "summary": "A light"}


def _human(player, name, **numbers):
    sheets = Sheet.objects.filter(character=player.makes(name=name, **_HUMAN))
    sheets.update(**numbers)
    return sheets.get()


def _start_check(player, **form):
    player.does("genesys-start", **form)
    return Draft.objects.get(seat=player.seat).id


def _injure(player, sheet, key):
    player.client.post(player.url("genesys-injury-pick", sheet.pk), {"key": key})
    return sheet.injuries.latest("id").id


def _doomed(campaign_id):
    crippled = CriticalInjury.objects.filter(sheet__character__campaign=campaign_id, key="crippled")
    crippled.update(key="the-end-is-nigh", unsettled=True)


def call_on(gm, character_id):
    gm.does("genesys-call", what="check", skill="cool", character=character_id)


def set_up(gm, owner, other):
    gm.does("genesys-magic", value=1)
    gm.does("genesys-time", value="session")
    sheet, ally = _human(owner, "Juno", wounds=9, strain=3), _human(other, "Oke", wounds=4)
    owner.does(
        "genesys-roll", _start_check(owner, character=sheet.pk, skill="charm", difficulty=0), faces="aa aa"
    )
    check = owner.last_entry()
    owner.does("genesys-autohealer", sheet.pk)
    owner.does("genesys-spell-add", sheet.pk, **_SPELL)
    owner.does("genesys-status-add", sheet.pk, status="disoriented", turns=1)
    owner.does("genesys-pending-add", sheet.pk, source="Aim", does="boost", amount=1)
    maimed, crippled = _injure(owner, sheet, "maimed"), _injure(owner, sheet, "crippled")
    owner.does("genesys-injury-decide", sheet.pk, maimed, value="left arm")
    Sheet.objects.filter(pk=sheet.pk).update(injuries_due=1)
    in_the_fight = magic.set_up(gm, owner) | fight.set_up(gm, owner, other)
    in_the_fight |= scenes.set_up(gm, owner, sheet, in_the_fight)
    Sheet.objects.filter(pk=sheet.pk).update(may_recover=True)
    gms_draft = _start_check(gm)
    gm.does("genesys-choose", gms_draft, "secret", value=0)
    return in_the_fight | {
        "character": sheet.pk,
        "ally": ally.pk,
        "allys_wounds": f"wounds:{ally.pk}",
        "allys_knife": ally.items.get(key="knife").id,
        "item": sheet.items.get(key="knife").id,
        "spell": sheet.spells.get().id,
        "use": sheet.uses.get().id,
        "status": sheet.statuses.get().id,
        "pending": sheet.pending.get().id,
        "injury": crippled,
        "maimed": maimed,
        "check": check.id,
        "gms_draft": gms_draft,
        "draft": _start_check(owner, character=sheet.pk, skill="medicine"),
    }


ROUTES = [
    *packs.GENESYS,
    *fight.ROUTES,
    *magic.ROUTES,
    *scenes.ROUTES,
    # The campaign
    get("catalogue", SEATED, data={"kind": "weapon"}),
    get("genesys-entry-new", SEATED, "talent"),
    post(
        "genesys-entry-add",
        SEATED,
        "skill",
        data={"name": "Sailing", "characteristic": "agility", "group": "general"},
    ),
    post(
        "genesys-entry-add", SEATED, "archetype", data={"name": "Elf", "wounds": 9, "strain": 9, **_RATINGS}
    ),
    post(
        "genesys-entry-add",
        SEATED,
        "career",
        data={"name": "Spy", "skills": ["cool", "charm", "stealth", "brawl"]},
    ),
    get("genesys-entry", SEATED, "talent", "forager"),
    get("genesys-entry", SEATED, "weapon", "knife"),
    post("genesys-entry-edit", GM, "talent", "forager", data=_TALENT),
    post("genesys-entry-edit", GM, "gear", "rope", data={"name": "Cord", "price": 3}),
    post("genesys-entry-offered", GM, "career", "knight", data={"value": 0}),
    post("genesys-setting", GM, data={"value": "modern"}),
    post("genesys-magic", GM, data={"value": 0}),
    post("genesys-point-spend", SEATED, data={"value": "players"}),
    post("genesys-point-spend", GM, data={"value": "gm"}),
    post("genesys-points", GM, "players", data={"value": 4}),
    post("genesys-time", GM, data={"value": "night"}),
    # The sheet
    get("genesys-sources", SEATED, SHEET),
    post("genesys-text", OWNER, SHEET, "desire", data={"value": "Peace"}),
    post("genesys-number", OWNER, SHEET, "wounds", data={"value": 3}),
    post("genesys-power", OWNER, SHEET, data={"value": "brilliant"}),
    post("genesys-power-use", OWNER, SHEET),
    post("genesys-ranks", OWNER, SHEET, "stealth", data={"value": 2}),
    post("genesys-career", OWNER, SHEET, "stealth", data={"value": 1}),
    get("genesys-talents", OWNER, SHEET),
    post("genesys-talent-add", OWNER, SHEET, data={"key": "dedication", "choice": "brawn"}),
    post("genesys-talent-remove", OWNER, SHEET, "second-wind"),
    post("genesys-talent-use", OWNER, SHEET, "second-wind"),
    get("genesys-spells", OWNER, SHEET),
    post("genesys-spell-add", OWNER, SHEET, data=_SPELL),
    post("genesys-spell-remove", OWNER, SHEET, Id("spell")),
    post("genesys-lift", GM, SHEET, Id("use")),
    # The loadout
    get("genesys-items", OWNER, SHEET),
    post("genesys-item-add", OWNER, SHEET, data={"key": "rope", "quantity": 2, "pay": 1}),
    get("genesys-item-custom", OWNER, SHEET, "weapon"),
    post("genesys-item-custom-add", OWNER, SHEET, "weapon", data=_WEAPON),
    get("genesys-item", OWNER, SHEET, ITEM),
    post("genesys-item-edit", OWNER, SHEET, ITEM, data=_WEAPON | {"quantity": 1, "condition": 1}),
    post("genesys-item-carry", OWNER, SHEET, ITEM, data={"value": "worn"}),
    post("genesys-item-remove", OWNER, SHEET, ITEM),
    # Advancement
    get("genesys-advance", OWNER, SHEET),
    post("genesys-buy", OWNER, SHEET, data={"value": "talent:grit"}),
    post("genesys-refund", OWNER, SHEET, data={"value": "skill:cool"}),
    get("genesys-awarding", GM),
    post("genesys-award", GM, data={"character": SHEET, "amount": 10, "why": "A rescue"}, foreign=422),
    get("genesys-session-ending", GM),
    post("genesys-session-end", GM, data={"character": SHEET, "amount": 10}, foreign=422),
    # Health
    get("genesys-damage", OWNER, SHEET),
    post("genesys-damage-take", OWNER, SHEET, data={"amount": 5, "track": "wounds", "soaked": 1}),
    get("genesys-heal", SEATED, SHEET),
    post("genesys-autohealer", OWNER, SHEET, data={"patient": ALLY}),
    get("genesys-statuses", OWNER, SHEET),
    post("genesys-status-add", OWNER, SHEET, data={"status": "staggered", "turns": 2}),
    post("genesys-status-end", OWNER, SHEET, Id("status")),
    post("genesys-pending-add", OWNER, SHEET, data={"source": "Cover", "does": "defense", "amount": 1}),
    post("genesys-pending-clear", OWNER, Id("pending")),
    post("genesys-pass-up", OWNER, SHEET, data={"value": "may_recover"}),
    # Injuries
    get("genesys-injuries", OWNER, SHEET),
    post("genesys-injury-roll", OWNER, SHEET, data={"d100": 38, "activations": 1, "vicious": 1, "other": 0}),
    post(
        "genesys-injury-pick",
        OWNER,
        SHEET,
        data={"key": "custom", "name": "Gash", "severity": 2, **_MODIFIER},
    ),
    post("genesys-injury-waive", OWNER, SHEET),
    get("genesys-injury", SEATED, SHEET, INJURY),
    post("genesys-injury-decide", OWNER, SHEET, INJURY, data={"value": "left leg"}),
    post("genesys-injury-state", OWNER, SHEET, INJURY, data={"value": "healed"}),
    post("genesys-doom", GM, SHEET, Id("injury"), data={"value": "lives"}, given=_doomed),
    post("genesys-injury-replace", OWNER, SHEET, Id("maimed")),
    # Checks
    post("genesys-start", OWNER, data={"character": SHEET, "skill": "brawl", "difficulty": 3, "item": ITEM}),
    post(
        "genesys-start",
        OWNER,
        data={"character": SHEET, "purpose": "injury", "patient": SHEET, "injury": INJURY},
    ),
    post("genesys-start", GM, data={"goal": "An ambush"}),
    post("genesys-choose", OWNER, DRAFT, "difficulty", data={"value": 3}),
    post("genesys-choose", OWNER, DRAFT, "opponent", data={"value": ALLY}),
    post("genesys-choose", OWNER, DRAFT, "item", data={"value": ITEM}),
    post("genesys-choose", OWNER, DRAFT, "treat", data={"value": Made("allys_wounds")}),
    post("genesys-switch", OWNER, DRAFT, "disoriented", data={"value": 0}),
    post("genesys-help", ("gm", "other"), DRAFT, ALLY, data={"value": 1}),
    post("genesys-oppose", SEATED, Id("gms_draft"), data={"value": 1}),
    post("genesys-cancel", OWNER, DRAFT),
    post("genesys-roll", OWNER, DRAFT, data={"faces": ""}),
    get("genesys-steps", OWNER, CHECK),
    get("genesys-option", OWNER, CHECK, "disarm"),
    post("genesys-spend", OWNER, CHECK, "boost-ally", data={"who": ALLY, "pay": "", "story": "A nod"}),
    post("genesys-spend", OWNER, CHECK, "disarm", data={"item": Id("allys_knife")}),
    get("genesys-amending", OWNER, CHECK),
    post("genesys-amend", OWNER, CHECK, data={"g": 2, "p": 1, "faces": "h"}),
]
