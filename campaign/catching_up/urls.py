from django.urls import path

from campaign.catching_up import views

urlpatterns = [
    path("news/", views.news, name="news"),
    path("news/read/", views.read, name="news-read"),
]
