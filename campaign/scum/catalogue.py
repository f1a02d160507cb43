"""The playbooks, ships and the rest that a campaign has."""

from campaign.packs.layers import read_catalogue
from campaign.people.models import Campaign
from campaign.scum.crew import crew_of
from campaign.scum.models import CatalogueEntry
from campaign.state.reading import kept
from rules.scum.catalogue import Catalogue
from rules.scum.packs import FORMAT


def catalogue_of(campaign: Campaign) -> Catalogue:
    crew_of(campaign)  # refuses at another game's table
    return _catalogue(campaign.id)


@kept
def _catalogue(campaign_id: int) -> Catalogue:
    return read_catalogue(FORMAT, CatalogueEntry, campaign_id, Catalogue)
