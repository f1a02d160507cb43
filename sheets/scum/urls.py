from django.urls import include, path

from sheets.scum import job
from sheets.scum.consequences import views as consequences
from sheets.scum.rolls import views as rolls
from sheets.scum.sheet import list_views as lists
from sheets.scum.sheet import views as sheet

_sheet = [
    path("text/<slug:field>/", sheet.set_text, name="scum-text"),
    path("number/<slug:field>/", sheet.set_number, name="scum-number"),
    path("healing/", sheet.set_healing, name="scum-healing"),
    path("load/", sheet.set_load, name="scum-load"),
    path("items/<int:item_id>/", sheet.tick_item, name="scum-item"),
    path("armor/<slug:kind>/", sheet.mark_armor, name="scum-armor"),
    path("cash-out/", sheet.cash_out, name="scum-cash-out"),
    path("position/", sheet.set_position, name="scum-position"),
    path("trauma/", sheet.trauma_dialog, name="scum-trauma"),
    path("trauma/take/", sheet.take_trauma, name="scum-trauma-take"),
    path("flashback/", sheet.flashback_dialog, name="scum-flashback"),
    path("flashback/pay/", sheet.flash_back, name="scum-flashback-pay"),
    path("gather/", sheet.gather_dialog, name="scum-gather"),
    path("consequence/", consequences.name_dialog, name="scum-consequence"),
    path("consequence/give/", consequences.give, name="scum-consequence-give"),
    path("lists/<slug:name>/", lists.add_dialog, name="scum-list"),
    path("lists/<slug:name>/add/", lists.add, name="scum-list-add"),
    path("lists/<slug:name>/<int:part_id>/", lists.edit_dialog, name="scum-part"),
    path("lists/<slug:name>/<int:part_id>/edit/", lists.edit, name="scum-part-edit"),
    path("lists/<slug:name>/<int:part_id>/remove/", lists.remove, name="scum-part-remove"),
]
_draft = [
    path("set/<slug:field>/", rolls.choose, name="scum-choose"),
    path("assist/<int:character_id>/", rolls.assist, name="scum-assist"),
    path("cancel/", rolls.cancel, name="scum-cancel"),
    path("roll/", rolls.roll, name="scum-roll"),
]
_card = [
    path("", rolls.steps_dialog, name="scum-steps"),
    path("clocks/", rolls.tick_dialog, name="scum-tick-clocks"),
    path("tick/", rolls.tick, name="scum-tick"),
    path("amend/", rolls.amend, name="scum-amend"),
    path("withdraw/", rolls.withdraw, name="scum-withdraw"),
]
_consequence = [
    path("take/", consequences.take, name="scum-take"),
    path("resist/", consequences.resist, name="scum-resist"),
    path("armor/", consequences.use_armor, name="scum-use-armor"),
    path("dismiss/", consequences.dismiss, name="scum-dismiss"),
    path("overflow/", consequences.overflow_dialog, name="scum-overflow"),
    path("overflow/settle/", consequences.settle_overflow, name="scum-overflow-settle"),
]

urlpatterns = [
    path("scum/new-job/", job.new_job, name="scum-new-job"),
    path("scum/sheets/<int:character_id>/", include(_sheet)),
    path("scum/drafts/", rolls.start, name="scum-start"),
    path("scum/drafts/<int:draft_id>/", include(_draft)),
    path("scum/rolls/<int:entry_id>/", include(_card)),
    path("scum/consequences/<int:consequence_id>/", include(_consequence)),
]
