import pytest

from campaign.people.models import GAMES
from campaign.search.excerpts import excerpt
from tests.cast import Person


def finds(person, query):
    return person.sees("search-results", q=query)


def test_one_box_finds_notes_characters_and_rules(gm, sam, juno, add_note):
    add_note("Café Périphérique", "Where every **pilot** drinks", kind="place", revealed=True)
    found = finds(sam, "pilot")
    assert "At the table Juno Pilot" in found
    assert "Notes Café Périphérique Place Where every pilot drinks" in found
    assert "Rules" in found
    assert "Café Périphérique" in finds(sam, "periph CAFE")
    assert "Nothing that you can see matches “zzz”" in finds(sam, "zzz")


def test_a_search_matches_only_what_the_seat_may_read(gm, sam, priya, juno, add_note):
    add_note("Hidden", "quokka")
    gm.does("note-secrets", add_note("Known", revealed=True).id, value="quokka", base="")
    sam.does("character-notes", juno.pk, value="quokka", base="")
    assert [finds(each, "quokka").partition(" result")[0] for each in (gm, sam)] == ["3", "1"]
    assert "Nothing that you can see" in finds(priya, "quokka")


@pytest.mark.parametrize(
    ("game", "query"),
    [("scum", "pale choir"), ("scum", "informers"), ("scum", "roe"), ("genesys", "raiders")],
)
def test_a_player_finds_no_hidden_faction_gms_note_or_adversary(db, game, query):
    seats = GAMES[game].make_sample().seats
    assert "At the table" in finds(Person(seats.get(name="GM")), query)
    assert "At the table" not in finds(Person(seats.get(name="Sam")), query)


def test_an_excerpt_is_cut_round_the_first_match():
    body = "word " * 100 + "needle" + " word" * 100
    cut = excerpt(body, "NEED (")
    assert (cut[:6], cut[-1], "needle" in cut, len(cut)) == ("…word ", "…", True, 142)


def test_it_finds_clocks_and_pages_and_reads_a_question(gm, sam, add_clock):
    add_clock("Vault door")
    add_clock("Vault guards", secret=True)
    assert "1 result At the table Vault door Clock 0 of 6" in finds(sam, "vault doo")
    assert ["guards" in finds(each, "vault") for each in (gm, sam)] == [True, False]
    assert "Pages Lines and veils" in finds(sam, "pause")
    assert (
        finds(sam, "How do I heal?").partition("Rules")[2][:60]
        == finds(sam, "heal").partition("Rules")[2][:60]
        != ""
    )


def test_it_finds_a_recap_that_wrote_itself_and_what_followed_an_edited_one(gm, sam, add_clock):
    for name in ("Quokka", "Wombat"):
        gm.does("session-start")
        gm.does("clock-fill", add_clock(name, segments=4).id, value=4)
    gm.does("recap-take-over", 2)
    gm.does("clock-fill", add_clock("Numbat", segments=4).id, value=4)
    gm.does("clock-fill", add_clock("Dingo", segments=4, secret=True).id, value=4)
    found = [finds(sam, each).partition("Notes ")[2][:15] for each in ("quokka", "wombat", "numbat", "dingo")]
    assert found == ["Session 1 Recap", "Session 2 Recap", "Session 2 Recap", ""]
