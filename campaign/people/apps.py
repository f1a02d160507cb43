from django.apps import AppConfig


class PeopleConfig(AppConfig):
    name = "campaign.people"
    label = "people"
