"""The job cycle, entanglements and downtime."""

from collections.abc import Iterator

from rules.reasons import signed
from rules.reference import Article, Block, Grid, Link, listed
from rules.scum import downtime, factions, job, ship
from rules.scum.job import CYCLE, Settlement, Step
from rules.scum.perks import NO_PERKS
from rules.scum.pool import Outcome
from rules.scum.reference.rolls import faces

_STEPS = {
    Step.PLAN: ("plan", "Pick a kind of plan, and give its one detail."),
    Step.LOAD: ("load", "Everyone says how much they carry."),
    Step.ENGAGEMENT: ("engagement", "One roll says how it starts."),
    Step.ACTION: ("action-roll", "Play it out."),
    Step.PAYOFF: ("payoff", "Collect the cred."),
    Step.UPKEEP: ("upkeep", "Pay for the ship, or risk it."),
    Step.HEAT: ("heat", "Count the attention that you drew."),
    Step.ENTANGLEMENT: ("entanglements", "Trouble catches up."),
    Step.DOWNTIME: ("downtime", "Rest, mend and prepare."),
}
_ALLOWANCE = downtime.allowance(NO_PERKS).value
_AT_WAR = downtime.allowance(NO_PERKS.at("war")).value
_WAR_HEAT = job.Reckoning().heat(NO_PERKS.at("war")).value - job.Reckoning().heat(NO_PERKS).value


def cycle(*, heat_carries: bool) -> Iterator[Article]:
    steps = ((Link(each.capitalize(), _STEPS[each][0]), _STEPS[each][1]) for each in Step)
    yield Article(
        "job",
        "The job cycle",
        "Every job runs through the same steps. A new one clears ticked items and resets the gambits.",
        (Grid.of(("Step", "What happens"), steps),),
    )
    yield Article(
        "plan",
        "Plans",
        "Name the kind of plan and one detail, then begin. Flashbacks fill in the rest.",
        (Grid.of(("Plan", "Its detail"), ((each.name, each.summary) for each in CYCLE.plans)),),
        see=("engagement", "flashback"),
    )
    yield Article(
        "payoff",
        "Payoff",
        f"A job pays {listed(job.PAYOFFS, 'or')} cred, or more, to share among the ship, pockets and "
        "stashes. Factions that it helped or hurt change their status.",
        see=("cred", "factions"),
    )
    yield Article(
        "upkeep",
        "Upkeep",
        f"After each job the ship costs its systems' ratings plus crew quality, divided by "
        f"{ship.RATINGS_PER_UPKEEP} and rounded down, in cred.",
        (
            "To skip it, roll a die for each skip in a row, counting this one. Paying resets the count.",
            Grid.of(
                ("Roll", "What happens"),
                (
                    (faces(Outcome.BAD), "Nothing"),
                    (faces(Outcome.PARTIAL), "A minor fault"),
                    (faces(Outcome.FULL), "A system is damaged"),
                ),
            ),
        ),
        see=("systems",),
    )
    yield Article(
        "heat",
        "Heat and wanted level",
        f"Each star system keeps its own heat. At {job.HEAT}, its wanted level rises by one, to at most "
        f"{job.MAX_WANTED}, and {'spare heat carries over' if heat_carries else 'all of its heat clears'}.",
        (
            Grid.of(
                ("The job", "Heat"),
                (
                    *((each.name, each.heat) for each in CYCLE.exposures),
                    *((each.name, signed(each.heat)) for each in CYCLE.aggravations),
                    ("At war", signed(_WAR_HEAT)),
                ),
            ),
        ),
        see=("entanglements", "activity-lay-low"),
    )
    yield Article(
        "factions",
        "Factions",
        f"A faction has a tier, from {factions.TIERS[0]} to {factions.TIERS[-1]}, a goal with a clock, and a "
        "status with the crew. Between jobs, the GM may roll its tier to tick that clock.",
        (
            f"Status runs {', '.join(factions.STANDINGS.values())}.",
            f"At war, each job draws {signed(_WAR_HEAT)} heat and downtime has {_AT_WAR} activity.",
        ),
    )


