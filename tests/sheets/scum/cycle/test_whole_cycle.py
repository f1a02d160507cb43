import random

import pytest

from campaign.scum.models import JobStep
from rules.scum.job import CYCLE, Step
from sheets.scum.models import Activity, Consequence, Draft
from sheets.scum.sheet.lookup import own_sheet
from tests.kept_state import queries_made
from tests.sheets.scum.cycle.job_taps import (
    NO_PANELS,
    Trail,
    current,
    do,
    faction,
    gain,
    home,
    new_job,
    put,
    scar,
    star,
    step,
    system,
    tap,
    work,
    wound,
)
from tests.sheets.scum.play import roll


@pytest.fixture
def seasoned(juno, oke, ship):
    """A crew with something for every activity to work on. Gives a friendly faction and a hot system."""
    gain(juno, "Side Job", "Leverage", "Home Cooking", "Flesh Wound", "Vault")
    put(ship, cred=6)
    put(home(), heat=6)
    put(system("hull"), damage=2, boost=1)
    for sheet in (juno, oke):
        put(sheet, stress=3, cred=3, stash=5, armor_used=1)
        wound(sheet, Winded=1, Burned=2, Shot=3)
        scar(sheet, "Cold")
    return faction(status=3), star(heat=7, wanted=3, segments=2)


def test_every_step_and_activity_is_undone_exactly(gm, sam, priya, juno, oke, seasoned, dice):
    union, reach = seasoned
    dice += [5, 1, 4]

    def newest():
        return Activity.objects.latest("id").id

    taps = [
        lambda: new_job(gm),
        lambda: step(sam, "plan", "plan", value="social"),
        lambda: tap(sam, "scum-load", juno.pk, value="light"),
        lambda: roll(gm, None, "engagement", "4"),
        lambda: step(gm, "payoff", angered=union),
        lambda: step(sam, "share", character=juno, into="stash"),
        lambda: step(gm, "upkeep-skip", faces="6", system="comms"),
        lambda: step(gm, "heat"),
        lambda: step(gm, "entangle", faces="6 2"),
        lambda: step(gm, "settle", how="pay", purse="crew"),
        lambda: step(gm, "downtime-start"),
        lambda: work(sam, juno, "recover", "6 6"),
        lambda: work(sam, juno, "lay-low", "6 1"),
        lambda: work(sam, juno, "acquire", "4 4", goal="A tug"),
        lambda: tap(sam, "scum-raise", newest()),
        lambda: do(sam, juno, "side-job", purse="ship"),
        lambda: do(sam, juno, "leverage", faction=union, star=reach),
        lambda: do(priya, oke, "home-cooking"),
        lambda: do(priya, oke, "repair", system="hull"),
        lambda: do(priya, oke, "train", track="insight", purse="ship"),
        lambda: work(priya, oke, "craft", "6 1", goal="A decoy", purse="ship"),
        lambda: work(priya, oke, "project", "6 1", goal="A new drive", purse="ship"),
        lambda: work(priya, oke, "vice", "6"),
        lambda: tap(priya, "scum-excess-pay", newest(), value="lost"),
        lambda: tap(sam, "scum-done", juno.pk, value=1),
        lambda: tap(gm, "faction-goals-roll", faction=union),
        lambda: new_job(gm),
        lambda: step(gm, "plan", "system", value=reach),
        lambda: step(gm, "payoff"),
        lambda: step(gm, "share-evenly"),
        lambda: step(gm, "upkeep-pay"),
        lambda: step(gm, "downtime-start"),
        lambda: step(gm, "downtime-end"),
    ]
    trail = Trail(gm)
    for each in taps:
        each()
        trail.note()
    assert trail.undo_all() == len(taps)


