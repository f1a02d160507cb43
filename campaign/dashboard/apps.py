from django.apps import AppConfig


class DashboardConfig(AppConfig):
    name = "campaign.dashboard"
    label = "dashboard"
