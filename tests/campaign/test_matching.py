import pytest

from campaign.inputs.matching import search


def titles(query, *things):
    return [title for title, _ in search(query, things, lambda thing: thing)]


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ("autofire", "Auto-Fire"),
        ("auto fire", "Auto-Fire"),
        ("FIRE", "Auto-Fire"),
        ("auto-fire", "Autofire"),
        ("devils bargain", "Devil's bargain"),
        ("bargain devil’s", "Devil's bargain"),
        ("dev barg", "Devil's bargain"),
        ("zoe", "Zoë"),
        ("SØREN", "Soren"),
        ("strasse", "Straße"),
        ("ranged heavy", "Ranged (Heavy)"),
        ("мир", "Мирра"),
    ],
)
def test_case_order_accents_and_punctuation_do_not_count(query, title):
    assert titles(query, (title, ""), ("Other", "words")) == [title]


@pytest.mark.parametrize("query", ["", "  ", "?!", "ire", "auto ice", ".*"])
def test_every_word_must_start_a_word(query):
    assert titles(query, ("Auto-Fire", "One more hit.")) == []


def test_words_may_be_split_between_title_and_body():
    assert titles("hit auto", ("Auto-Fire", "One more hit."), ("Linked", "One more hit.")) == ["Auto-Fire"]


def test_a_whole_title_beats_a_longer_one_then_a_prefix_then_a_body():
    things = [("Strain", "Stun deals it."), ("Stunned", ""), ("Stun Damage", ""), ("Stun", ""), ("Z", "stun")]
    assert titles("stun", *things) == ["Stun", "Stun Damage", "Stunned", "Strain", "Z"]
