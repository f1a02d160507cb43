from django.urls import path

from campaign.search import views

urlpatterns = [
    path("search/", views.box, name="search"),
    path("search/results/", views.results, name="search-results"),
]
