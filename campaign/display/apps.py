from django.apps import AppConfig


class DisplayConfig(AppConfig):
    name = "campaign.display"
    label = "display"
