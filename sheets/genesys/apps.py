from django.apps import AppConfig


class GenesysSheetsConfig(AppConfig):
    name = "sheets.genesys"
    label = "genesys_sheets"

    def ready(self) -> None:
        from campaign.archive import tables
        from campaign.games import register
        from campaign.journal.change import journalled
        from sheets.genesys.abilities.ongoing import after_a_fall
        from sheets.genesys.archive import TABLES
        from sheets.genesys.checks.unspent import note_unspent
        from sheets.genesys.game import Genesys
        from sheets.genesys.health.vitals import fell

        register(Genesys())
        tables.register(Genesys.id, *TABLES)
        journalled.connect(note_unspent)
        fell.connect(after_a_fall)
