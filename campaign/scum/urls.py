from django.urls import path

from campaign.scum import views

urlpatterns = [path("scum/crew/<slug:field>/", views.set_number, name="scum-crew-number")]
