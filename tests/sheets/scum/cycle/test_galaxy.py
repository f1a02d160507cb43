import pytest

from campaign.scum.models import Faction, StarSystem
from tests.sheets.scum.cycle.job_taps import (
    activity_refusal,
    faction,
    gain,
    home,
    prepare,
    read,
    refusal,
    star,
    step,
    tap,
)
from tests.sheets.scum.play import choose, lines

SECRET = "Zanzibar"
UNION = {"name": "The Dock Union", "tier": 2, "segments": 8, "goal": "Corner the fuel trade"}

pytestmark = pytest.mark.usefixtures("job")


def all_sent_to(person, sheet):
    """Every page that a player has, and the answers to writes from tabs that are far behind."""
    pages = [person.get(name) for name in ("party", "history", "jobs", "job-log", "factions", "dashboard")]
    pages.append(person.get("sheet", sheet.pk))
    pages += [person.get("scum-activity", sheet.pk, "leverage"), person.get("scum-activities", sheet.pk)]
    for page in ("factions", "jobs", "dashboard"):
        pages.append(person.does("chat", text="Hm", page=page, headers={"X-Since": "0"}))
    sent = "".join(page.content.decode() for page in pages)
    assert "Lose 1 status with" in sent
    return sent


def test_whatever_is_done_to_hidden_factions_and_systems_stays_with_the_gm(gm, sam, juno, dice):
    gain(juno, "Leverage")
    hidden = {"name": f"{SECRET} Cartel", "goal": f"Rule {SECRET}", "secret": 1}
    tap(gm, "chart-add", "faction", **UNION | hidden)
    tap(gm, "chart-add", "system", name=f"{SECRET} Deep", segments=6, secret=1)
    cartel, deep = Faction.objects.get(), StarSystem.objects.latest("id")
    tap(gm, "chart-edit", "faction", cartel.id, **UNION | hidden | {"name": f"{SECRET} Ring"})
    tap(gm, "star-number", deep.id, "heat", value=8)
    tap(gm, "star-number", deep.id, "lying_low", value=2)
    dice += [4, 1]
    tap(gm, "faction-goals-roll", faction=cartel)
    step(gm, "payoff", pleased=cartel, pleased_by=3)
    step(gm, "entangle", value="cooperation")
    step(gm, "settle", how="status", faction=cartel)
    gm.undoes()
    step(gm, "downtime-start")
    step(gm, "step", value="entanglement")
    draft = choose(gm, prepare(sam, juno, "lay-low"), star=deep)
    for kind, name in (("faction", "Old Guard"), ("system", "Drift")):
        gone = (faction if kind == "faction" else star)(f"{SECRET} {name}", secret=True)
        tap(gm, "chart-remove", kind, gone.id)
    refusals = [
        activity_refusal(sam, juno, "leverage", faction=cartel, star=home()),
        activity_refusal(gm, juno, "leverage", faction=cartel, star=deep),
        refusal(sam, "scum-travel", value=deep),
        refusal(sam, "scum-choose", draft.id, "star", value=deep),
        refusal(sam, "scum-roll", draft.id),
        sam.get("chart", "faction", cartel.id).content.decode(),
        sam.get("faction-goals").content.decode(),
    ]
    assert SECRET not in all_sent_to(sam, juno) + "".join(refusals)
    assert f"{SECRET} Ring" in gm.sees("history")


def test_a_known_factions_secret_goal_and_all_notes_stay_with_the_gm(gm, sam, juno, dice):
    gain(juno, "Leverage")
    step(gm, "downtime-start")
    tap(gm, "chart-add", "faction", **UNION | {"goal": f"Rule {SECRET}", "goal_secret": 1, "secret": 1})
    union = Faction.objects.get()
    for kind, row in (("faction", union), ("system", home())):
        tap(gm, "chart-notes", kind, row.id, value=f"Paid by {SECRET}", base="")
    tap(gm, "chart-reveal", "faction", union.id)
    tap(gm, "faction-number", union.id, "status", value=1)
    dice += [6, 6]
    tap(gm, "faction-goals-roll", faction=union)
    assert lines(sam) == []
    gm.undoes()
    tap(gm, "faction-number", union.id, "filled", value=7)
    sent = all_sent_to(sam, juno)
    assert "The Dock Union" in sent
    assert SECRET not in sent
    assert "7 of 8" not in sent
    assert gm.get("factions").content.decode().count(f"Paid by {SECRET}") >= 2


def test_a_refused_undo_does_not_name_the_hidden_change_that_blocks_it(gm, sam, juno):
    union = faction(status=1)
    gain(juno, "Leverage")
    step(gm, "heat")
    step(gm, "downtime-start")
    tap(sam, "scum-activity-do", juno.pk, "leverage", faction=union, star=home())
    leaned = gm.last_entry()
    tap(gm, "chart-edit", "faction", union.id, **UNION | {"name": SECRET, "secret": 1})
    tap(gm, "faction-number", union.id, "status", value=-1)
    reason = refusal(sam, "undo", leaned.id)
    assert "builds on this" in reason
    assert SECRET not in reason


def test_the_system_that_the_crew_is_in_cannot_be_hidden_or_removed(gm, sam):
    deep = star()
    step(gm, "plan", "system", value=deep)
    assert "The Reach" in sam.sees("factions")
    hide = {"name": "The Reach", "segments": 6, "secret": 1}
    assert "cannot be hidden" in refusal(gm, "chart-edit", "system", deep.id, **hide)
    assert "Move them first" in refusal(gm, "chart-remove", "system", deep.id)


def test_one_button_rolls_each_chosen_factions_tier_and_ticks_its_clock(gm, dice):
    tiers = [faction(f"Tier {tier}", tier=tier, filled=tier) for tier in range(1, 6)]
    dice += [3, 5, 1, 6, 2, 2, 6, 6, 1, 1]
    tap(gm, "faction-goals-roll", faction=[each.id for each in tiers[:4]])
    assert [read(each, "filled") for each in tiers] == [2, 4, 6, 8, 5]
    assert lines(gm)[-1].endswith("4 → 8 of 8, achieved")
    assert "already full" in refusal(gm, "faction-goals-roll", faction=tiers[3])
    assert "at least one" in refusal(gm, "faction-goals-roll")


@pytest.mark.parametrize(("filled", "after"), [(8, 0), (5, 5)], ids=["achieved", "under way"])
def test_a_new_goal_empties_the_clock_only_of_one_achieved(gm, filled, after):
    union = faction(goal="Win the vote", filled=filled)
    tap(gm, "chart-edit", "faction", union.id, **UNION)
    assert read(union, "filled") == after
