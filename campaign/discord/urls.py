from django.urls import path

from campaign.discord import views

urlpatterns = [
    path("settings/discord/", views.set_address, name="discord"),
    path("settings/discord/status/", views.status, name="discord-status"),
    path("settings/discord/test/", views.send_test, name="discord-test"),
    path("settings/discord/again/", views.try_again, name="discord-again"),
    path("settings/discord/give-up/", views.give_up, name="discord-give-up"),
    path("settings/discord/sends/<slug:topic>/", views.set_topic, name="discord-topic"),
    path("sessions/<int:number>/discord/", views.send_recap, name="discord-recap"),
]
