from django.urls import path

from campaign.packs.views import at_table, library

urlpatterns = [
    path("packs/", at_table.packs, name="packs"),
    path("packs/choose/", at_table.choose, name="pack-choose"),
    path("packs/preview/<slug:token>/", at_table.preview, name="pack-preview"),
    path("packs/own/", at_table.save_own, name="pack-save"),
    path("packs/spreadsheets/<slug:layout_id>/", at_table.spreadsheet, name="pack-spreadsheet"),
    path("packs/<int:pack_id>/", at_table.copy_file, name="pack-file"),
    path("packs/<int:pack_id>/remove/", at_table.remove, name="pack-remove"),
]

of_an_account = [
    path("", library.packs, name="library"),
    path("preview/<slug:token>/", library.preview, name="library-preview"),
    path("<int:pack_id>/", library.file, name="library-file"),
    path("<int:pack_id>/delete/", library.delete, name="library-delete"),
]
