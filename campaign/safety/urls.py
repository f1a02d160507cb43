from django.urls import path

from campaign.safety import views

urlpatterns = [
    path("safety/", views.safety, name="safety"),
    path("safety/pause/", views.set_paused, name="pause"),
    path("safety/add/", views.add_boundary, name="boundary-add"),
    path("safety/<int:boundary_id>/removed/", views.set_removed, name="boundary-removed"),
]
