import pytest

from rules.dice import ScriptedDice
from rules.reference import Grid, Link
from rules.scum import job, pool
from rules.scum.catalogue import SHIPPED
from rules.scum.content import CONTENT
from rules.scum.position import Effect, Position
from rules.scum.readings import DIFFERENCES
from rules.scum.reference import reference


def book(*rulebook, heavy_load=6, heat_carries=False):
    return reference(SHIPPED, frozenset(rulebook), (4, 6, 8, 10, 12), heavy_load, heat_carries=heat_carries)


def text(key, *rulebook, **settings):
    return book(*rulebook, **settings).articles[key].text


@pytest.mark.parametrize(
    ("kind", "keys"),
    [
        ("action", [each.id for each in CONTENT.actions]),
        ("attribute", [each.id for each in CONTENT.attributes]),
        ("position", list(Position)),
        ("effect", [each.label for each in Effect]),
        ("playbook", [each.id for each in SHIPPED.playbooks]),
        ("ability", [each.id for each in SHIPPED.abilities.values()]),
        ("activity", [each.id for each in job.CYCLE.activities]),
        ("entanglement", [each.id for each in job.CYCLE.entanglements]),
        ("ship", [each.id for each in SHIPPED.ships]),
        ("feature", [each.id for each in SHIPPED.features.values()]),
    ],
)
def test_each_thing_that_the_engine_plays_has_an_article(kind, keys):
    assert {f"{kind}-{key}" for key in keys} <= set(book().articles)


def test_no_id_is_used_twice_and_every_link_leads_somewhere():
    articles = book().articles
    assert len(articles) == sum(len(section.articles) for section in book().sections)
    for article in articles.values():
        cells = [c for block in article.body if isinstance(block, Grid) for row in block.rows for c in row]
        assert {*article.see, *(c.article for c in cells if isinstance(c, Link))} <= set(articles)
        assert "{" not in article.text


# The quick reference, line by line. These numbers are typed here, and come from the engine in the articles.
@pytest.mark.parametrize(
    ("key", "says"),
    [
        (
            "dice",
            ["6 | Full success", "4–5 | Partial success", "1–3 | Bad outcome", "roll 2 and read the lower"],
        ),
        ("dice", ["0 | 75% | 22% | 3% | 0%", "3 | 13% | 45% | 35% | 7%"]),
        ("action-roll", ["risky and standard", "Assist | +1d | 1 stress", "+1 effect | 2 stress each"]),
        ("push", ["2 stress", "level 3 harm", "rules out a devil's bargain"]),
        ("devils-bargain", ["+1d", "however the dice fall"]),
        ("position-controlled", ["level 1 harm, a minor complication or less effect", "press on at risky"]),
        (
            "position-risky",
            ["6 | It works. The crew earns a gambit.", "level 2 harm, a serious complication"],
        ),
        ("position-desperate", ["level 3 harm, a serious complication or less effect", "1 xp"]),
        (
            "effect",
            ["Zero | 0", "Limited | 1", "Standard | 2", "Great | 3", "Extreme | 5", "potency", "scale"],
        ),
        ("consequences", ["minor 1, ordinary 2, serious 3", "Lost opportunity", "Worse position"]),
        ("resistance", ["Stress | 5 | 4 | 3 | 2 | 1 | 0", "clears 1 stress"]),
        ("harm", ["1 | 2 | Less effect", "2 | 2 | −1 die", "3 | 1 | Need help", "Level 4 harm is fatal"]),
        ("clocks", ["4, 6, 8, 10 or 12"]),
        ("flashback", ["Ordinary | none", "A stretch | 1", "2 or more"]),
        ("fortune", ["Critical | exceptional", "6 | full effect", "4–5 | partial", "1–3 | poor"]),
        ("engagement", ["1 die", "6 | Controlled", "4–5 | Risky", "1–3 | Desperate", "first obstacle"]),
        ("gather-information", ["Great | rich detail", "Standard | good detail", "Limited | a partial"]),
        ("creation", ["10 choices", "4 more action dots", "above 2", "10 | A load"]),
        ("load", ["Light | 3", "Normal | 5", "Heavy | 6", "2 | Heavy Blaster, Medkit, Armor, Spacesuit"]),
        ("stress", ["9 boxes"]),
        ("heat", ["At 8", "Loud | 4", "At war | +1"]),
        ("downtime", ["2 activities, or 1 at war"]),
        ("activity-project", ["Ticks | 1 | 2 | 3 | 5"]),
        ("activity-acquire", ["−1 | +0 | +1 | +2"]),
    ],
)
def test_an_article_gives_the_rules_numbers(key, says):
    assert [each for each in says if each not in text(key)] == []


@pytest.mark.parametrize("difference", DIFFERENCES, ids=lambda each: each.id)
def test_each_reading_changes_its_article(difference):
    key = {"pool": "action-roll", "position": "position", "gambit": "gambit"}[difference.id]
    for shown, hidden, rulebook in (
        (difference.quick, difference.rulebook, ()),
        (difference.rulebook, difference.quick, (difference.id,)),
    ):
        assert shown in text(key, *rulebook)
        assert hidden not in text(key, *rulebook)


def test_the_table_of_results_follows_the_reading():
    assert "Your next roll starts desperate" in text("position-risky")
    by_the_book = text("position-risky", "position", "gambit")
    assert "Your next roll starts" not in by_the_book
    assert "or a desperate position" in by_the_book
    assert "a gambit, if none was spent" in by_the_book


def test_it_follows_the_campaigns_settings():
    assert "Heavy | 8" in text("load", heavy_load=8)
    assert "carries over" in text("heat", heat_carries=True)
    assert "carries over" not in text("heat")


def test_the_entanglement_table_is_the_one_that_is_rolled_on():
    rows = book().articles["entanglements"].body[0].rows
    for face in range(1, 6):
        row = next(row for row in rows if str(face) in row[0])
        rolled = [job.roll_entanglement(wanted, ScriptedDice([face]))[0].name for wanted in range(4)]
        assert [cell.text for cell in row[1:]] == rolled


def test_the_odds_are_the_engines():
    for size, *shown in book().articles["dice"].body[2].rows:
        for percent, chance in zip(shown, pool.odds(int(size)).values(), strict=True):
            assert abs(int(percent[:-1]) - chance * 100) <= 0.5
