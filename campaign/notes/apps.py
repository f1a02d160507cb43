from django.apps import AppConfig


class NotesConfig(AppConfig):
    name = "campaign.notes"
    label = "notes"
