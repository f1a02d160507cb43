import pytest

from campaign.clocks.models import Clock
from campaign.scum.models import Crew, Feature, Job
from rules.scum.content import CONTENT
from sheets.scum.models import Activity, Boon, Consequence, Draft, Group, Item, Roll, Sheet
from tests.evenings.evening import SEEDS, Evening
from tests.sheets.scum.crew.aboard import launch, put
from tests.sheets.scum.cycle.job_taps import new_job, star
from tests.sheets.scum.play import add_clock

TRACKS = ("insight_xp", "prowess_xp", "resolve_xp", "playbook_xp", "unplaced_xp")
ONLY_MOVE_IT_ABOUT = ("job-share", "job-share-evenly", "scum-cred-move", "scum-place-xp")


class ScumEvening(Evening):
    unrelated_text = ("scum-text", "alias")

    def amounts(self):
        crew, sheets = Crew.objects.get(), list(Sheet.objects.all())
        return {
            "cred": crew.cred + crew.job.unshared + sum(each.cred + each.stash for each in sheets),
            "xp": crew.xp + sum(getattr(each, track) for each in sheets for track in TRACKS),
            "dots": sum(getattr(each, action.id) for each in sheets for action in CONTENT.actions),
            **{f"stress {each.pk}": each.stress for each in sheets},
        }

    def check_move(self, route, added):
        if route in ONLY_MOVE_IT_ABOUT:
            assert (added["cred"], added["xp"]) == (0, 0)

    def check(self):
        crew = Crew.objects.get()
        assert crew.cred <= crew.hold.value
        for sheet in Sheet.objects.filter(character__status="active"):
            assert sheet.carried <= sheet.load_limit(crew.heavy_load).value
            assert (sheet.stress <= 9, sheet.cred <= 4) == (True, True)
        assert self.amounts()["dots"] == self.start["dots"] + len(self.standing("scum-advance-dot"))
        assert all(Feature.objects.filter(name=each.name).exists() for each in Boon.objects.all())
        for waiting in Consequence.objects.filter(state="waiting", roll__isnull=False):
            assert (waiting.roll.entry.undone, waiting.roll.given_up) == (False, False)
        assert not Activity.objects.filter(clock__deleted=True).exists()
        assert not Activity.objects.filter(overdone=True).exclude(job=crew.job).exists()
        assert not Job.objects.exclude(id=crew.job.id).exclude(entanglement_id="").exists()
        self.check_that_each_trauma_had_full_stress()

    def check_that_each_trauma_had_full_stress(self):
        """An amendment counts from when its roll was made."""

        def made(entry):
            return made(entry.amends) if entry.amends else entry.version

        for trauma in self.standing("scum-trauma-take"):
            (track,) = (name for name, added in self.added[trauma.id].items() if added)
            earlier = (each for each in self.entries(undone=False) if made(each) < trauma.version)
            assert self.start[track] + sum(self.added[each.id][track] for each in earlier) == 9

    def moves(self):
        if (draft := Draft.objects.last()) and self.rng.random() < 0.9:
            return self.in_the_builder(draft)
        sheet, ally = self.rng.sample(list(Sheet.objects.all()), 2)
        if sheet.trauma_due:
            return [("scum-trauma-take", (sheet.pk,), {"name": f"Scar {self.rng.random()}"})]
        return self.rng.choice([self.in_action, self.in_action, self.in_a_job, self.in_a_job, self.growing])(
            sheet.pk, ally.pk
        )

    def in_the_builder(self, draft):
        pick, chosen = self.rng.choice, []
        if draft.type == "action":
            chosen = [(name, pick([0, 1])) for name in ("push_die", "gambit", "sets_up")] + [
                ("position", pick(["controlled", "risky", "desperate"])),
                ("assistant", pick(["", self.any(Sheet.objects)])),
                ("clock", self.any(Clock.objects)),
            ]
        elif draft.type == "downtime":
            chosen = [
                ("goal", "A thing"),
                pick([("clock", self.any(Clock.objects)), ("star", self.reach.id)]),
            ] * 2
        return [
            *(("scum-choose", (draft.id, name), {"value": value}) for name, value in chosen),
            ("scum-choose", (draft.id, "extra"), {"value": pick([-1, 1, 2])}),
            *[("scum-roll", (draft.id,), {})] * 4,
            pick([("scum-lead", (draft.id,), {}), *[("scum-roll", (draft.id,), {})] * 2]),
            pick([("scum-cancel", (draft.id,), {}), ("scum-roll", (draft.id,), {})]),
        ]

    def in_action(self, sheet, ally):
        pick, rolls = self.rng.choice, list(Roll.objects.order_by("id"))
        roll = pick(rolls[-pick([1, 6]) :] or [Roll(entry_id=999)])
        waiting, group = self.any(Consequence.objects.filter(state="waiting")), self.any(Group.objects)
        setback = {
            "kind": pick(["harm", "effect", "position", "complication"]),
            "text": "Cut",
            "roll": roll.id or "",
        }
        item = self.any(Item.objects.filter(sheet=sheet))
        return [
            *[("scum-start", (), {"character": sheet, "what": pick(["helm", "rig", "prowess"])})] * 3,
            *[("scum-amend", (roll.entry_id,), {})] * 3,
            ("scum-withdraw", (roll.entry_id,), {}),
            ("scum-tick", (roll.entry_id,), {"clock": self.any(Clock.objects)}),
            *[("scum-consequence-give", (sheet,), setback | {"level": pick([1, 1, 2])})] * 2,
            (pick(["scum-take", "scum-resist", "scum-dismiss"]), (waiting,), {}),
            pick(
                [
                    ("scum-use-armor", (waiting,), {"value": "armor"}),
                    ("scum-protect", (waiting,), {"value": ally}),
                ]
            ),
            pick([("scum-join", (group,), {"value": sheet}), ("scum-group-finish", (group,), {})]),
            ("scum-flashback-pay", (sheet,), {"story": "A bribe", "price": 2}),
            ("scum-load", (sheet,), {"value": pick(["light", "normal", "heavy"])}),
            *[("scum-item", (sheet, item), {"value": pick([1, 1, 0])})] * 3,
        ]

    def in_a_job(self, sheet, ally):
        pick, job = self.rng.choice, Crew.objects.get().job
        here, activity = (job.id,), self.any(job.activities.all())
        if job.in_downtime and self.rng.random() < 0.8:
            return [
                *(
                    ("scum-activity-do", (sheet, kind), {})
                    for kind in ("project", "project", "vice", "recover")
                ),
                ("scum-activity-do", (sheet, pick(["acquire", "lay-low"])), {}),
                ("scum-activity-do", (sheet, "train"), {"track": "prowess", "purse": "ship"}),
                ("scum-raise", (activity,), {"purse": pick(["ship", "pocket"])}),
                ("scum-excess-pay", (activity,), {"value": "stash"}),
            ]
        return [
            *[("job-payoff", here, {}), ("job-downtime-start", here, {})] * 2,
            *[("job-share", here, {"character": pick([sheet, ""]), "into": pick(["cred", "stash"])})] * 3,
            (pick(["job-share-evenly", "job-heat", "job-downtime-end"]), here, {}),
            ("job-entangle", here, {}),
            ("job-settle", here, {"how": "play"}),
            ("job-upkeep-pay", here, {"purse": "crew"}),
            ("scum-cred-move", (sheet,), {"to": ally, "amount": 1}),
            ("scum-new-job", (), {}),
        ]

    def growing(self, sheet, ally):
        answers = dict.fromkeys(("answer0", "answer1", "answer2", "answer3"), 2)
        return [
            ("scum-end-session", (), {}),
            ("scum-answer", (sheet,), answers),
            ("ship-answer", (), answers),
            *[("scum-place-xp", (sheet,), {"value": "prowess"})] * 2,
            ("scum-advance-dot", (sheet,), {"value": self.rng.choice(["scrap", "skulk"])}),
            ("scum-advance-dot", (sheet,), {"value": "rig", "perk": "0:Problem Solvers"}),
            ("ship-advance-buy", (), {"gain": "ability", "shipped": "problem-solvers"}),
        ]


@pytest.mark.parametrize("seed", SEEDS)
def test_any_undo_or_amendment_leaves_a_table_that_play_could_have_reached(
    gm, sam, priya, juno, oke, monkeypatch, discord, seed
):
    evening = ScumEvening(seed, gm, [sam, priya], monkeypatch, discord)
    launch(sam)
    new_job(gm)
    add_clock(gm)
    evening.reach = star(wanted=2)
    put(Crew.objects.get(), xp=8)
    Sheet.objects.update(stress=6, prowess_xp=5, cred=2, load="light")
    evening.play()
    assert all(evening.done[each] for each in ("scum-roll", "undo", "undo refused")), evening.done
