"""The count of unspent symbols on a card that is no longer the newest."""

import re

from tests.cast import words
from tests.sheets.genesys.play.taps import amend, mark, roll, spend
from tests.sheets.scum.play import fresh


def unspent(person):
    return re.findall(r"Unspent: ([^<]+?) *<", person.get("party").content.decode())


def older(sam, tamsin, faces, **choices):
    check = roll(sam, tamsin, "athletics", faces, **choices)
    roll(sam, tamsin, "athletics", "s - - - -")
    return check


def test_the_count_follows_spending_and_its_undoing_on_every_screen(gm, sam, priya, tamsin):
    check = older(sam, tamsin, "T aa a - -")
    assert [unspent(each) for each in (gm, sam, priya)] == [["3 advantages, 1 Triumph"]] * 3
    spend(sam, check, "boost-ally")
    assert [unspent(each) for each in (gm, sam, priya)] == [["1 advantage, 1 Triumph"]] * 3
    sam.undoes()
    assert unspent(priya) == ["3 advantages, 1 Triumph"]


def test_a_spend_sends_the_older_card_again(sam, tamsin):
    check = older(sam, tamsin, "aa - - - -")
    since = {"X-Since": str(sam.version())}
    answer = sam.does("genesys-spend", check.entry_id, "notice", page=f"sheet:{tamsin.pk}", headers=since)
    assert "Unspent: 1 advantage" in words(answer)


def test_only_whoever_has_something_left_is_asked_to_spend(gm, sam, tamsin):
    check = older(sam, tamsin, "- - - h -")
    assert ["Spend symbols" in each.sees("party") for each in (gm, sam)] == [True, False]
    spend(gm, check, "suffer-strain")
    assert (unspent(gm), "Spend symbols" in gm.sees("party")) == ([], False)


def test_advantage_that_medicine_used_is_not_counted(gm, priya, tamsin, idris):
    mark(gm, tamsin, wounds=3, strain=2)
    roll(priya, idris, faces="aa s a -", purpose="wounds", patient=tamsin)
    assert unspent(priya) == ["1 advantage"]


def test_an_amended_or_undone_card_has_no_count(sam, tamsin):
    check = older(sam, tamsin, "aa - - - -")
    amend(sam, check, "yygbpp", "a")
    assert unspent(sam) == ["3 advantages"]
    sam.undoes()
    assert unspent(sam) == ["2 advantages"]
    sam.undoes(check.entry)
    assert unspent(sam) == []


def test_a_secret_checks_count_is_secret(gm, sam, priya, tamsin):
    older(sam, tamsin, "aa - - - -", secret=1)
    assert [unspent(each) for each in (gm, sam, priya)] == [["2 advantages"], ["2 advantages"], []]


def test_a_card_stored_without_a_count_still_opens_and_gains_one(sam, tamsin):
    check = older(sam, tamsin, "aa - - - -")
    entry = fresh(check.entry)
    del entry.payload["card"]["unspent"]
    entry.touched = sam.version()
    entry.save()
    assert (unspent(sam), "Spend symbols" in sam.sees("party")) == ([], True)
    spend(sam, check, "notice")
    assert unspent(sam) == ["1 advantage"]
