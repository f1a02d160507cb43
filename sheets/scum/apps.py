from django.apps import AppConfig


class ScumSheetsConfig(AppConfig):
    name = "sheets.scum"
    label = "scum_sheets"

    def ready(self) -> None:
        from campaign.games import register
        from sheets.scum.game import ScumAndVillainy

        register(ScumAndVillainy())
