import pytest

from campaign.live.screens import Screen
from campaign.reference.lookup import find, reference_for
from tests.cast import words

genesys = pytest.mark.parametrize("game_id", ["genesys"])


def screen_of(person):
    person.campaign.refresh_from_db()
    return Screen(person.seat)


@pytest.mark.parametrize("game_id", ["scum", "genesys"])
def test_the_contents_link_to_every_article_and_each_is_at_its_address(sam):
    contents = sam.get("rules").text
    for section in reference_for(screen_of(sam)).sections:
        page = sam.get("rules", section=section.id).text
        for article in section.articles:
            assert f'?section={section.id}#rule-{article.id}"' in contents
            assert f'id="rule-{article.id}"' in page


def test_an_unknown_section_or_article_is_not_found(sam):
    assert sam.get("rules", section="qualities").status_code == 404
    assert sam.get("rule", "quality-pierce").status_code == 404
    assert 'id="rules"' not in sam.does("chat", text="Hi", page="rules:99", headers={"X-Since": "0"}).text


@pytest.mark.parametrize(
    ("game_id", "query", "title"),
    [
        ("scum", "devils bargain", "Devil's bargain"),
        ("scum", "desp", "Desperate"),
        ("scum", "overindulge", "Indulge Vice"),
        ("genesys", "autofire", "Auto-Fire"),
        ("genesys", "stun", "Stun"),
        ("genesys", "nigh end", "The End is Nigh"),
    ],
)
def test_the_best_match_comes_first(sam, query, title):
    assert find(screen_of(sam), query)[0].title == title
    assert title in sam.sees("rules-search", q=query)


def test_a_search_says_when_it_finds_nothing_or_too_much(sam):
    assert "No rule matches “xyzzy”" in sam.sees("rules-search", q="xyzzy")
    assert "best 20 shown" in sam.sees("rules-search", q="a")
    assert sam.sees("rules-search", q=" ") == ""


def test_an_open_page_is_redrawn_when_a_reading_is_switched(gm):
    assert "Your rating plus the crew's quality" in gm.sees("rule", "action-roll")
    assert "Your rating alone" in words(gm.does("reading", "pool", value="rulebook", page="rules:1"))
    assert "Your rating alone" in gm.sees("rule", "action-roll")


def test_an_open_page_is_redrawn_when_the_heavy_load_changes(gm):
    place = [each.id for each in reference_for(screen_of(gm)).sections].index("characters") + 1
    assert "Heavy 8" in words(gm.does("scum-crew-number", "heavy_load", value=8, page=f"rules:{place}"))


@genesys
def test_a_campaigns_own_entry_is_in_the_rules_as_text_until_it_is_withheld(gm, sam):
    gm.does(
        "genesys-entry-add",
        "gear",
        name="<i>Ghost</i> Lamp",
        summary="Shows the dead.",
        price=5,
        encumbrance=1,
        capacity=0,
    )
    (lamp,) = find(screen_of(sam), "ghost lamp")
    assert lamp.summary == "Shows the dead."
    assert "&lt;i&gt;Ghost&lt;/i&gt; Lamp" in sam.get("rule", lamp.id).text
    key = lamp.id.removeprefix("gear-")
    redrawn = gm.does("genesys-entry-offered", "gear", key, value=0, page="rules").text
    assert "#rule-gear-rope" in redrawn
    assert f"#rule-{lamp.id}" not in redrawn
    assert find(screen_of(sam), "ghost lamp") == []
    assert sam.get("rule", lamp.id).status_code == 404
