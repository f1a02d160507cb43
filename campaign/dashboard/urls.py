from django.urls import path

from campaign.dashboard import views

urlpatterns = [
    path("dashboard/", views.dashboard, name="dashboard"),
    path("settings/", views.settings, name="settings"),
    path("settings/name/", views.rename, name="campaign-name"),
    path("settings/delete/", views.delete, name="campaign-delete"),
    path("settings/readings/<slug:difference_id>/", views.set_reading, name="reading"),
]
