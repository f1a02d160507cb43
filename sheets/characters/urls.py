from django.urls import include, path

from sheets.characters.views import calls, character, printing, wizard
from sheets.characters.wizard import character_progress

_one = [
    path("", character.sheet, name="sheet"),
    path("edit/", character.edit, name="sheet-edit"),
    path("print/", printing.sheet, name="sheet-print"),
    path("name/", character.rename, name="character-name"),
    path("look/", character.set_look, name="character-look"),
    path("notes/", character.set_notes, name="character-notes"),
    path("find/", character.find, name="character-find"),
    path("pin/", character.pin, name="character-pin"),
    path("status/", character.set_status, name="character-status"),
    path("deleted/", character.set_deleted, name="character-deleted"),
    path("owner/", character.set_owner, name="character-owner"),
    path("portrait/", character.set_portrait, name="character-portrait"),
]

urlpatterns = [
    path("characters/", character.party, name="party"),
    path("characters/mine/", character.mine, name="my-sheet"),
    path("characters/<int:character_id>/", include(_one)),
    path("calls/<int:call_id>/close/", calls.close, name="call-close"),
    path("called/<int:called_id>/roll/", calls.answer, name="call-answer"),
    path("portraits/<int:portrait_id>/", character.portrait, name="portrait"),
    path("wizard/ready-made/", wizard.take_ready_made, name="wizard-ready-made"),
    path("wizard/", include(wizard.routes("wizard", "character", character_progress))),
]
