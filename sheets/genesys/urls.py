from django.urls import include, path

from sheets.genesys.attacks import views as attacks
from sheets.genesys.checks import views as checks
from sheets.genesys.encounters import views as encounters
from sheets.genesys.growth import views as growth
from sheets.genesys.health import injury_views as injuries
from sheets.genesys.health import views as health
from sheets.genesys.sheet import item_views as items
from sheets.genesys.sheet import views as sheet

_sheet = [
    path("sources/", sheet.sources_dialog, name="genesys-sources"),
    path("text/<slug:field>/", sheet.set_text, name="genesys-text"),
    path("number/<slug:field>/", sheet.set_number, name="genesys-number"),
    path("power/", sheet.set_power, name="genesys-power"),
    path("power/use/", sheet.use_power, name="genesys-power-use"),
    path("skills/<slug:key>/ranks/", sheet.set_ranks, name="genesys-ranks"),
    path("skills/<slug:key>/career/", sheet.set_career, name="genesys-career"),
    path("talents/", sheet.talent_dialog, name="genesys-talents"),
    path("talents/add/", sheet.add_talent, name="genesys-talent-add"),
    path("talents/<slug:key>/remove/", sheet.remove_talent, name="genesys-talent-remove"),
    path("talents/<slug:key>/use/", sheet.use_talent, name="genesys-talent-use"),
    path("spells/", sheet.spell_dialog, name="genesys-spells"),
    path("spells/add/", sheet.add_spell, name="genesys-spell-add"),
    path("spells/<int:spell_id>/remove/", sheet.remove_spell, name="genesys-spell-remove"),
    path("limits/<int:use_id>/lift/", sheet.lift_limit, name="genesys-lift"),
    path("items/", items.add_dialog, name="genesys-items"),
    path("items/add/", items.add, name="genesys-item-add"),
    path("items/custom/<slug:kind>/", items.custom_dialog, name="genesys-item-custom"),
    path("items/custom/<slug:kind>/add/", items.add_custom, name="genesys-item-custom-add"),
    path("items/<int:item_id>/", items.edit_dialog, name="genesys-item"),
    path("items/<int:item_id>/edit/", items.edit, name="genesys-item-edit"),
    path("items/<int:item_id>/carry/", items.set_carry, name="genesys-item-carry"),
    path("items/<int:item_id>/remove/", items.remove, name="genesys-item-remove"),
    path("damage/", health.damage_dialog, name="genesys-damage"),
    path("damage/take/", health.take_damage, name="genesys-damage-take"),
    path("heal/", health.heal_dialog, name="genesys-heal"),
    path("autohealer/", health.use_autohealer, name="genesys-autohealer"),
    path("statuses/", health.status_dialog, name="genesys-statuses"),
    path("statuses/add/", health.add_status, name="genesys-status-add"),
    path("statuses/<int:status_id>/end/", health.end_status, name="genesys-status-end"),
    path("pending/add/", health.add_pending, name="genesys-pending-add"),
    path("pass-up/", health.pass_up, name="genesys-pass-up"),
    path("injuries/", injuries.new_dialog, name="genesys-injuries"),
    path("injuries/roll/", injuries.roll, name="genesys-injury-roll"),
    path("injuries/pick/", injuries.pick, name="genesys-injury-pick"),
    path("injuries/waive/", injuries.waive, name="genesys-injury-waive"),
    path("injuries/<int:injury_id>/", injuries.treat_dialog, name="genesys-injury"),
    path("injuries/<int:injury_id>/decide/", injuries.decide, name="genesys-injury-decide"),
    path("injuries/<int:injury_id>/state/", injuries.set_state, name="genesys-injury-state"),
    path("injuries/<int:injury_id>/replace/", injuries.replace_limb, name="genesys-injury-replace"),
    path("advance/", growth.advance, name="genesys-advance"),
    path("advance/buy/", growth.buy, name="genesys-buy"),
    path("advance/refund/", growth.refund, name="genesys-refund"),
    path("attack/", attacks.start, name="genesys-attack"),
    path("claim/", encounters.claim, name="genesys-claim"),
    path("engage/", encounters.engage, name="genesys-engage"),
    path("maneuver/", encounters.maneuver, name="genesys-maneuver"),
    path("reveal/", encounters.set_revealed, name="genesys-reveal"),
]
_draft = [
    path("target/", attacks.set_target, name="genesys-target"),
    path("targets/<int:character_id>/", attacks.name_target, name="genesys-name-target"),
    path("dodge/", attacks.dodge, name="genesys-dodge"),
    path("set/<slug:field>/", checks.choose, name="genesys-choose"),
    path("switch/<slug:modifier_id>/", checks.switch, name="genesys-switch"),
    path("help/<int:character_id>/", checks.help_with, name="genesys-help"),
    path("oppose/", checks.oppose, name="genesys-oppose"),
    path("cancel/", checks.cancel, name="genesys-cancel"),
    path("roll/", checks.roll, name="genesys-roll"),
]
_card = [
    path("", checks.steps_dialog, name="genesys-steps"),
    path("options/<slug:key>/", checks.spend_dialog, name="genesys-option"),
    path("options/<slug:key>/spend/", checks.spend, name="genesys-spend"),
    path("amend/", checks.amend_dialog, name="genesys-amending"),
    path("amend/save/", checks.amend, name="genesys-amend"),
    path("attack/", attacks.attack_dialog, name="genesys-attack-steps"),
    path("attack/buy/", attacks.buy, name="genesys-buy-effect"),
    path("attack/put-back/", attacks.put_back, name="genesys-put-back"),
    path("attack/damage/", attacks.set_damage, name="genesys-attack-damage"),
    path("attack/caught/<int:character_id>/", attacks.set_caught, name="genesys-caught"),
    path("attack/react/<int:character_id>/", attacks.react, name="genesys-react"),
    path("attack/apply/", attacks.apply, name="genesys-apply"),
    path("attack/dismiss/", attacks.drop, name="genesys-attack-drop"),
    path("attack/again/", attacks.again, name="genesys-again"),
]
_encounter = [
    path("library/", encounters.library_dialog, name="genesys-library"),
    path("add/", encounters.add_adversary, name="genesys-adversary-add"),
    path("custom/", encounters.custom_dialog, name="genesys-custom-adversary"),
    path("custom/add/", encounters.add_custom, name="genesys-custom-adversary-add"),
    path("open/", encounters.open_encounter, name="genesys-open"),
    path("discard/", encounters.discard, name="genesys-discard"),
    path("present/<int:character_id>/", encounters.set_present, name="genesys-present"),
]

urlpatterns = [
    path("genesys/encounters/", encounters.prepare, name="genesys-prepare"),
    path("genesys/initiative/", encounters.roll_for_all, name="genesys-initiative"),
    path("genesys/next/", encounters.next_turn, name="genesys-next"),
    path("genesys/attacks-wait/", encounters.set_waiting, name="genesys-attacks-wait"),
    path("genesys/encounters/<int:encounter_id>/", include(_encounter)),
    path("genesys/time/", health.pass_time, name="genesys-time"),
    path("genesys/xp/", growth.award_dialog, name="genesys-awarding"),
    path("genesys/xp/award/", growth.award, name="genesys-award"),
    path("genesys/pending/<int:pending_id>/clear/", health.clear_pending, name="genesys-pending-clear"),
    path("genesys/sheets/<int:character_id>/", include(_sheet)),
    path("genesys/drafts/", checks.start, name="genesys-start"),
    path("genesys/drafts/<int:draft_id>/", include(_draft)),
    path("genesys/checks/<int:entry_id>/", include(_card)),
]
