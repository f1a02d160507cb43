"""What waits for an answer."""

from django.db.models import QuerySet

from campaign.genesys.models import TIME
from campaign.genesys.party import party_of
from campaign.live.screens import Panel, Screen
from campaign.people import access
from campaign.state.reading import kept_rows, list_of
from rules.genesys.words import If, Lasts
from sheets.characters.models import ROSTER, topics_for
from sheets.characters.rolls import PROMPTS, ROLLS
from sheets.genesys.abilities import buttons, holders
from sheets.genesys.attacks.panels import unpicked_injuries, waiting_attacks
from sheets.genesys.checks.outcome import unlanded
from sheets.genesys.encounters.fight import fight_of
from sheets.genesys.health import offers
from sheets.genesys.models import Check, Sheet
from sheets.genesys.models.encounters import FIGHT
from sheets.genesys.sheet.lookup import hero_of, table_sheets
from sheets.genesys.vehicles import critical_hits


@kept_rows
def _open_tasks(campaign_id: int) -> QuerySet[Check]:
    checks = Check.objects.filter(
        campaign=campaign_id, landing=Check.Landing.OPEN, purpose=Check.Purpose.TASK
    )
    return checks.order_by("-id")[:20]


def _is_theirs(screen: Screen, check: Check) -> bool:
    return access.may_see(screen.seat, check.audience) and access.may_act_for(screen.seat, check.owner_id)


def waiting_panel(screen: Screen, latest: Check | None) -> Panel:
    """Each of the seat's characters shows one prompt at a time, the most pressing first."""

    can_rally = holders.holders(screen.campaign, holders.rallies)

    def context() -> dict[str, object]:
        prompts: list[tuple[str, Sheet, object]] = []
        for sheet in table_sheets(screen.campaign).values():
            if not sheet.character.may_be_changed_by(screen.seat):
                continue
            injuries = list_of(sheet, "injuries")
            undecided = next((each for each in injuries if each.undecided), None)
            doom = next((each for each in injuries if each.dooms and each.unsettled), None)
            due = {
                "doom": screen.seat.is_gm and doom,
                "choice": undecided,
                "rally": sheet.pk in can_rally and _rallying(sheet),
                "critical_hit" if sheet.is_vehicle else "injury": sheet.next_due,
                "rest": sheet.may_rest and offers.rested_injuries(sheet),
                "recovery": sheet.may_recover and sheet.strain,
            }
            found = [(name, sheet, subject) for name, subject in due.items() if subject]
            prompts += found[: 2 if found and found[0][0] == "rally" else 1]  # that one can be let be
        offer = party_of(screen.campaign).encounter if prompts else 0
        # A GM is not pressed with what is only on offer to the players.
        folded = [
            (name, sheet, subject)
            for name, sheet, subject in prompts
            if name in ("rest", "recovery") and sheet.character.owner_id != screen.seat.id
        ]
        return {
            "prompts": prompts,
            "offers": folded,
            "offer": offer,
            "attacks": waiting_attacks(screen, latest),
            "unpicked": unpicked_injuries(screen),
            "unlanded": unlanded(screen, latest),
            "tasks": [
                (each, each == latest) for each in _open_tasks(screen.campaign.id) if _is_theirs(screen, each)
            ],
            "hits": [
                (each, critical_hits.working_weapons(each.sheet))
                for each in critical_hits.undecided(screen.campaign.id)
                if each.sheet_id in table_sheets(screen.campaign)
                and critical_hits.may_decide(screen.seat, each)
            ],
        }

    topics = {PROMPTS, ROLLS, ROSTER, FIGHT, TIME, *(topics_for(each)[0] for each in can_rally)}
    return Panel("waiting", "genesys/prompts.html:waiting", topics, context)


def _rallying(sheet: Sheet) -> list[buttons.Listed]:
    """What someone who is down could do about it."""
    hero = hero_of(sheet)
    has_turns = fight_of(sheet.character.campaign) is not None
    able = (each for each in buttons.listed(sheet) if has_turns or each.held.ability.lasts is not Lasts.TURNS)
    unspent = (each for each in able if not each.spent) if hero.incapacitated else ()
    return [
        each
        for each in unspent
        if any(
            effect.condition in (If.DOWN, If.EXHAUSTED) and hero.holds(effect.condition)
            for effect in each.held.ability.effects
        )
    ]
