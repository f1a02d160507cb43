from campaign.scum.models.catalogue import CatalogueEntry
from campaign.scum.models.crew import Asset, Contact, Crew, Feature, System
from campaign.scum.models.galaxy import Faction, FactionLink, StarSystem
from campaign.scum.models.job import Job, JobStep
from campaign.scum.models.prepared import PreparedJob

__all__ = [
    "Asset",
    "CatalogueEntry",
    "Contact",
    "Crew",
    "Faction",
    "FactionLink",
    "Feature",
    "Job",
    "JobStep",
    "PreparedJob",
    "StarSystem",
    "System",
]