def _way(way: Settlement) -> tuple[str, str]:
    parts = (
        way.cred and str(way.cred),
        way.per_wanted and f"{way.per_wanted} for each wanted level",
        way.per_tier and f"{way.per_tier} for each tier",
    )
    return way.label, " + ".join(part for part in parts if isinstance(part, str)) or "none"


def entanglements() -> Iterator[Article]:
    def link(key: str) -> Link:
        return Link(CYCLE.entanglement(key).name, f"entanglement-{key}")

    rows = zip(("1", "2", "3", "4–5"), zip(*CYCLE.columns, strict=True), strict=True)
    yield Article(
        "entanglements",
        "Entanglements",
        "After the heat, roll a die in the column for the system's wanted level. A 6 rolls again, one "
        f"column to the right. Past the last column it is always {link(CYCLE.worst).text}.",
        (
            Grid.of(
                ("Die", "Wanted 0", *map(str, range(1, len(CYCLE.columns)))),
                ((face, *map(link, keys)) for face, keys in rows),
            ),
            "The GM can play any of them out, or drop it.",
        ),
        see=("heat", f"entanglement-{CYCLE.worst}"),
    )
    for each in CYCLE.entanglements:
        ways = [Grid.of(("To settle it", "Cred"), map(_way, each.ways))] if each.ways else []
        summary = each.summary.replace(", {wanted}", "")
        yield Article(f"entanglement-{each.id}", each.name, summary, ways, "Entanglement", ("entanglements",))


def _by_result(title: str, values: list[str]) -> Grid:
    return Grid.of(("Roll", *map(faces, Outcome)), [(title, *values)])


def activities() -> Iterator[Article]:
    yield Article(
        "downtime",
        "Downtime",
        f"Between jobs, each character has {_ALLOWANCE} activities, or {_AT_WAR} at war. "
        "Each one more costs 1 cred.",
        (
            "A friend's help is worth +1d. After the roll, each cred that you pay lifts the result a step.",
            "Armor comes back. Anyone who has not indulged their vice by the end takes 1 stress for each "
            "trauma, unless they took one on this job.",
        ),
        see=[f"activity-{each.id}" for each in CYCLE.activities if not each.locked],
    )
    ticks = _by_result("Ticks", [str(downtime.ticks(each.step)) for each in Outcome])
    quality = _by_result(
        "Crew quality", [signed(downtime.quality(0, each, NO_PERKS).value) for each in Outcome]
    )
    crafts = listed((each.capitalize() for each in downtime.CRAFTS), "or")
    more: dict[str, tuple[Block, ...]] = {
        "acquire": ("The roll sets the asset's quality.", quality),
        "craft": (f"The {crafts} roll sets its quality. A Workshop adds 1, and so does each cred.", quality),
        "vice": (
            "Roll your lowest attribute, and clear as much stress as the highest die. Clearing exactly what "
            "you have is safe. If you overindulge, pick one:",
            Grid.of(
                ("Overindulgence", "Costs"),
                (
                    ("Rash Action", f"{downtime.RASH_STASH} stash, or {downtime.RASH_DEBT} more debt"),
                    ("Big Talk", f"{signed(downtime.BIG_TALK_HEAT)} heat"),
                    ("Lost", "Weeks away. You come back healed"),
                ),
            ),
        ),
        "lay-low": ("Roll any action. Its ticks go on a clock that lowers the wanted level there.", ticks),
        "project": (ticks,),
        "recover": ("Roll a crewmate's Doctor or, for a hired doctor, one less than crew quality.", ticks),
        "train": (
            f"It marks {downtime.training_xp('', NO_PERKS).value} xp, and more with the ship's training.",
        ),
    }
    for each in CYCLE.activities:
        tag = "Downtime activity" + (", for those with the ability" if each.locked else "")
        yield Article(
            f"activity-{each.id}", each.name, each.summary, more.get(each.id, ()), tag, ("downtime",)
        )
