from django.urls import include, path

from campaign.scum.galaxy import views as galaxy
from campaign.scum.prep import views as prep
from campaign.scum.ship import list_views as lists
from campaign.scum.ship import views as ship

_ship = [
    path("", ship.ship, name="ship"),
    path("edit/", ship.edit, name="ship-edit"),
    path("print/", ship.printed, name="ship-print"),
    path("text/<slug:field>/", ship.set_text, name="ship-text"),
    path("systems/<slug:kind>/<slug:field>/", ship.set_system, name="ship-system"),
    path("features/<int:feature_id>/box/", lists.add_box, name="ship-box"),
    path("features/<int:feature_id>/armor/", lists.mark_armor, name="ship-armor"),
    path("lists/<slug:name>/", lists.add_dialog, name="ship-list"),
    path("lists/<slug:name>/add/", lists.add, name="ship-list-add"),
    path("lists/<slug:name>/<int:part_id>/", lists.edit_dialog, name="ship-part"),
    path("lists/<slug:name>/<int:part_id>/edit/", lists.edit, name="ship-part-edit"),
    path("lists/<slug:name>/<int:part_id>/remove/", lists.remove, name="ship-part-remove"),
]
_galaxy = [
    path("", galaxy.galaxy, name="factions"),
    path("travel/", galaxy.travel, name="scum-travel"),
    path("goals/", galaxy.roll_dialog, name="faction-goals"),
    path("goals/roll/", galaxy.roll, name="faction-goals-roll"),
    path("faction/<int:row_id>/set/<slug:field>/", galaxy.set_faction, name="faction-number"),
    path("system/<int:row_id>/set/<slug:field>/", galaxy.set_system, name="star-number"),
    path("<slug:kind>/new/", galaxy.new_dialog, name="chart-new"),
    path("<slug:kind>/add/", galaxy.add, name="chart-add"),
    path("<slug:kind>/<int:row_id>/", galaxy.edit_dialog, name="chart"),
    path("<slug:kind>/<int:row_id>/edit/", galaxy.edit, name="chart-edit"),
    path("<slug:kind>/<int:row_id>/reveal/", galaxy.reveal, name="chart-reveal"),
    path("<slug:kind>/<int:row_id>/remove/", galaxy.remove, name="chart-remove"),
    path("<slug:kind>/<int:row_id>/notes/", galaxy.set_notes, name="chart-notes"),
]

_prepared = [
    path("new/", prep.new_dialog, name="prepared-new"),
    path("add/", prep.add, name="prepared-add"),
    path("keep/", prep.keep_improvised, name="prepared-keep"),
    path("<int:job_id>/", prep.edit_dialog, name="prepared"),
    path("<int:job_id>/edit/", prep.edit, name="prepared-edit"),
    path("<int:job_id>/offered/", prep.set_offered, name="prepared-offered"),
    path("<int:job_id>/discard/", prep.discard, name="prepared-discard"),
]

urlpatterns = [
    path("scum/prepared/", include(_prepared)),
    path("scum/crew/<slug:field>/", ship.set_number, name="scum-crew-number"),
    path("scum/heat-carries/", ship.set_heat_carries, name="scum-heat-carries"),
    path("ship/", include(_ship)),
    path("factions/", include(_galaxy)),
]
