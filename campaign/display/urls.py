from django.urls import path

from campaign.display import views

urlpatterns = [path("table-screen/", views.link, name="display-link")]
