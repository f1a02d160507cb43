from django.apps import AppConfig


class GenesysSheetsConfig(AppConfig):
    name = "sheets.genesys"
    label = "genesys_sheets"

    def ready(self) -> None:
        from campaign.games import register
        from sheets.genesys.game import Genesys

        register(Genesys())
