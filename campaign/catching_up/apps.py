from django.apps import AppConfig


class CatchingUpConfig(AppConfig):
    name = "campaign.catching_up"
    label = "catching_up"
