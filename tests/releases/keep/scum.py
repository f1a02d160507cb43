"""Two evenings of Scum and Villainy, and a crew that has only just met."""

from campaign.scum.models import Asset, Contact, Faction, Feature, Job, StarSystem
from sheets.scum.models import Activity, Consequence, Draft, Friend, Group, Harm, Item, Roll
from tests.releases.keep.people import Table

_PILOT = (
    *("playbook=pilot", "ability=keen-eye", "heritage=spacer", "background=military"),
    *(f"add_dot={each}" for each in ("scramble", "study", "skulk", "sway")),
    *("friend=Ansa", "rival=Corvo", "vice=gambling"),
)
_OWN_PLAYBOOK = (
    *("playbook=custom", "custom_playbook=Diver", "custom_trigger=depth or nerve"),
    *("custom_major=scramble", "custom_minor=rig", "starting=custom", "custom_starting=Deep Breath"),
    *("ability=custom", "custom_ability=Cold Blood", "custom_ability_summary=You never shiver."),
    *("heritage=custom", "custom_heritage=Reef-born", "vice=custom", "custom_vice=Old films"),
)
_SHIP = (
    *("ship=stardancer", "name=Bad Penny", "reputation=Daring", "improve=engines", "improve=comms"),
    *("ability=leverage", "upgrade=lucky-charm", "upgrade=vault", "contact=Marlo"),
)
_FACTION = {"name": "The Combine", "segments": 6, "tier": 2, "goal": "Buy the gate"}


def _start(player, sheet="", what="helm", **choices):
    player.does("scum-start", character=sheet, what=what)
    return _choose(player, **choices)


def _choose(player, **choices):
    draft = player.newest(Draft)
    for field, value in choices.items():
        player.does("scum-choose", draft, field, value=value)
    return draft


def _roll(player, draft, faces):
    player.does("scum-roll", draft, faces=faces)
    return player.last_entry().id


def _give(gm, sheet, **form):
    gm.does("scum-consequence-give", sheet, **{"kind": "harm"} | form)
    return gm.newest(Consequence)


def _by_hand(player, sheet, **numbers):
    for field, value in numbers.items():
        player.does("scum-number", sheet, field, value=value, page=f"edit:{sheet}")


def _chart(table):
    gm = table.gm
    gm.does("chart-add", "faction", **_FACTION)
    gm.does("chart-add", "system", name="Far Reach", segments=6)
    table.made |= {"faction": gm.newest(Faction), "star": gm.newest(StarSystem)}
    gm.does("faction-number", table.made["faction"], "status", value=2)
    gm.does("star-number", table.made["star"], "heat", value=2)


def _crew(table):
    gm, sam, priya, ines = (table.people[each] for each in ("Morgan", "Sam", "Priya", "Ines"))
    made = table.made
    for key, player, name in (
        ("character", sam, "Juno"),
        ("hand", sam, "Vesna"),
        ("spent", sam, "Wick"),
        ("ally", priya, "Oke"),
        ("mate", priya, "Bex"),
    ):
        made[key] = player.makes(*_PILOT, f"name={name}")
    diver = made["custom"] = ines.makes(*_OWN_PLAYBOOK, "name=Kestrel")
    effect = {"perk0-does": "dice", "perk0-amount": 1, "perk0-on": "scramble", "perk0-when": "under water"}
    ines.does("scum-list-add", diver, "ability", shipped="custom", name="Gills", summary="Swim.", **effect)
    ines.does("scum-list-add", diver, "item", shipped="custom", name="Harpoon", load=2, fine=1)
    for shipped in ("side-job", "visions", "heart-to-heart", "the-way", "patch"):
        sam.does("scum-list-add", made["hand"], "ability", shipped=shipped)
    sam.chooses("ship-wizard", *_SHIP)
    gm.does("ship-wizard-finish")
    for shipped in ("shields", "home-cooking", "problem-solvers"):
        gm.does("ship-list-add", "feature", shipped=shipped)
    gm.does(
        "ship-list-add", "feature", name="Moon Pool", summary="A wet dock.", kind="gear", boxes=1, **effect
    )
    priya.does("ship-text", "reputation", value="Daring, mostly")
    _chart(table)
    gm.does("chart-add", "faction", **_FACTION | {"name": "The Pale Hand", "secret": 1})
    gm.does("chart-notes", "faction", gm.newest(Faction), value="They own the governor", base="")
    gm.does("chart-add", "system", name="The Unlit Rock", segments=8, secret=1)
    made |= {
        "shields": Feature.objects.get(content_id="shields").id,
        "charm": Feature.objects.get(content_id="lucky-charm").id,
        "contact": gm.newest(Contact),
        "item": Item.objects.filter(sheet=made["character"]).earliest("id").id,
        "friend": Friend.objects.filter(sheet=made["character"]).earliest("id").id,
    }


