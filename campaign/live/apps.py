from importlib import import_module

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class LiveConfig(AppConfig):
    name = "campaign.live"
    label = "live"

    def ready(self) -> None:
        import_module("campaign.live.hub")  # a command's changes are announced too
        autodiscover_modules("panels")
