from django.urls import path

from campaign.genesys import views

urlpatterns = [
    path("genesys/catalogue/", views.catalogue_page, name="catalogue"),
    path("genesys/catalogue/<slug:kind>/", views.new_dialog, name="genesys-entry-new"),
    path("genesys/catalogue/<slug:kind>/add/", views.add, name="genesys-entry-add"),
    path("genesys/catalogue/<slug:kind>/entries/<slug:key>/", views.edit_dialog, name="genesys-entry"),
    path("genesys/catalogue/<slug:kind>/entries/<slug:key>/edit/", views.edit, name="genesys-entry-edit"),
    path(
        "genesys/catalogue/<slug:kind>/entries/<slug:key>/offered/",
        views.set_offered,
        name="genesys-entry-offered",
    ),
    path(
        "genesys/catalogue/<slug:kind>/entries/<slug:key>/restore/",
        views.restore,
        name="genesys-entry-restore",
    ),
    path("genesys/catalogue/<slug:kind>/sentence/", views.sentence, name="genesys-entry-sentence"),
    path("genesys/library/<slug:key>/picture/", views.set_picture, name="genesys-entry-picture"),
    path("genesys/pictures/<int:picture_id>/", views.picture, name="genesys-picture"),
    path("genesys/knowledge/", views.set_knowledge, name="genesys-knowledge"),
    path("genesys/setting/", views.set_setting, name="genesys-setting"),
    path("genesys/magic/", views.set_magic, name="genesys-magic"),
    path("genesys/points/spend/", views.spend_point, name="genesys-point-spend"),
    path("genesys/points/set/<slug:side>/", views.set_points, name="genesys-points"),
]
