from django.urls import path

from campaign.live import views

urlpatterns = [path("stream/", views.stream, name="stream")]
