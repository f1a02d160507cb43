from django.apps import AppConfig


class HistoryConfig(AppConfig):
    name = "campaign.history"
    label = "history"
