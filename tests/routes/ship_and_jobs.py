"""Scum and Villainy's routes for the ship, jobs, downtime, factions, teamwork and advancement.

They have their own characters, and hold up no others.
"""

from campaign.scum.models import Asset, Crew, Faction, Job, JobStep, PreparedJob, StarSystem
from sheets.scum.models import Activity, Draft, Group, Roll, Session, Sheet, ShipDraft
from tests.routes.route import GM, OWNER, SEATED, Id, get, post

HAND, MATE, JOB, GROUP = Id("hand"), Id("mate"), Id("job"), Id("group")
FACTION, STAR, SHIELDS, CHARM = Id("faction"), Id("star"), Id("shields"), Id("charm")
CONTACT, ASSET, ACQUIRED, OVERDONE = Id("contact"), Id("asset"), Id("acquired"), Id("overdone")
_OTHER = ("gm", "other")
_BLUEPRINT = {
    "ship": "stardancer",
    "name": "Bad Penny",
    "reputation": "Daring",
    "improvements": ["engines", "comms"],
    "ability": "leverage",
    "upgrades": ["lucky-charm", "vault"],
    "contact": "Marlo",
}
_STAR = {"name": "Far Reach", "segments": 6, "secret": 0}
_FACTION = _STAR | {"name": "The Combine", "tier": 2, "goal": "Buy the gate", "hegemony": 0, "goal_secret": 0}
_FACTION |= {"status": 0}
_PERK = {"does": "dice", "amount": 1, "on": "helm", "only": "calm", "when": "docking", "extras": 0}
_PERKS = {f"perk0-{name}": value for name, value in (_PERK | {"reach": "self", "price": "xp"}).items()}
_FEATURE = {"name": "Tow Cable", "summary": "It tows.", "kind": "gear", "boxes": 1}
_PREPARED = {
    "name": "Dead Freight",
    "client": "Marlo",
    "target": "A crate",
    "pay": "8",
    "twist": "",
    "notes": "",
}
_PREPARED |= {"clock1-name": "Alarm", "clock1-segments": 4, "clock1-kind": "danger", "clock1-secret": 1}
_ANSWERS = {f"answer{each}": 1 for each in range(3)}


def _downtime_roll(owner, sheet, kind, faces, goal=""):
    owner.does("scum-activity-do", sheet.pk, kind)
    draft = Draft.objects.get(seat=owner.seat).id
    owner.does("scum-choose", draft, "goal", value=goal)
    owner.does("scum-roll", draft, faces=faces)
    return Activity.objects.latest("id").id


def _lead(owner, sheet):
    owner.does("scum-start", character=sheet.pk, what="helm")
    draft = Draft.objects.get(seat=owner.seat).id
    owner.does("scum-lead", draft)
    owner.does("scum-roll", draft, faces="4 2")
    return Group.objects.latest("id").id


def set_up(gm, owner, hand, mate):
    """Job 1 is in downtime with its other steps undone. A group action and the xp questions are open."""
    campaign = gm.campaign
    ShipDraft.objects.create(campaign=campaign, choices=_BLUEPRINT)
    gm.does("ship-wizard-finish")
    ShipDraft.objects.create(campaign=campaign, choices=_BLUEPRINT)
    for shipped in ("shields", "home-cooking", "problem-solvers"):
        gm.does("ship-list-add", "feature", shipped=shipped)
    for shipped in ("side-job", "visions", "heart-to-heart", "the-way", "patch"):
        owner.does("scum-list-add", hand.pk, "ability", shipped=shipped)
    owner.does("scum-consequence-give", hand.pk, kind="harm", level=1, text="Winded", now=1)
    gm.does("chart-add", "faction", **_FACTION)
    gm.does("chart-add", "system", **_STAR)
    gm.does("ship-system", "hull", "damage", value=1)
    gm.does("scum-new-job")
    crew = Crew.objects.get(campaign=campaign)
    gm.does("job-entangle", crew.job.id, value="collectors")
    gm.does("job-downtime-start", crew.job.id)
    gm.does("scum-end-session")
    gm.does("prepared-add", **_PREPARED)
    made = {
        "prepared": PreparedJob.objects.get(campaign=campaign).id,
        "acquired": _downtime_roll(owner, hand, "acquire", "4 4", "A skiff"),
        "overdone": _downtime_roll(owner, hand, "vice", "6"),
        "group": _lead(owner, hand),
    }
    Crew.objects.filter(campaign=campaign).update(cred=5, xp=8, boxes=1)
    Job.objects.filter(crew=crew).update(unshared=2)
    Faction.objects.filter(campaign=campaign).update(status=2)
    StarSystem.objects.filter(campaign=campaign).update(heat=2)
    Sheet.objects.filter(pk=hand.pk).update(stress=2, playbook_xp=8, prowess_xp=6, unplaced_xp=1)
    return made | {
        "hand": hand.pk,
        "mate": mate.pk,
        "harm": hand.harms.get().id,
        "job": crew.job.id,
        "faction": Faction.objects.get(campaign=campaign).id,
        "star": StarSystem.objects.get(campaign=campaign, name=_STAR["name"]).id,
        "shields": crew.features.get(content_id="shields").id,
        "charm": crew.features.get(content_id="lucky-charm").id,
        "contact": crew.contacts.get().id,
        "asset": Asset.objects.get(crew=crew).id,
    }


