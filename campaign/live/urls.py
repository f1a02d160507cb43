from django.urls import path

from campaign.live import views

urlpatterns = [path("stream/", views.stream, name="stream"), path("find/", views.find, name="find")]
