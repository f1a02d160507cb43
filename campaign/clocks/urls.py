from django.urls import path

from campaign.clocks import views

urlpatterns = [
    path("clocks/new/", views.new_dialog, name="clock-new"),
    path("clocks/add/", views.add, name="clock-add"),
    path("clocks/archive/", views.archive_dialog, name="clock-archive"),
    path("clocks/<int:clock_id>/", views.edit_dialog, name="clock"),
    path("clocks/<int:clock_id>/edit/", views.edit, name="clock-edit"),
    path("clocks/<int:clock_id>/fill/", views.fill, name="clock-fill"),
    path("clocks/<int:clock_id>/reveal/", views.reveal, name="clock-reveal"),
    path("clocks/<int:clock_id>/move/", views.move, name="clock-move"),  # as in 0.1
    path("clocks/<int:clock_id>/archived/", views.set_archived, name="clock-archived"),
]
