from django.apps import AppConfig


class ScumSheetsConfig(AppConfig):
    name = "sheets.scum"
    label = "scum_sheets"

    def ready(self) -> None:
        from campaign.archive import tables
        from campaign.games import register
        from sheets.scum.archive import TABLES
        from sheets.scum.game import ScumAndVillainy

        register(ScumAndVillainy())
        tables.register(ScumAndVillainy.id, *TABLES)
