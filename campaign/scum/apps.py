from django.apps import AppConfig


class ScumCrewConfig(AppConfig):
    name = "campaign.scum"
    label = "scum_crew"
