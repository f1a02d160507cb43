from django.apps import AppConfig


class SafetyConfig(AppConfig):
    name = "campaign.safety"
    label = "safety"
