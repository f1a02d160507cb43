from sheets.genesys.models import Check, Pending, Sheet
from tests.forms import form_in
from tests.sheets.genesys.play.taps import (
    amend,
    balance,
    mark,
    passes,
    pool,
    refused,
    roll,
    spend,
    tap,
    vitals,
    waiting,
)
from tests.sheets.scum.play import card, fresh


def test_spending_keeps_the_balance_and_cannot_overspend(sam, tamsin):
    check = roll(sam, tamsin, "athletics", "aa aa - h -")
    spend(sam, check, "free-maneuver")
    assert "has 1 advantage left" in refused(sam, "spend", check.entry_id, "boost-ally")
    refused(sam, "spend", check.entry_id, "boost-ally", pay="a")
    refused(sam, "spend", check.entry_id, "no-such-thing")
    spend(sam, check, "notice")
    refused(sam, "spend", check.entry_id, "notice")
    assert balance(check) == ""


def test_a_triumph_pays_for_any_one_advantage_option_and_keeps_its_success(sam, tamsin):
    check = roll(sam, tamsin, "athletics", "T T aa - -")
    spend(sam, check, "raise-defense")
    spend(sam, check, "notice", pay="T")
    assert (balance(check), fresh(check).net.successes) == ("aa", 2)


def test_advantage_never_pays_for_a_triumph_nor_one_triumph_for_two(sam, tamsin):
    check = roll(sam, tamsin, "athletics", "T aa aa - -")
    refused(sam, "spend", check.entry_id, "upgrade-ally", pay="aa")
    refused(sam, "spend", check.entry_id, "destroy-item")
    assert balance(check) == "aaaaT"


def test_a_despair_pays_for_any_one_threat_option(gm, sam, tamsin):
    check = roll(sam, tamsin, "athletics", "- - - D h", difficulty_upgrades=1)
    spend(gm, check, "fall-prone")
    assert (balance(check), tamsin.statuses.get().kind) == ("h", "prone")


def test_the_gm_spends_the_bad_and_nobody_else_spends_the_rollers_good(sam, priya, tamsin):
    check = roll(sam, tamsin, "athletics", "T - - hh -")
    refused(sam, "spend", check.entry_id, "suffer-strain")
    refused(priya, "spend", check.entry_id, "decisive-turn")
    assert balance(check) == "Thh"


def test_advantage_is_not_wasted_on_strain_that_nobody_has(sam, tamsin):
    check = roll(sam, tamsin, "athletics", "a - - - -")
    assert "no strain" in refused(sam, "spend", check.entry_id, "heal-strain")


def test_on_a_gms_check_allies_are_the_gms_side_and_the_target_is_the_party(gm, sam, priya, tamsin, idris):
    check = roll(gm, None, faces="aa aa aa", rating=3, difficulty=0)
    spend(gm, check, "boost-ally")
    spend(gm, check, "setback-target")
    spend(gm, check, "setback-target", who=idris)
    assert (pool(gm, None), pool(priya, idris, "cool")) == ("ggbpp", "ygppkk")
    assert roll(sam, tamsin, "athletics").pool == "yygppk"
    assert pool(priya, idris, "cool") == "ygppk"


def test_threat_on_a_gms_check_touches_no_sheet(gm, tamsin):
    tap(gm, "pending-add", tamsin.pk, source="Aim", does="boost", amount=1, maneuver=1)
    check = roll(gm, None, faces="- - hh hh")
    for key in ("suffer-strain", "lose-maneuver", "opponent-maneuver"):
        spend(gm, check, key)
    assert (vitals(tamsin), waiting(tamsin), len(waiting())) == ((0, 0), ["Aim: +1 Boost"], 1)


def test_only_a_gm_clears_the_gms_queue_and_the_encounters_end_clears_them_all(gm, sam, tamsin):
    check = roll(sam, tamsin, "athletics", "aa aa aa - -")
    for key in ("setback-target", "boost-next-ally", "boost-ally"):
        spend(sam, check, key)
    refused(sam, "pending-clear", Pending.objects.get(for_gm=True).id)
    passes(gm, "encounter")
    assert not Pending.objects.exists()


