from django.urls import include, path

from sheets.characters.views import wizard
from sheets.scum.catalogue import views as catalogue
from sheets.scum.consequences import views as consequences
from sheets.scum.downtime import views as downtime
from sheets.scum.growth import views as growth
from sheets.scum.job import views as job
from sheets.scum.rolls import views as rolls
from sheets.scum.sheet import ability_views, money_views
from sheets.scum.sheet import list_views as lists
from sheets.scum.sheet import views as sheet
from sheets.scum.ship_wizard import ship_progress
from sheets.scum.teamwork import views as teamwork

_sheet = [
    path("text/<slug:field>/", sheet.set_text, name="scum-text"),
    path("number/<slug:field>/", sheet.set_number, name="scum-number"),
    path("healing/", sheet.set_healing, name="scum-healing"),
    path("load/", sheet.set_load, name="scum-load"),
    path("items/<int:item_id>/", sheet.tick_item, name="scum-item"),
    path("armor/<slug:kind>/", sheet.mark_armor, name="scum-armor"),
    path("cash-out/", sheet.cash_out, name="scum-cash-out"),
    path("position/", sheet.set_position, name="scum-position"),
    path("away/", sheet.set_away, name="scum-away"),
    path("cred/", money_views.move_dialog, name="scum-cred"),
    path("cred/move/", money_views.move, name="scum-cred-move"),
    path("ability/", ability_views.use_dialog, name="scum-ability"),
    path("ability/use/", ability_views.use, name="scum-ability-use"),
    path("downtime/", downtime.menu, name="scum-activities"),
    path("downtime/done/", downtime.set_done, name="scum-done"),
    path("activities/<slug:kind>/", downtime.plain_dialog, name="scum-activity"),
    path("activities/<slug:kind>/do/", downtime.do, name="scum-activity-do"),
    path("xp/", growth.questions_dialog, name="scum-questions"),
    path("xp/answer/", growth.answer, name="scum-answer"),
    path("xp/place/", growth.place_xp, name="scum-place-xp"),
    path("advance/", growth.ability_dialog, name="scum-advance"),
    path("advance/ability/", growth.buy_ability, name="scum-advance-ability"),
    path("advance/dot/", growth.buy_dot, name="scum-advance-dot"),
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
    path("lead/", teamwork.lead, name="scum-lead"),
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
    path("ship-armor/<int:feature_id>/", consequences.use_ship_armor, name="scum-use-ship-armor"),
    path("protect/", consequences.protect, name="scum-protect"),
    path("dismiss/", consequences.dismiss, name="scum-dismiss"),
    path("overflow/", consequences.overflow_dialog, name="scum-overflow"),
    path("overflow/settle/", consequences.settle_overflow, name="scum-overflow-settle"),
]
_group = [
    path("join/", teamwork.join, name="scum-join"),
    path("finish/", teamwork.finish, name="scum-group-finish"),
    path("call-off/", teamwork.call_off, name="scum-group-call-off"),
]
_job = [
    path("step/", job.go_to, name="job-step"),
    path("plan/<slug:field>/", job.plan, name="job-plan"),
    path("choose/<slug:field>/", job.choose, name="job-choose"),
    path("payoff/", job.pay_off, name="job-payoff"),
    path("payoff/share/", job.share, name="job-share"),
    path("payoff/share-evenly/", job.share_evenly, name="job-share-evenly"),
    path("upkeep/pay/", job.pay_upkeep, name="job-upkeep-pay"),
    path("upkeep/skip/", job.skip_upkeep, name="job-upkeep-skip"),
    path("heat/", job.take_heat, name="job-heat"),
    path("entanglement/", job.entangle, name="job-entangle"),
    path("entanglement/settle/", job.settle, name="job-settle"),
    path("downtime/start/", downtime.start, name="job-downtime-start"),
    path("downtime/end/", downtime.end, name="job-downtime-end"),
]
_activity = [
    path("raise/", downtime.raise_result, name="scum-raise"),
    path("excess/", downtime.excess_dialog, name="scum-excess"),
    path("excess/pay/", downtime.pay_for_excess, name="scum-excess-pay"),
]

_entry = [
    path("", catalogue.edit_dialog, name="scum-entry"),
    path("edit/", catalogue.edit, name="scum-entry-edit"),
    path("offered/", catalogue.set_offered, name="scum-entry-offered"),
    path("restore/", catalogue.restore, name="scum-entry-restore"),
    path("<slug:field>/<slug:part_id>/", catalogue.part_dialog, name="scum-entry-part"),
    path("<slug:field>/<slug:part_id>/save/", catalogue.save_part, name="scum-entry-part-save"),
    path("<slug:field>/<slug:part_id>/remove/", catalogue.remove_part, name="scum-entry-part-remove"),
]

urlpatterns = [
    path("scum/catalogue/", catalogue.catalogue_page, name="scum-catalogue"),
    path("scum/catalogue/<slug:kind>/", catalogue.new_dialog, name="scum-entry-new"),
    path("scum/catalogue/<slug:kind>/add/", catalogue.add, name="scum-entry-add"),
    path("scum/catalogue/<slug:kind>/entries/<slug:key>/", include(_entry)),
    path("jobs/", job.jobs, name="jobs"),
    path("jobs/log/", job.older_jobs, name="job-log"),
    path("jobs/<int:job_id>/", include(_job)),
    path("ship/new/", include(wizard.routes("ship-wizard", "ship", ship_progress))),
    path("ship/xp/", growth.questions_dialog, name="ship-questions"),
    path("ship/xp/answer/", growth.answer, name="ship-answer"),
    path("ship/advance/", growth.crew_dialog, name="ship-advance"),
    path("ship/advance/buy/", growth.advance_crew, name="ship-advance-buy"),
    path("scum/session/end/", growth.end_session, name="scum-end-session"),
    path("scum/session/close/", growth.close_session, name="scum-close-session"),
    path("scum/groups/<int:group_id>/", include(_group)),
    path("scum/activities/<int:activity_id>/", include(_activity)),
    path("scum/new-job/", job.new_job, name="scum-new-job"),
    path("scum/sheets/<int:character_id>/", include(_sheet)),
    path("scum/call/", rolls.call_dialog, name="scum-calling"),
    path("scum/call/make/", rolls.call, name="scum-call"),
    path("scum/drafts/", rolls.start, name="scum-start"),
    path("scum/drafts/<int:draft_id>/", include(_draft)),
    path("scum/rolls/<int:entry_id>/", include(_card)),
    path("scum/consequences/<int:consequence_id>/", include(_consequence)),
]
