from django.urls import URLPattern, URLResolver, include, path

from campaign.archive import views as archive
from campaign.display import views as display
from campaign.packs import urls as packs
from campaign.site import errors, installing, views

_at_a_table: list[URLPattern | URLResolver] = [
    path("", include("campaign.accounts.table_urls")),
    path("", include("campaign.history.urls")),
    path("", include("campaign.chat.urls")),
    path("", include("campaign.catching_up.urls")),
    path("", include("campaign.discord.urls")),
    path("", include("campaign.improvising.urls")),
    path("", include("campaign.live.urls")),
    path("", include("campaign.clocks.urls")),
    path("", include("campaign.dashboard.urls")),
    path("", include("campaign.reference.urls")),
    path("", include("campaign.notes.urls")),
    path("", include("campaign.sessions.urls")),
    path("", include("campaign.safety.urls")),
    path("", include("campaign.search.urls")),
    path("", include("campaign.display.urls")),
    path("", include("campaign.packs.urls")),
    path("", include("campaign.scum.urls")),
    path("", include("campaign.genesys.urls")),
    path("export/", archive.export, name="campaign-export"),
    path("", include("sheets.characters.urls")),
    path("", include("sheets.importers.urls")),
    path("", include("sheets.scum.urls")),
    path("", include("sheets.genesys.urls")),
]

urlpatterns = [
    path("healthz", views.health, name="health"),
    path("import/", archive.import_campaign, name="campaign-import"),
    path("import/progress/", archive.import_progress, name="campaign-import-progress"),
    path("packs/", include(packs.of_an_account)),
    path("about/", views.about, name="about"),
    path("install/", installing.help_page, name="install"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("worker.js", installing.worker, name="worker"),
    path("offline/", installing.offline, name="offline"),
    path("screen/<slug:token>/", display.show, name="display"),
    path("screen/<slug:token>/picture/<int:picture_id>/", display.picture, name="display-picture"),
    path("screen/<slug:token>/stream/", display.stream, name="display-stream"),
    path("", include("campaign.accounts.urls")),
    path("t/<int:campaign_id>/", include(_at_a_table)),
]

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error
