from django.apps import AppConfig


class PacksConfig(AppConfig):
    name = "campaign.packs"
    label = "packs"
