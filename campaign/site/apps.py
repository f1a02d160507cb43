from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate

from campaign.storage.snapshots import take_before_migrating


class SiteConfig(AppConfig):
    name = "campaign.site"

    def ready(self) -> None:
        # The signal comes once for each app that has models. Any one of them will do.
        pre_migrate.connect(take_before_migrating, sender=apps.get_app_config("people"))
