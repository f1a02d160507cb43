from django.urls import path

from sheets.importers import views

urlpatterns = [
    path("characters/import/", views.choose_file, name="character-import"),
    path("characters/import/preview/", views.preview, name="character-import-preview"),
    path("characters/import/land/", views.land, name="character-import-land"),
    path("characters/<int:character_id>/export/", views.export, name="character-export"),
    path("characters/<int:character_id>/copy/", views.copy_dialog, name="character-copy"),
    path("characters/<int:character_id>/copy/make/", views.copy, name="character-copy-make"),
]
