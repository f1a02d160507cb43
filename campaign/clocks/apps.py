from django.apps import AppConfig


class ClocksConfig(AppConfig):
    name = "campaign.clocks"
    label = "clocks"
