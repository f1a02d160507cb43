from django.urls import include, path

from campaign.notes import views

_note = [
    path("", views.show, name="note"),
    path("name/", views.rename, name="note-name"),
    path("text/", views.set_text, name="note-text"),
    path("secrets/", views.set_secrets, name="note-secrets"),
    path("kind/", views.set_kind, name="note-kind"),
    path("revealed/", views.set_revealed, name="note-revealed"),
    path("on-screen/", views.set_on_screen, name="note-on-screen"),
    path("deleted/", views.set_deleted, name="note-deleted"),
    path("links/<slug:noun>/", views.set_link, name="note-link"),
    path("picture/", views.set_picture, name="note-picture-set"),
    path("picture/<int:picture_id>/", views.picture, name="note-picture"),
]

urlpatterns = [
    path("notes/", views.listing, name="notes"),
    path("notes/new/", views.new_dialog, name="note-new"),
    path("notes/add/", views.add, name="note-add"),
    path("notes/<int:note_id>/", include(_note)),
]
