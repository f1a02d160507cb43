"""`make bench`: the real server on loopback, and one table of results. Name parts to run only those."""

import sys
from statistics import median

from tests.bench import growth, many_tables, neighbours, packs, release
from tests.bench.loading import first_loads
from tests.bench.one_table import MEASURES, Timings, baselines, side_by_side
from tests.bench.site import running_site

GAMES = {"scum": "Scum and Villainy", "genesys": "Genesys"}
NAMES = {
    "tick": "clock tick",
    "build": "roll opened",
    "roll": "roll",
    "attack": "attack applied",
    "sheet": "whole sheet",
    "dashboard": "dashboard",
    "mark": "stress or strain marked",
}
MOST_PUSHED = {"tick": 3, "roll": 15, "attack": 10}


def one_table(game):
    with running_site() as site:
        timings = Timings(site, game)
    baseline = timings.ms("baseline")
    yield f"**{GAMES[game]}**: baseline", f"{baseline:.2f} ms", "", True
    for name, most in MEASURES[game].items():
        new, old = timings.ms((name, "new")), timings.ms((name, "old"))
        yield NAMES[name], f"{new:.1f} ms, {new / baseline:.1f} ×", f"≤ {most} ×", new <= most * baseline
        queries = timings.queries[name, "new"], timings.queries[name, "old"]
        result = f"{old / new:.2f} × new; {queries[1]} queries, and {queries[0]} when new"
        yield (
            "… in an old campaign",
            result,
            "≤ 1.3 ×, same queries",
            old <= 1.3 * new and len({*queries}) == 1,
        )
        if kb := median(timings.pushed[name, "new"]) / 1000:
            limit = MOST_PUSHED.get(name)
            yield (
                "… most pushed to one screen",
                f"{kb:.1f} KB",
                f"≤ {limit} KB" if limit else "",
                kb <= (limit or kb),
            )


def talents():
    with running_site() as site:
        for name, none, many in side_by_side(site, "talents", (0, 20), ("build", "roll")):
            result = f"{none:.1f} to {many:.1f} ms, {many / none:.2f} ×"
            yield f"Genesys, from no talents to 20: {NAMES[name]}", result, "≤ 1.5 ×", many <= 1.5 * none


def fight():
    with running_site() as site:
        for name, few, many in side_by_side(site, "fighters", (4, 12), ("attack",)):
            result = f"{few:.1f} to {many:.1f} ms, {many / few:.2f} ×"
            yield (
                f"Genesys, from a fight of 4 to one of 12: {NAMES[name]}",
                result,
                "≤ 1.5 ×",
                many <= 1.5 * few,
            )


def large_packs():
    with running_site() as site:
        (page, preview, landing), (calm, *_), (p95, taps, refused, _) = packs.landing(site)
        yield "**Packs**: a sheet", f"{page:.1f} ms", "", True
        yield "1,000 entries uploaded and previewed", f"{preview:.0f} ms, {preview / page:.0f} ×", "", True
        yield "… and landed", f"{landing:.0f} ms, {landing / page:.0f} ×", "< 100 ×", landing < 100 * page
        result = f"{p95 / calm:.1f} × calm; {refused} of {taps} refused"
        yield (
            "another table's 95th percentile meanwhile",
            result,
            "≤ 5 ×; none",
            p95 <= 5 * calm and not refused,
        )
        for name, none, many in side_by_side(
            site, "entries", (0, 3_000), ("tick", "mark", "roll", "attack", "sheet")
        ):
            most, result = (
                1.3 if name == "sheet" else 1.2,
                f"{none:.1f} to {many:.1f} ms, {many / none:.2f} ×",
            )
            yield f"from no pack to 3,000 entries: {NAMES[name]}", result, f"≤ {most} ×", many <= most * none
        for name, size in packs.pickers(site).items():
            yield f"picker: {name}", f"{size / 1000:.0f} KB", "≤ 30 KB", size <= 30_000


def loading():
    with running_site() as site:
        for game, name in GAMES.items():
            kb, address, seconds = first_loads(site, game)
            yield f"**{name}**: heaviest first load, `/{address}`", f"{kb:.0f} KB", "≤ 100 KB", kb <= 100
            yield "sheet usable at 1.6 Mbit/s and 150 ms", f"{seconds:.2f} s", "≤ 2 s", seconds <= 2


