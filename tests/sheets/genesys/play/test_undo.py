from tests.sheets.genesys.play.taps import (
    choose,
    finish,
    injure,
    mark,
    passes,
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
