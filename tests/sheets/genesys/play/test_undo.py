import random

from campaign.genesys.catalogue import catalogue_of
from rules.genesys.injuries import INJURIES
from sheets.genesys.checks.spending import affordable
from sheets.genesys.models import Check, CriticalInjury, Draft, Item
from tests.sheets.genesys.play.taps import (
    NO_PANELS,
    choose,
    finish,
    give,
    injure,
    mark,
    passes,
    post,
    refused,
    roll,
    spend,
    start,
    tap,
    vitals,
)
from tests.sheets.scum.play import everything, fresh


def test_undoing_a_check_gives_back_all_that_it_took(gm, priya, idris):
    passes(gm, "session")
    for key in ("off-balance", "at-the-brink"):
        injure(priya, idris, key)
    before = everything()
    check = finish(priya, choose(gm, start(priya, idris, "charm", power=1), rival_point=1))
    priya.undoes()
    assert everything() == before
    assert fresh(check.entry).undone


def test_undoing_medicine_keeps_later_wounds_and_frees_the_limit(sam, priya, tamsin, idris):
    mark(sam, tamsin, wounds=5)
    check = roll(priya, idris, faces="ss - - -", purpose="wounds", patient=tamsin)
    mark(sam, tamsin, wounds=4)
    priya.undoes(check.entry)
    assert (vitals(tamsin), tamsin.uses.count()) == ((6, 0), 0)


def test_a_check_cannot_be_undone_under_what_was_spent_of_it(sam, tamsin):
    check = roll(sam, tamsin, "athletics", "aa - - - -")
    spend(sam, check, "free-maneuver")
    assert "free maneuver" in sam.is_refused("undo", check.entry_id)


def test_an_injury_cannot_be_undone_under_a_check_that_treated_it(sam, priya, tamsin, idris):
    injury = injure(sam, tamsin, "hamstrung")
    suffered = sam.last_entry()
    roll(priya, idris, faces="- - - - -", purpose="injury", patient=tamsin, injury=injury)
    assert "Medicine" in sam.is_refused("undo", suffered.id)


def test_undoing_an_injury_closes_the_check_that_was_to_treat_it(sam, priya, tamsin, idris):
    draft = start(priya, idris, purpose="injury", patient=tamsin, injury=injure(sam, tamsin, "hamstrung"))
    sam.undoes()
    assert "cancelled" in refused(priya, "roll", draft.id)


def test_undoing_a_death_brings_the_character_back(sam, tamsin):
    tap(sam, "injury-pick", tamsin.pk, key="dead")
    sam.undoes()
    assert fresh(tamsin).character.status == "active"


def _random_tap(rng, gm, sheets):
    """A route, its arguments and its data. Many will be refused."""
    sheet, ally = (each.pk for each in rng.sample(sheets, 2))

    def any_of(rows):
        return rng.choice(list(rows.order_by("id").values_list("id", flat=True)) or [999])

    draft, check = Draft.objects.last(), Check.objects.order_by("id").last()
    injury = any_of(CriticalInjury.objects.filter(sheet=sheet))
    if draft and rng.random() < 0.8:
        field = rng.choice(["own_point", "rival_point", "power", "boost", "challenge_dice", "secret"])
        return rng.choice([("choose", (draft.id, field), {"value": 1}), *[("roll", (draft.id,), {})] * 2])
    if (
        check
        and (options := affordable(gm.seat, check, catalogue_of(gm.campaign), fighting=True))
        and rng.random() < 0.6
    ):
        form = {"who": rng.choice(["", ally]), "item": any_of(Item.objects), "injury": injury}
        return "spend", (check.entry_id, rng.choice(options).id), form
    purpose = rng.choice(["wounds", "injury", "recovery", "rest"])
    return rng.choice(
        [
            ("start", (), {"character": rng.choice([sheet, ""]), "skill": "athletics"}),
            *[("start", (), {"character": sheet, "purpose": purpose, "injury": injury})] * 2,
            ("amend", (check.entry_id if check else 999,), {die: rng.randint(0, 2) for die in "ygbrpk"}),
            *[("injury-pick", (sheet,), {"key": rng.choice(list(INJURIES)[:-1])})] * 2,
            ("injury-decide", (sheet, injury), {}),
            ("injury-state", (sheet, injury), {"value": rng.choice(CriticalInjury.State.values)}),
            (
                "damage-take",
                (sheet,),
                {"amount": rng.randint(1, 12), "track": rng.choice(["wounds", "strain"])},
            ),
            ("autohealer", (sheet,), {"patient": ally}),
            ("time", (), {"value": rng.choice(["session", "encounter", "night", "week"])}),
        ]
    )


def test_random_play_never_breaks_and_is_undone_back_to_the_start(gm, sam, tamsin, idris, monkeypatch):
    rng = random.Random(3)
    monkeypatch.setattr("rules.dice.SystemDice.roll", lambda self, sides: rng.randint(1, sides))
    for sheet in (tamsin, idris):
        give(gm, sheet, "bow", carry="worn")
        give(gm, sheet, "painkiller", 3)
    passes(gm, "session")
    beginning, version = everything(), gm.version()
    for step in range(150):
        route, args, data = _random_tap(rng, gm, [tamsin, idris])
        response = post(rng.choice([gm, gm, gm, sam]), route, *args, **data)
        assert response.status_code in (200, 403, 404, 422)
        assert all(min(check.balance.values()) >= 0 for check in Check.objects.all())
        if step % 30 == 29:
            assert all("Tamsin" in each for each in (gm.sees("dashboard"), sam.sees("sheet", tamsin.pk)))
    entries = list(gm.campaign.entries.filter(version__gt=version, undoable=True).order_by("-version"))
    assert len(entries) > 50
    for entry in entries:
        gm.does("undo", entry.id, headers=NO_PANELS)
    assert everything() == beginning
