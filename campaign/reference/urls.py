from django.urls import path

from campaign.reference import views

urlpatterns = [
    path("rules/", views.rules, name="rules"),
    path("rules/search/", views.search, name="rules-search"),
    path("rules/about/<slug:key>/", views.rule, name="rule"),  # dialogs.js builds this address too
]
