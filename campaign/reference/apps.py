from django.apps import AppConfig


class ReferenceConfig(AppConfig):
    name = "campaign.reference"
    label = "reference"
