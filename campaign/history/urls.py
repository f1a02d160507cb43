from django.urls import path

from campaign.history import views

urlpatterns = [
    path("history/", views.history, name="history"),
    path("history/before/<int:before>/", views.older, name="older"),
    path("entries/<int:entry_id>/undo/", views.undo_entry, name="undo"),
    path("entries/<int:entry_id>/redo/", views.redo_entry, name="redo"),
]