def _random_tap(rng, sheets, union, stars):
    """A route, its arguments and its data. Many will be refused."""

    def recent(rows):
        return rng.choice(list(rows.order_by("-id").values_list("id", flat=True)[:2]) or [999])

    job, sheet, star_id = current(), rng.choice(sheets).pk, rng.choice(stars).id
    picks = {"faction": union.id, "star": star_id, "character": sheet, "angered": union.id}
    picks |= {"system": rng.choice(["hull", "comms"]), "track": rng.choice(["insight", "resolve"])}
    picks |= {"into": rng.choice(["cred", "stash"]), "purse": "ship"}
    if draft := Draft.objects.first():
        if "goal" not in draft.choices:
            return "scum-choose", (draft.id, "goal"), {"value": "Something"}
        if rng.random() < 0.7:
            return "scum-roll", (draft.id,), {}
    if job.in_downtime and rng.random() < 0.65:
        price = rng.choice(["stash", "debt", "heat"])
        return rng.choice(
            [
                *(("scum-activity-do", (sheet, each.id), picks) for each in CYCLE.activities),
                *[("scum-raise", (recent(Activity.objects),), {})] * 2,
                *[("scum-excess-pay", (recent(Activity.objects.filter(overdone=True)),), {"value": price})],
            ]
        )
    ways = CYCLE.entanglement(job.entanglement_id).ways if job.entanglement_id else ()
    picks |= {"how": rng.choice(ways).does if ways else "play", "purse": rng.choice(["crew", sheet])}
    steps = ("payoff", "share", "share-evenly", "upkeep-pay", "upkeep-skip", "heat", "entangle", "settle")
    return rng.choice(
        [
            *((f"job-{each}", (job.id,), picks) for each in (*steps, *steps[-2:], "downtime-start")),
            ("job-step", (job.id,), {"value": rng.choice(list(Step))}),
            ("job-plan", (job.id, "system"), {"value": star_id}),
            ("scum-take", (recent(Consequence.objects),), {}),
            ("scum-new-job", (), {}),
        ]
    )


def test_random_play_never_breaks_and_is_undone_back_to_the_start(gm, juno, oke, seasoned, job, monkeypatch):
    rng, (union, reach) = random.Random(3), seasoned
    monkeypatch.setattr("rules.dice.SystemDice.roll", lambda self, sides: rng.randint(1, sides))
    trail, stars = Trail(gm), [home(), reach]
    for turn in range(110):
        route, args, data = _random_tap(rng, [juno, oke], union, stars)
        headers = NO_PANELS if turn % 5 else {}
        assert gm.post(route, *args, page="jobs", headers=headers, **data).status_code < 500
        trail.note()
    assert len({each.kind for each in Activity.objects.all()}) > 5
    assert {"payoff", "upkeep", "heat", "entanglement", "end"} <= {e.step for e in JobStep.objects.all()}
    assert trail.undo_all() > 35


def test_the_pages_of_downtime_take_no_more_queries_as_the_crew_grows(gm, sam, priya, juno, downtime):
    def join_in(sheet, kind):
        wound(sheet, Burned=2)
        scar(sheet, "Cold")
        put(sheet, cred=1)
        work(gm, sheet, kind, "1 1", goal="A lead")

    def choices(kind):
        dots = ("scramble", "study", "skulk", "sway")
        past = {"heritage": "spacer", "background": "labor", "friend": "A", "rival": "B", "vice": "faith"}
        made = priya.makes(name="Hand", playbook="pilot", ability="hedonist", dots=dots, **past)
        faction()
        join_in(own_sheet(priya.seat, made.id), kind)

    def queries():
        counts = []
        for person, *page in ((gm, "dashboard"), (gm, "jobs"), (sam, "jobs"), (sam, "sheet", juno.pk)):
            with queries_made(cold=True) as captured:
                assert "Raise Recover" in person.get(*page).content.decode()
            counts.append(len(captured))
        return counts

    star(wanted=1)
    gm.does("clock-add", name="Alarm", segments=4, kind="danger")
    join_in(juno, "recover")
    for kind in ("recover", "lay-low", "acquire", "project"):
        choices(kind)
    few = queries()
    for kind in ("recover", "lay-low", "acquire", "project"):
        choices(kind)
    assert queries() == few
