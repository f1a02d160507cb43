import pytest

from rules.genesys.catalogue import SHIPPED, Catalogue
from rules.genesys.effects import Status
from rules.genesys.entries import SETTINGS, Talent
from rules.genesys.injuries import INJURIES, injury_for
from rules.genesys.qualities import QUALITIES
from rules.genesys.readings import DIFFERENCES
from rules.genesys.reference import reference
from rules.genesys.spending import OPTIONS
from rules.layers import Amendment
from rules.reference import Grid, Link

MODERN = Catalogue("modern")


def book(*rulebook, catalogue=MODERN):
    return reference(frozenset(rulebook), catalogue)


def text(key, *rulebook):
    return book(*rulebook).articles[key].text


def test_each_quality_injury_and_status_has_an_article():
    titles = {each.id: each.title for each in book().articles.values()}
    assert (len(QUALITIES), len(INJURIES)) == (28, 29)
    assert all(titles[f"quality-{key}"] == each.name for key, each in QUALITIES.items())
    assert all(titles[f"injury-{key}"] == each.name for key, each in INJURIES.items())
    assert all(titles[f"status-{each.name.lower()}"] == each.capitalize() for each in Status)


def test_each_way_to_spend_symbols_is_listed_for_its_side():
    for option in OPTIONS.values():
        if option.task == "talk" or option.social:
            assert option.name in text("social-encounters")
        if not option.task:
            assert option.name in text("spending-threat" if option.bad else "spending-advantage")


@pytest.mark.parametrize("setting", SETTINGS)
def test_no_id_is_used_twice_and_every_link_leads_somewhere(setting):
    rules = book(catalogue=Catalogue(setting, magic=True))
    assert len(rules.articles) == sum(len(section.articles) for section in rules.sections)
    for article in rules.articles.values():
        cells = [c for block in article.body if isinstance(block, Grid) for row in block.rows for c in row]
        assert {*article.see, *(c.article for c in cells if isinstance(c, Link))} <= set(rules.articles)


def test_the_active_qualities_and_their_costs():
    tags = {key: book().articles[f"quality-{key}"].tag for key in QUALITIES}
    costs = {key: tag.split()[2] for key, tag in tags.items() if tag != "Passive"}
    usual = [
        "auto-fire",
        "blast",
        "burn",
        "concussive",
        "disorient",
        "ensnare",
        "knockdown",
        "linked",
        "stun",
    ]
    assert costs == dict.fromkeys(usual, "2") | {"guided": "3", "sunder": "1"}


def test_the_injury_table_is_the_one_that_is_rolled_on():
    rows = book().articles["critical-injuries"].body[1].rows
    for rolls, injury, _ in rows:
        for roll in rolls.rstrip("+").split("–"):
            assert injury_for(int(roll)).name == injury.text
    assert [row[0] for row in (rows[0], *rows[-3:])] == ["1–5", "131–140", "141–150", "151+"]


# These numbers are typed here, and come from the engine in the articles.
@pytest.mark.parametrize(
    ("key", "says"),
    [
        ("quality-blast", ["for 3 advantages"]),
        ("quality-ensnare", ["Athletics (Hard)"]),
        ("quality-burn", ["Coordination (Easy or Average"]),
        ("item-damage", ["+1 Setback | Easy", "+1 difficulty | Average", "Unusable | Hard"]),
        ("medicine", ["below half the threshold | Easy", "above half the threshold | Average", "| Hard"]),
        ("medicine", ["yourself adds 2", "no tools adds 1", "once an encounter"]),
        ("treating-injuries", ["once a week", "yourself adds 2"]),
        ("autohealer", ["Wounds | 5 | 4 | 3 | 2 | 1 | 0"]),
        ("recovery", ["Simple Cool or Discipline"]),
        ("rest", ["1 wound and all strain", "Resilience", "Triumph"]),
        ("status-disoriented", ["+1 Setback on every check", "next turn"]),
        ("spending-advantage", ["3 advantages | Disarm", "2 Triumphs | Destroy"]),
        ("spending-threat", ["3 threat | Fall prone", "1 Despair | Out of ammo"]),
        ("critical-injuries", ["add 10 for each unhealed injury"]),
        (
            "injury-horrific-injury",
            ["106–110", "1–3 Brawn, 4–6 Agility, 7 Intellect", "9 Presence or 10 Will"],
        ),
        ("injury-bleeding-out", ["severity 4, Daunting", "rolled again"]),
        ("dice", ["Boost d6 | blank, blank, 1 success,", "Challenge d12"]),
        ("attacks", ["Melee or brawling | Average", "Short range | Easy", "Extreme range | Daunting"]),
        ("attack-modifiers", ["Ranged (Heavy), while engaged | +2", "Gunnery, while engaged | Not allowed"]),
        ("turns", ["2 strain, your action, or 2 advantages"]),
        ("minions", ["From wounds | 0 | 5 | 9 | 13"]),
        ("xp", ["10 × its new value", "5 × its new rank, + 5"]),
    ],
)
def test_an_article_gives_the_rules_numbers(key, says):
    assert [each for each in says if each not in text(key)] == []


@pytest.mark.parametrize(
    ("key", "switch"),
    [
        *((f"quality-{each.id}", each.id) for each in DIFFERENCES),
        ("quality-cumbersome", "unwieldy"),
        ("status-burning", "burn"),
    ],
)
def test_each_reading_changes_its_article(key, switch):
    difference = next(each for each in DIFFERENCES if each.id == switch)
    assert difference.quick in text(key)
    assert difference.rulebook not in text(key)
    assert difference.rulebook in text(key, switch)


def test_it_offers_what_the_catalogue_offers():
    own = Talent(id="own-1", name="Sixth Sense", summary="Never surprised.")
    amendments = [Amendment("talent", "own-1", own, True), Amendment("weapon", "knife", offered=False)]
    fantasy = set(book(catalogue=Catalogue("fantasy", magic=True, amendments=amendments)).articles)
    modern = set(book().articles)
    assert {"talent-own-1", "weapon-sword", "skill-arcana", "magic"} <= fantasy - modern
    assert {"weapon-knife", "weapon-shotgun", "skill-gunnery"} <= modern - fantasy


def test_it_names_no_adversary_from_the_library():
    titles = {each.title for each in book().articles.values()}
    assert SHIPPED.adversary
    assert titles.isdisjoint(each.name for each in SHIPPED.adversary)
