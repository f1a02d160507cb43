from django.apps import AppConfig


class ImprovisingConfig(AppConfig):
    name = "campaign.improvising"
    label = "improvising"
