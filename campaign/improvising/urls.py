from django.urls import path

from campaign.improvising import views

urlpatterns = [
    path("tables/", views.tables, name="tables"),
    path("tables/new/", views.new_dialog, name="table-new"),
    path("tables/add/", views.add, name="table-add"),
    path("tables/<slug:key>/roll/", views.roll, name="table-roll"),
    path("tables/<slug:key>/roll/<int:place>/", views.reroll, name="table-reroll"),
    path("tables/<slug:key>/keep/", views.keep, name="table-keep"),
    path("tables/<slug:key>/show/", views.show, name="table-show"),
    path("tables/<slug:key>/editor/", views.edit_dialog, name="table-editor"),
    path("tables/<slug:key>/edit/", views.edit, name="table-edit"),
    path("tables/<slug:key>/offered/", views.set_offered, name="table-offered"),
    path("tables/<slug:key>/restore/", views.restore, name="table-restore"),
]