def club():
    with running_site() as site:
        table = site.seat(site.make("scum"))
        baseline = 1000 * median(baselines(table.gm, 500))
        table.close()
        writes, lost, p95, megabytes = many_tables.club_night(site)
    yield f"**{many_tables.TABLES} tables**: baseline", f"{baseline:.2f} ms", "", True
    yield f"deliveries lost, of {6 * writes:,}", str(lost), "0", not lost
    yield "95th percentile", f"{p95:.0f} ms, {p95 / baseline:.0f} ×", "≤ 100 ×", p95 <= 100 * baseline
    yield "the server's peak memory", f"{megabytes:.0f} MB", "≤ 300 MB", megabytes <= 300


def neighbour():
    with running_site() as site:
        night = neighbours.noisy_night(site)
        _, calm, taps, *_ = next(night)
        yield "**Noisy neighbour**: 95th percentile when calm", f"{calm:.0f} ms, of {taps} taps", "", True
        for name, p95, taps, refused, seconds, megabytes in night:
            yield (
                f"while another table {name} ({seconds:.1f} s)",
                f"{p95 / calm:.1f} ×; {refused} of {taps} refused; {megabytes:.0f} MB",
                "≤ 5 ×; none; < 500 MB",
                p95 <= 5 * calm and not refused and megabytes < 500,
            )


def beside_the_release():
    for game, name, then, now in release.on_sqlite():
        most = 0.6 if name in release.PAGES else 0.5
        result = f"{then:.1f} ms in the release and {now:.1f} now, {now / then:.2f} ×"
        yield f"{GAMES[game]}, processor time: {NAMES[name]}", result, f"≤ {most} ×", now <= most * then


def postgres():
    for game, name, then, now in release.on_postgres(workers=2):
        result = f"{then:.1f} ms in the release and {now:.1f} now, {now / then:.2f} ×"
        yield f"{GAMES[game]}, two workers on PostgreSQL: {NAMES[name]}", result, "", True


def memory():
    with running_site() as site:
        seen = dict(many_tables.one_after_another(site))
    result = "; ".join(f"{megabytes:.0f} MB after {count:,}" for count, megabytes in seen.items())
    yield (
        "campaigns opened one after another",
        result,
        "≤ 1.05 × that after 1,000",
        seen[2_000] <= 1.05 * seen[1_000],
    )


def grown(title, costs, most):
    for name, small, large in costs:
        limit = 2 if name in growth.OF_ONE_CHARACTER else most
        result = f"{small:.0f} to {large:.0f} ms, {large / small:.1f} ×"
        yield f"{title}: {NAMES.get(name, name)}", result, f"≤ {limit} ×", large <= limit * small


def tenfold():
    with running_site() as site:
        for game, name in GAMES.items():
            yield from grown(f"{name}, ten times the usual", growth.tenfold(site, game), 12)


def limits():
    with running_site() as site:
        for game, name in GAMES.items():
            yield from grown(f"{name}, 100 to 1,000", growth.at_the_limits(site, game), 10)
        for shape, refusing, parsing in growth.nobodys_json(site.server.folder):
            result = f"{refusing:.2f} s, and {parsing:.2f} s to parse"
            yield f"refusing 10 MB of `{shape}`", result, "≤ 2 × parsing", refusing <= 2 * parsing


PARTS = {
    "scum": lambda: one_table("scum"),
    "genesys": lambda: one_table("genesys"),
    "talents": talents,
    "fight": fight,
    "packs": large_packs,
    "release": beside_the_release,
    "postgres": postgres,
    "memory": memory,
    "loading": loading,
    "club": club,
    "neighbour": neighbour,
    "tenfold": tenfold,
    "limits": limits,
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"There is no part called {min(unknown)}. Choose from: {', '.join(PARTS)}.")
    print("| Measure | Result | Target | |\n|---|---|---|---|")
    for part in sys.argv[1:] or PARTS:
        for measure, result, target, met in PARTS[part]():
            print(f"| {measure} | {result} | {target} | {'' if met else 'missed'} |", flush=True)