def _first_job(table):
    gm, sam, priya, ines = (table.people[each] for each in ("Morgan", "Sam", "Priya", "Ines"))
    made = table.made
    gm.does("session-start")
    gm.does("scum-new-job")
    job = gm.newest(Job)
    sam.does("job-plan", job, "name", value="The wet vault")
    sam.does("job-plan", job, "plan", value="social")
    _roll(gm, _start(gm, what="engagement"), "4")
    rolled = _roll(sam, _start(sam, made["character"], goal="Dock unseen", push_die=1), "6 3 1")
    sam.does("scum-amend", rolled)
    rolled = _roll(sam, _choose(sam, position="desperate"), "")
    sam.does("scum-tick", rolled, clock=table.clock("The vault door", kind="progress"))
    priya.does("scum-resist", _give(gm, made["ally"], level=2, text="Cracked rib"))
    _roll(priya, priya.newest(Draft), "5 2 1")
    _by_hand(priya, made["mate"], stress=8)
    _roll(priya, _start(priya, made["mate"], push_die=1), "5 4 1")
    priya.does("scum-trauma-take", made["mate"], name="Cold")
    _roll(gm, _start(gm, what="fortune", secret=1, goal="Is the guard awake"), "2")
    ines.does("scum-item", made["custom"], Item.objects.get(name="Harpoon").id, value=1)
    gm.does("job-choose", job, "payoff", value=6)
    gm.does("job-payoff", job, pleased=made["faction"])
    sam.does("job-share-evenly", job)
    gm.does("job-upkeep-skip", job, system="engines", faces="6")
    gm.does("job-heat", job)
    gm.does("job-downtime-start", job)
    priya.does("scum-activity-do", made["ally"], "train", track="insight")
    priya.does("scum-activity-do", made["ally"], "project")
    _roll(priya, _choose(priya, goal="A quiet engine"), "5 3")
    gm.does("job-downtime-end", job)


def _second_job(table):
    """It stops in downtime, with cred to share, and an entanglement and an overindulgence to settle."""
    gm, sam, made = table.gm, table.people["Sam"], table.made
    hand = made["hand"]
    gm.does("session-start")
    gm.does("scum-new-job")
    job = made["job"] = gm.newest(Job)
    _give(sam, hand, level=1, text="Winded", now=1)
    made["harm"] = gm.newest(Harm)
    gm.does("ship-system", "hull", "damage", value=1)
    gm.does("job-choose", job, "payoff", value=4)
    gm.does("job-payoff", job)
    gm.does("job-entangle", job, value="collectors")
    gm.does("job-downtime-start", job)
    sam.does("scum-activity-do", hand, "acquire")
    _roll(sam, _choose(sam, goal="A skiff"), "4 4")
    made |= {"acquired": gm.newest(Activity), "asset": gm.newest(Asset)}
    sam.does("scum-activity-do", hand, "vice")
    _roll(sam, _choose(sam), "6")
    made["overdone"] = gm.newest(Activity)
    _by_hand(sam, hand, cred=2, stash=4, stress=2, playbook_xp=8, prowess_xp=6, unplaced_xp=1)
    _by_hand(sam, made["character"], stash=4, armor_adjustment=1)
    for field, value in {"cred": 5, "xp": 8, "boxes": 1}.items():
        gm.does("scum-crew-number", field, value=value, page="ship-edit")


def _leave_waiting(table):
    gm, noor, sam, priya, ines = (table.people[each] for each in ("Morgan", "Noor", "Sam", "Priya", "Ines"))
    made = table.made
    gm.does("scum-end-session")
    ines.does("scum-answer", made["custom"], answer0=1, answer1=0, answer2=2)
    draft = _start(sam, made["hand"])
    sam.does("scum-lead", draft)
    _roll(sam, draft, "4 2")
    made["group"] = gm.newest(Group)
    made["roll"] = _roll(sam, _start(sam, made["character"], position="controlled"), "4 2")
    made["roll_row"] = gm.newest(Roll)
    _by_hand(sam, made["spent"], stress=9)
    _give(gm, made["spent"], level=3, text="Broken leg", now=1)
    made["overflowing"] = _give(gm, made["spent"], level=3, text="Shot", now=1)
    made["waiting"] = _give(gm, made["character"], level=2, text="Burned")
    ines.does("scum-resist", _give(gm, made["custom"], level=2, text="The bends"))
    made["resistance_draft"] = gm.newest(Draft)
    priya.does("scum-activity-do", made["ally"], "project")
    made["downtime_draft"] = _choose(priya, goal="A false transponder")
    made["fortune_draft"] = _start(gm, what="fortune", secret=1, goal="Who tipped them off")
    made["engagement_draft"] = _start(noor, what="engagement")
    made["draft"] = _start(sam, made["character"], goal="Slip the blockade")


def played(browsers):
    table = Table(browsers, "scum", "The Bad Penny", "Noor", "Sam", "Priya", "Ines")
    table.settle_in()
    _crew(table)
    table.keep_notes()
    _first_job(table)
    table.talk()
    _second_job(table)
    _leave_waiting(table)
    table.close_the_evening()
    return table


def just_begun(browsers):
    """The ship is still in its wizard, a job has had no step, and a group action no roll."""
    table = Table(browsers, "scum", "No Ship Yet", "Sam")
    gm, sam = table.gm, table.people["Sam"]
    hand = sam.makes(*_PILOT, "name=Vesna")
    sam.chooses("ship-wizard", *_SHIP)
    _chart(table)
    gm.does("scum-new-job")
    sam.does("scum-lead", _start(sam, hand))
    table.made |= {"hand": hand, "job": gm.newest(Job), "group": gm.newest(Group)}
    return table
