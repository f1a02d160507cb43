from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "sheets.characters"
    label = "characters"

    def ready(self) -> None:
        from campaign.journal.change import journalled
        from sheets.characters.mentions import note_mentions

        journalled.connect(note_mentions)
