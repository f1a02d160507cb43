from django.apps import AppConfig


class ScumSheetsConfig(AppConfig):
    name = "sheets.scum"
    label = "scum_sheets"

    def ready(self) -> None:
        from campaign.archive import tables
        from campaign.games import register
        from campaign.journal.change import journalled
        from sheets.scum.archive import TABLES
        from sheets.scum.game import ScumAndVillainy
        from sheets.scum.rolls.cards import follow_effect

        register(ScumAndVillainy())
        tables.register(ScumAndVillainy.id, *TABLES)
        journalled.connect(follow_effect)
