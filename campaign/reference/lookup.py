"""Finding a table's rules."""

from campaign.inputs import matching
from campaign.live.screens import Screen
from campaign.people import access
from campaign.people.models import Campaign
from campaign.state.reading import kept
from rules.reference import Article, Reference


def reference_for(screen: Screen) -> Reference:
    return _reference(screen.campaign)


@kept
def _reference(campaign: Campaign) -> Reference:
    return campaign.game.reference(campaign)


def find(screen: Screen, query: str) -> list[Article]:
    """Best match first."""
    articles = reference_for(screen).articles.values()
    return matching.search(query, articles, lambda each: (each.title, each.text))


def article_named(screen: Screen, key: str) -> Article:
    article = reference_for(screen).articles.get(key)
    if article is None:
        raise access.Missing("This table's rules have no such article.")
    return article