def _no_ship(campaign_id):
    Crew.objects.filter(campaign=campaign_id).update(ship_id="")


def _no_entanglement(campaign_id):
    Job.objects.filter(crew=campaign_id).update(entanglement_id="")


def _no_downtime(campaign_id):
    JobStep.objects.filter(job__crew=campaign_id).delete()


def _no_questions(campaign_id):
    Session.objects.filter(campaign=campaign_id).update(open=False)


def no_group(campaign_id):
    Group.objects.filter(campaign=campaign_id).update(open=False)


def _nobody_has_rolled(campaign_id):
    Roll.objects.filter(campaign=campaign_id).update(group=None)


ROUTES = [
    get("prepared-new", GM),
    post("prepared-add", GM, data=_PREPARED),
    post("prepared-keep", GM, data={"label": "Name", "result": "Cold Welcome"}),
    get("prepared", GM, Id("prepared")),
    post("prepared-edit", GM, Id("prepared"), data=_PREPARED | {"pay": "6"}),
    post("prepared-offered", GM, Id("prepared"), data={"value": 1}),
    post("prepared-discard", GM, Id("prepared")),
    post("scum-new-job", GM, data={"prepared": Id("prepared")}),
    get("factions", SEATED, data={"sort": "goal", "group": "tier", "show": "for"}),
    # The ship
    get("ship-wizard", SEATED, given=_no_ship),
    post("ship-wizard-decide", SEATED, "name", data={"value": "Long Odds"}, given=_no_ship),
    post("ship-wizard-decide", SEATED, "custom_hull", data={"value": 2}, given=_no_ship),
    post("ship-wizard-decide", SEATED, "unimprove", data={"value": "comms"}, given=_no_ship),
    post("ship-wizard-step", SEATED, data={"step": "review", "after": ""}, given=_no_ship),
    post("ship-wizard-surprise", SEATED, given=_no_ship),
    post("ship-wizard-discard", SEATED, given=_no_ship),
    post("ship-wizard-finish", SEATED, given=_no_ship),
    get("ship", SEATED),
    get("ship-edit", GM),
    get("ship-print", SEATED, data={"blank": 1}),
    post("ship-text", SEATED, "name", data={"value": "Long Odds"}),
    post("ship-text", SEATED, "notes", data={"value": "It leaks", "base": ""}),
    post("ship-system", SEATED, "engines", "damage", data={"value": 1}),
    post("ship-system", SEATED, "engines", "dead", data={"value": 1}),
    post("ship-system", GM, "engines", "rating", data={"value": 3}),
    post("ship-box", SEATED, CHARM),
    post("ship-armor", SEATED, SHIELDS, data={"value": 1}),
    get("ship-list", SEATED, "feature", data={"kind": "gear"}),
    get("ship-list", SEATED, "asset"),
    post("ship-list-add", SEATED, "feature", data={"shipped": "workshop", "with_box": 1}),
    post("ship-list-add", SEATED, "feature", data=_FEATURE | _PERKS),
    post("ship-list-add", SEATED, "contact", data={"name": "Ferro", "favourite": 0}),
    get("ship-part", SEATED, "feature", SHIELDS),
    get("ship-part", SEATED, "contact", CONTACT),
    post("ship-part-edit", SEATED, "feature", CHARM, data=_FEATURE),
    post("ship-part-edit", SEATED, "asset", ASSET, data={"name": "A barge", "quality": 1, "count": 2}),
    post("ship-part-remove", SEATED, "feature", SHIELDS),
    post("ship-part-remove", SEATED, "asset", ASSET),
    # Factions and star systems
    get("factions", SEATED),
    post("scum-heat-carries", GM, data={"value": 1}),
    post("scum-travel", SEATED, data={"value": STAR}),
    get("faction-goals", GM),
    post("faction-goals-roll", GM, data={"faction": FACTION}),
    post("faction-number", GM, FACTION, "status", data={"value": -3}),
    post("faction-number", GM, FACTION, "filled", data={"value": 2}),
    post("star-number", GM, STAR, "heat", data={"value": 3}),
    post("star-number", GM, STAR, "wanted", data={"value": 1}),
    get("chart-new", GM, "faction"),
    post("chart-add", GM, "faction", data=_FACTION | {"name": "The Ashen"}),
    get("chart", GM, "system", STAR),
    post("chart-edit", GM, "system", STAR, data=_STAR | {"segments": 4}),
    post("chart-reveal", GM, "faction", FACTION),
    post("chart-remove", GM, "faction", FACTION),
    post("chart-notes", GM, "faction", FACTION, data={"value": "They are broke", "base": ""}),
    # A job
    get("jobs", SEATED),
    get("job-log", SEATED, data={"before": 2}),
    post("job-step", GM, JOB, data={"value": "heat"}),
    post("job-plan", SEATED, JOB, "plan", data={"value": "social"}),
    post("job-plan", SEATED, JOB, "detail", data={"value": "An old friend"}),
    post("job-plan", GM, JOB, "system", data={"value": STAR}),
    post("job-choose", GM, JOB, "payoff", data={"value": 6}),
    post("job-choose", GM, JOB, "aggravations", data={"value": "killing"}),
    post("job-payoff", GM, JOB, data={"pleased": FACTION, "pleased_by": 1}),
    post("job-share", OWNER, JOB, data={"character": HAND, "into": "stash"}),
    post("job-share-evenly", SEATED, JOB),
    post("job-upkeep-pay", GM, JOB, data={"purse": HAND}),
    post("job-upkeep-skip", GM, JOB, data={"system": "engines", "faces": "6"}),
    post("job-heat", GM, JOB),
    post("job-entangle", GM, JOB, data={"value": "", "faces": "6 1"}, given=_no_entanglement),
    post(
        "job-settle",
        GM,
        JOB,
        data={"how": "module", "module": SHIELDS, "faction": FACTION, "character": HAND},
    ),
    # Downtime, and money
    post("job-downtime-start", GM, JOB, given=_no_downtime),
    post("job-downtime-end", GM, JOB),
    get("scum-activities", OWNER, HAND),
    post("scum-done", OWNER, HAND, data={"value": 1}),
    *(get("scum-activity", OWNER, HAND, kind) for kind in ("train", "repair", "leverage")),
    post("scum-activity-do", OWNER, HAND, "train", data={"track": "insight", "purse": "ship"}),
    post("scum-activity-do", OWNER, HAND, "repair", data={"system": "hull"}),
    post("scum-activity-do", OWNER, HAND, "leverage", data={"faction": FACTION, "star": STAR}),
    *(post("scum-activity-do", OWNER, HAND, kind) for kind in ("lay-low", "side-job", "home-cooking")),
    post("scum-raise", OWNER, ACQUIRED, data={"purse": "pocket"}),
    get("scum-excess", OWNER, OVERDONE),
    post("scum-excess-pay", OWNER, OVERDONE, data={"value": "stash"}),
    post("scum-away", OWNER, HAND, data={"value": 1}),
    get("scum-cred", OWNER, HAND),
    post("scum-cred-move", OWNER, HAND, data={"to": MATE, "amount": 1}),
    # Abilities
    get("scum-ability", OWNER, HAND, data={"perk": "0:Patch"}),
    post("scum-ability-use", OWNER, HAND, data={"perk": "0:Visions", "extras": 1}),
    post("scum-ability-use", OWNER, HAND, data={"perk": "0:Heart to Heart", "ally": MATE}),
    post("scum-ability-use", OWNER, HAND, data={"perk": "0:The Way", "cost": 2}),
    post("scum-ability-use", OWNER, HAND, data={"perk": "0:Patch", "harm": Id("harm")}),
    # A group action
    post("scum-join", _OTHER, GROUP, data={"value": MATE}),
    post("scum-group-finish", OWNER, GROUP, data={"perk": "1:Commander"}),
    post("scum-group-call-off", OWNER, GROUP, given=_nobody_has_rolled),
    # The end of a session
    post("scum-end-session", GM, given=_no_questions),
    post("scum-close-session", GM),
    get("scum-questions", OWNER, HAND),
    post("scum-answer", OWNER, HAND, data=_ANSWERS),
    post("scum-place-xp", OWNER, HAND, data={"value": "playbook"}),
    get("scum-advance", OWNER, HAND),
    post("scum-advance-ability", OWNER, HAND, data={"shipped": "daredevil"}),
    post("scum-advance-dot", OWNER, HAND, data={"value": "scrap"}),
    post("scum-advance-dot", OWNER, HAND, data={"value": "rig", "perk": "0:Problem Solvers"}),
    get("ship-questions", SEATED),
    post("ship-answer", SEATED, data=_ANSWERS | {"answer3": 0}),
    get("ship-advance", SEATED),
    post("ship-advance-buy", SEATED, data={"gain": "ability", "shipped": "cargo-eye"}),
    post("ship-advance-buy", SEATED, data={"gain": "system", "system": "hull"}),
    post("ship-advance-buy", SEATED, data={"gain": "quality", "purse": "ship"}),
]