def test_amending_keeps_the_faces_and_rolls_only_new_dice(sam, tamsin, dice):
    check = roll(sam, tamsin, "athletics", "s a - f h")
    dice.append(3)
    amended = amend(sam, check, "yygbpp")
    assert [face for _, face in amended.faces] == ["s", "a", "", "s", "f", "h"]
    assert (card(sam)["passed"], fresh(check.entry).amended) == (True, True)
    assert "newest card" in refused(sam, "amend", check.entry_id, y=1)


def test_a_die_taken_away_and_put_back_is_not_rolled_again(sam, tamsin, dice):
    check = roll(sam, tamsin, "athletics", "s - - - ff")
    assert amend(sam, check, "yygp").net.successes == 1
    assert amend(sam, check, "yygpp").net.successes == -1


def test_an_amendment_must_change_something_and_be_the_rollers(sam, priya, tamsin):
    check = roll(sam, tamsin, "athletics")
    assert "pool that was rolled" in refused(sam, "amend", check.entry_id, y=2, g=1, p=2)
    assert "at most 40" in refused(sam, "amend", check.entry_id, y=40, p=2)
    refused(priya, "amend", check.entry_id, y=1)


def test_an_amendment_cannot_take_away_what_was_spent(sam, tamsin):
    check = roll(sam, tamsin, "athletics", "aa a - - -")
    spend(sam, check, "free-maneuver")
    assert balance(amend(sam, check, "yygppk", "h")) == ""
    assert "1 advantage short" in refused(sam, "amend", fresh(check).entry_id, y=2, g=1, p=2, k=2, faces="h")


def test_undoing_an_amendment_cannot_take_away_what_was_spent(sam, tamsin):
    check = amend(sam, roll(sam, tamsin, "athletics", "- - - - -"), "yygbpp", "aa")
    spend(sam, check, "free-maneuver")
    assert "free maneuver" in sam.is_refused("undo", check.entry_id)
    sam.undoes()
    sam.undoes(check.entry)
    assert fresh(check).pool == "yygpp"


def test_undoing_a_spend_returns_the_symbols_whatever_was_spent_since(sam, tamsin):
    mark(sam, tamsin, strain=2)
    check = roll(sam, tamsin, "athletics", "aa a - - -")
    spend(sam, check, "heal-strain")
    healing = sam.last_entry()
    spend(sam, check, "free-maneuver")
    sam.undoes(healing)
    assert (balance(check), vitals(tamsin)) == ("a", (0, 2))


def test_a_typed_roll_by_a_player_with_two_characters_asks_whose_strain(gm, sam, tamsin, idris, dice):
    dice += [1, 7, 7]  # pocket money, then four threat
    second = sam.makes(name="Bram", archetype="laborer", career="healer")
    sam.does("chat", text="/roll pp")
    check = Check.objects.get()
    assert "1 strain…" in gm.sees("party")
    assert "Whose Tamsin Bram" in gm.sees("genesys-option", check.entry_id, "suffer-strain")
    for who in ("", idris):
        assert "Tamsin or Bram" in refused(gm, "spend", check.entry_id, "suffer-strain", who=who)
    spend(gm, check, "suffer-strain", who=second)
    assert (vitals(tamsin), Sheet.objects.get(pk=second.id).strain) == ((0, 0), 1)


def test_the_target_of_an_opposed_check_is_its_opponent(gm, sam, priya, tamsin, idris):
    check = roll(sam, tamsin, "charm", "aa aa - -", opposed=1, opponent=idris)
    form = form_in(sam.get("genesys-option", check.entry_id, "setback-target"))
    spend(sam, check, "setback-target", **form)
    assert (len(waiting(idris)), waiting(for_gm=True)) == (1, [])
