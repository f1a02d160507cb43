import pytest

from campaign.genesys.models import CatalogueEntry
from rules.genesys.injuries import INJURIES
from tests.sheets.genesys.play.taps import (
    damage,
    finish,
    give,
    injure,
    learn,
    letters,
    mark,
    passes,
    roll,
    spend,
    start,
    tap,
)


def screens(gm, *players, sheet):
    """Every page that shows the sheet, as each person gets it."""
    shown = [gm.sees("dashboard"), gm.sees("sheet-edit", sheet.pk)]
    return shown + [each.sees(*page) for each in (gm, *players) for page in (("party",), ("sheet", sheet.pk))]


def test_a_sheet_with_every_injury_draws_for_everyone(gm, sam, priya, tamsin):
    damage(sam, tamsin, 20)
    injuries = [injure(sam, tamsin, key) for key in INJURIES if key != "dead"]
    start(sam, tamsin, "athletics")
    assert all("Agonizing Wound" in each for each in screens(gm, sam, priya, sheet=tamsin))
    assert all(each.name in priya.sees("genesys-injury", tamsin.pk, each.id) for each in injuries)
    tap(gm, "injury-pick", tamsin.pk, key="dead")
    assert all("Tamsin" in each for each in screens(gm, sam, sheet=tamsin))


def test_each_dialog_opens_for_whoever_may_use_it_and_nobody_else(gm, sam, priya, tamsin, idris):
    damage(sam, tamsin, 20)
    give(priya, idris, "painkiller")
    roll(priya, idris, purpose="wounds", patient=tamsin)
    entry = roll(sam, tamsin, "athletics", "T aa aa D h", difficulty_upgrades=1).entry_id
    dialogs = [
        *((f"genesys-{name}", tamsin.pk) for name in ("damage", "statuses", "injuries")),
        *((f"genesys-{name}", entry) for name in ("steps", "amending")),
        ("genesys-option", entry, "disarm"),
    ]
    for dialog in dialogs:
        assert [person.get(*dialog).status_code for person in (gm, sam, priya)] == [200, 200, 403], dialog
    assert all("when the encounter ends" in each.sees("genesys-heal", tamsin.pk) for each in (gm, sam, priya))


def test_a_builder_with_everything_on_and_then_its_card_draw_for_everyone(gm, sam, priya, tamsin, idris):
    passes(gm, "session")
    learn(priya, idris, "second-wind")
    everything = dict.fromkeys(("opposed", "own_point", "power", "boost", "upgrades"), 1)
    draft = start(
        priya,
        idris,
        "charm",
        goal="Talk her down",
        item=idris.items.get(),
        opponent=tamsin,
        helper=tamsin,
        **everything,
    )
    tap(gm, "oppose", draft.id, value=1)
    assert all("Talk her down" in each.get("party").content.decode() for each in (gm, sam, priya))
    finish(priya, draft)
    assert all("Talk her down" in each for each in screens(gm, sam, priya, sheet=idris))


@pytest.mark.parametrize(
    ("purpose", "span"),
    [("wounds", "night"), ("injury", "night"), ("recovery", "encounter"), ("rest", "week")],
)
def test_each_healing_check_draws_as_it_is_built_and_once_made(gm, sam, tamsin, purpose, span):
    mark(sam, tamsin, wounds=12, strain=4)
    injury = injure(sam, tamsin, "hamstrung")
    passes(gm, span)
    draft = start(sam, tamsin, purpose=purpose, injury=injury)
    built = [each.sees("party") for each in (gm, sam)]
    aim = finish(sam, draft).entry.payload["card"]["goal"]
    assert aim
    assert all(aim in each for each in (*built, sam.sees("sheet", tamsin.pk)))


def test_the_gms_check_and_the_side_queues_draw(gm, sam, tamsin):
    check = roll(gm, None, faces="aa aa - -")
    spend(gm, check, "boost-ally", story="A war cry")
    spend(gm, check, "setback-target", story="Thrown sand")
    start(gm, None, opposed=1, opponent=tamsin)
    assert "A war cry" in gm.sees("dashboard")
    assert "Thrown sand" in sam.sees("sheet", tamsin.pk)


def test_a_builder_outlives_the_deleting_of_someone_in_it(gm, sam, priya, tamsin, idris):
    draft = start(sam, tamsin, "athletics", helper=idris)
    start(priya, idris, "cool")
    priya.does("character-deleted", idris.pk, value=1)
    assert all("Tamsin" in each.sees("party") for each in (gm, sam, priya))
    assert "Idris" in sam.is_refused("genesys-roll", draft.id)


def test_a_builder_outlives_the_undoing_of_its_skill(gm, sam, tamsin):
    tap(gm, "entry-add", "skill", name="Juggling", characteristic="agility", group="general")
    added = gm.last_entry()
    draft = start(sam, tamsin, CatalogueEntry.objects.get().key)
    gm.undoes(added)
    assert letters(draft) == "ggpp"
    assert all("Tamsin" in each.sees("party") for each in (gm, sam))
