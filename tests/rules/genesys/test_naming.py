import pytest

from rules.genesys.naming import Subject


@pytest.mark.parametrize(
    ("name", "kind", "sentence", "whose"),
    [
        ("Thugs", "minion", "Thugs attack", "Thugs'"),
        ("Thugs 2", "minion", "Thugs 2 attack", "Thugs 2's"),
        ("Guards B", "minion", "Guards B attack", "Guards B's"),
        ("Spearmen", "minion", "Spearmen attack", "Spearmen's"),
        ("Guards of the gate", "minion", "Guards of the gate attack", "Guards of the gate's"),
        ("Hunting pack", "minion", "Hunting pack attacks", "Hunting pack's"),
        ("Swarm of rats", "minion", "Swarm of rats attacks", "Swarm of rats's"),
        ("Chorus", "minion", "Chorus attacks", "Chorus's"),
        ("Silas", "rival", "Silas attacks", "Silas's"),
        ("Idris", "", "Idris attacks", "Idris's"),
    ],
)
def test_only_a_minion_group_with_a_plural_name_takes_a_plural_verb(name, kind, sentence, whose):
    subject = Subject.of(name, kind)
    assert (subject.does("attacks"), subject.whose) == (sentence, whose)


def test_is_and_has_have_plurals_of_their_own():
    assert [Subject.of("Thugs", "minion").verb(each) for each in ("is", "has")] == ["are", "have"]
