from django.apps import AppConfig


class GenesysPartyConfig(AppConfig):
    name = "campaign.genesys"
    label = "genesys_party"
