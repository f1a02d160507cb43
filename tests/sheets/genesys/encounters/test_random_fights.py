import random
from collections import Counter

from campaign.genesys.catalogue import catalogue_of
from rules.genesys.injuries import INJURIES
from rules.genesys.turns import Maneuver
from sheets.genesys.checks.spending import affordable
from sheets.genesys.encounters.fight import needed_fight
from sheets.genesys.models import Attack, Check, Draft, Item
from tests.sheets.genesys.encounters.table import add, begin, offers, this_turn
from tests.sheets.genesys.play.taps import NO_PANELS, give, passes, post
from tests.sheets.scum.play import everything

QUALITIES = "Auto-Fire, Blast 4, Burn 2, Concussive 1, Ensnare 1, Knockdown, Sunder, Stun 2, Accurate 4"


def _on_a_card(rng, gm, check, anyone):
    rolled = Attack.objects.filter(roll=check, state="open").first()
    choices = []
    if options := affordable(gm.seat, check, catalogue_of(gm.campaign), fighting=True):
        form = {"who": anyone, "item": rng.choice([*Item.objects.all()])}
        choices += [("spend", (check.entry_id, rng.choice(options).id), form)]
    if rolled and (buyable := offers(rolled)):
        key = rng.choice(buyable).purchase.key
        choices += [("buy-effect", (check.entry_id,), {"key": key})] * 4 + [
            ("put-back", (check.entry_id,), {"key": key})
        ]
    if rolled and check.net.passed:
        choices += [("apply", (check.entry_id,), {})] * 2
    return rng.choice(choices) if choices and rng.random() < (0.9 if rolled else 0.4) else None


def _random_tap(rng, gm, sheets):
    """A route, its arguments and its data. Some will be refused."""
    fight, anyone = needed_fight(gm.campaign), rng.choice(sheets)
    if (draft := Draft.objects.last()) and rng.random() < 0.9:
        aiming = ("target", (draft.id,), {"value": anyone})
        auto_fire = ("choose", (draft.id, "auto_fire"), {"value": 1})
        rolls = [("roll", (draft.id,), {})] * 4 + [aiming, auto_fire, ("cancel", (draft.id,), {})]
        return rng.choice(rolls) if draft.opponent_id else aiming
    if (check := Check.objects.order_by("id").last()) and (tap := _on_a_card(rng, gm, check, anyone)):
        return tap
    sheet = rng.choice([each.sheet for each in fight.standing if not fight.claim_objection(each)] or sheets)
    item = sheet.items.filter(kind="weapon").first() or ""
    return rng.choice(
        [
            *[
                ("next", (), {"turn": this_turn()})
                if fight.encounter.acted
                else ("attack", (sheet.pk,), {"item": item})
            ]
            * 5,
            *[
                (
                    "maneuver",
                    (sheet.pk,),
                    {"maneuver": rng.choice(list(Maneuver)), "ally": anyone, "item": item},
                )
            ]
            * 2,
            ("next", (), {"turn": this_turn()}),
            ("engage", (sheet.pk,), {"value": anyone}),
            ("injury-pick", (anyone.pk,), {"key": rng.choice(list(INJURIES)[:-1])}),
        ]
    )


def test_a_random_fight_never_overspends_and_is_undone_back_to_the_start(
    gm, sam, ambush, tamsin, idris, monkeypatch
):
    rng = random.Random(1)
    monkeypatch.setattr("rules.dice.SystemDice.roll", lambda self, sides: rng.randint(1, sides))
    gun = {"attack": "Gun", "skill": "ranged-light", "range": "long", "damage": 3, "crit": 2, "agility": 4}
    gang = add(gm, ambush, "Gang", kind="minion", size=6, wounds=8, **gun)
    boss = add(gm, ambush, "Boss", kind="nemesis", wounds=40, **gun)
    for sheet in (tamsin, idris):
        give(gm, sheet, "bow", carry="worn")
    Item.objects.filter(kind="weapon").update(qualities=QUALITIES)
    passes(gm, "session")
    sheets = [tamsin, gang, idris, boss]
    begin(gm, ambush, *sheets)
    beginning, version, done = everything(), gm.version(), Counter()
    for _ in range(120):
        route, args, data = _random_tap(rng, gm, sheets)
        response = post(gm, route, *args, **data)
        assert response.status_code in (200, 403, 404, 422)
        done[route] += response.status_code == 200
        if check := Check.objects.order_by("id").last():
            assert min(check.balance.values()) >= 0
    assert all(done[route] for route in ("roll", "buy-effect", "spend", "apply", "maneuver", "next")), done
    assert all(min(check.balance.values()) >= 0 for check in Check.objects.all())
    assert all("Boss" in each for each in (gm.sees("dashboard"), sam.sees("sheet", tamsin.pk)))
    passes(gm, "encounter")
    for entry in gm.campaign.entries.filter(version__gt=version, undoable=True).order_by("-version"):
        gm.does("undo", entry.id, headers=NO_PANELS)
    assert everything() == beginning
