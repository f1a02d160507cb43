from django.apps import AppConfig


class GenesysSheetsConfig(AppConfig):
    name = "sheets.genesys"
    label = "genesys_sheets"

    def ready(self) -> None:
        from campaign.archive import tables
        from campaign.games import register
        from sheets.genesys.archive import TABLES
        from sheets.genesys.game import Genesys

        register(Genesys())
        tables.register(Genesys.id, *TABLES)
