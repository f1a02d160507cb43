from tests.sheets.genesys.play.taps import amend, finish, pool, refused, roll, spend, start


def sees(person, text, sheet):
    pages = [("party",), ("history",), ("sheet", sheet.pk), *[("dashboard",)] * person.seat.is_gm]
    return any(text in person.get(*page).content.decode() for page in pages)


def test_a_secret_check_is_for_its_roller_and_the_gm_from_builder_to_undo(gm, sam, priya, tamsin, idris):
    draft = start(sam, tamsin, "athletics", secret=1, goal="Pocket the idol")
    assert [sees(each, "Pocket the idol", tamsin) for each in (gm, sam, priya)] == [True, True, False]
    refused(priya, "help", draft.id, idris.pk, value=1)
    check = finish(sam, draft, "aa - - - -")
    assert priya.get("genesys-steps", check.entry_id).status_code == 404
    amend(sam, check, "yygp")
    spend(sam, check, "notice", story="the idol is hollow")
    sam.undoes()
    assert [sees(each, "the idol", tamsin) for each in (gm, sam, priya)] == [True, True, False]


def test_a_gms_secret_check_for_a_character_is_hidden_from_its_player(gm, sam, tamsin):
    check = roll(gm, tamsin, "perception", "aa - - -", secret=1, goal="Spot the ambush")
    assert not sees(sam, "Spot the ambush", tamsin)
    assert "ambush" not in refused(sam, "spend", check.entry_id, "notice")
    assert "Perception" not in sam.is_refused("undo", check.entry_id)


def test_the_story_of_a_secret_spend_stays_out_of_the_queues_that_everyone_sees(gm, sam, tamsin):
    check = roll(gm, None, faces="aa aa - -", secret=1)
    spend(gm, check, "setback-target", who=tamsin, story="the butler drugs the wine")
    spend(gm, check, "boost-ally", story="the butler signals")
    assert (roll(gm, None).pool, pool(sam, tamsin, "athletics")) == ("ggbpp", "yygppk")
    assert [sees(each, "the butler", tamsin) for each in (gm, sam)] == [True, False]


def test_a_typed_pool_can_be_secret(gm, sam, priya, tamsin):
    sam.does("chat", text="/secret ggp: palm the key")
    assert [sees(each, "palm the key", tamsin) for each in (gm, sam, priya)] == [True, True, False]
