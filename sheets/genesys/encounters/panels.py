from django.db.models import QuerySet

from campaign.genesys.catalogue import catalogue_of
from campaign.genesys.models import POINTS, TIME
from campaign.genesys.party import party_of
from campaign.live.screens import Panel, Screen
from campaign.packs.models import CATALOGUE
from campaign.people import access
from campaign.people.models import Campaign
from campaign.state.reading import kept, kept_rows, list_of
from rules.genesys.effects import Status
from rules.genesys.magic import magic_skills
from rules.genesys.sentences import QUICKENED
from rules.genesys.turns import Maneuver, Turn, price_of_maneuver, stopped
from rules.genesys.words import Does
from rules.refusal import Refused
from sheets.characters.models import ROSTER, topics_for
from sheets.genesys.abilities import buttons, ongoing
from sheets.genesys.encounters import maneuvers
from sheets.genesys.encounters.fight import Fight, fight_of
from sheets.genesys.encounters.maneuvers import can_draw
from sheets.genesys.giving.actions import lootable
from sheets.genesys.models import Encounter, Fighter, Sheet
from sheets.genesys.models.encounters import FIGHT
from sheets.genesys.sheet.lookup import hero_of, party_side, place_of
from sheets.genesys.vehicles.panels import card_topics

PARTY_LISTED = 10


@kept
def fight_topics(campaign: Campaign) -> set[str]:
    fight = fight_of(campaign)
    return {
        FIGHT,
        ROSTER,
        CATALOGUE,
        *(topics_for(each.sheet_id)[0] for each in (fight.fighters if fight else ())),
    }


def _turn_of(fight: Fight, fighter: Fighter) -> dict[str, object]:
    """What a fighter could do with the current turn."""
    hero = hero_of(fighter.sheet)
    turn = fight.encounter.turn if fight.actor == fighter else Turn(free=not hero.no_free_maneuver)
    try:
        earned = any(map(hero.source_of, maneuvers.EARNED))
        price = stopped(hero, Status.IMMOBILIZED) or str(
            price_of_maneuver(hero, turn, earned=earned, give_up_action=False)
        )
    except Refused as refusal:
        price = str(refusal)
    sheet = fighter.sheet
    if fight.claim_objection(fighter):
        ordered = hero.ranks_with(Does.ORDERED_MANEUVER) and not hero.source_of(Does.FREE_MANEUVER)
        turn, price = Turn(acted=True), "now, for strain" if ordered else "now, free"
    items = [item for item in list_of(sheet, "items") if item.belonging.at_hand]
    with_items = [
        *((Maneuver.DRAW, item) for item in list_of(sheet, "items") if can_draw(item)),
        *((Maneuver.RELOAD, item) for item in items if item.shots_used),
        *(
            (Maneuver.PREPARE, item)
            for item in items
            if item.prepared < maneuvers.preparation_of(sheet, item)
        ),
    ]
    buttons_of = (each for each in buttons.listed(sheet) if each.held.ability.has_button)
    return {
        "fighter": fighter,
        "hero": hero,
        "turn": turn,
        "price": price,
        "with_items": with_items,
        "quick": {each: held.name for each in QUICKENED if (held := maneuvers.quickened(sheet, each))},
        "abilities": [
            each for each in buttons_of if not (each.spent or each.running or each.held.ability.rallies)
        ],
        "casts": bool(magic_skills(hero, catalogue_of(sheet.character.campaign).skills)),
        "lapsing": [
            rows[0]
            for rows in ongoing.sustained_by(sheet).values()
            if fight.actor != fighter or any(each.counting for each in rows)
        ],
        "commands": maneuvers.commanded_by(sheet),
        "directs": maneuvers.directed_by(sheet) if sheet.character.played else [],
        "place": place_of(sheet),
        "may_act": not turn.acted or bool(hero.source_of(Does.EXTRA_ACTION)),
        "in_turn": not fight.claim_objection(fighter),
        "allies": [
            each
            for each in fight.standing
            if each.for_gm == fighter.for_gm and each != fighter and not each.sheet.is_vehicle
        ],
    }


def _has_something_out_of_turn(fight: Fight, fighter: Fighter) -> bool:
    granted = (*maneuvers.EARNED, Does.EXTRA_ACTION)
    waiting = any(each.does in granted for each in list_of(fighter.sheet, "pending"))
    return waiting and fight.running and bool(fight.claim_objection(fighter))


def _listed(fight: Fight, seat_id: int) -> list[Fighter]:
    """Every adversary and, of a very large party, the actor, the seat's own and those who have yet to act."""

    def urgency(fighter: Fighter) -> tuple[bool, ...]:
        others = fighter.sheet.character.owner_id != seat_id
        return fighter != fight.actor, others, fighter.acted_round >= fight.encounter.round

    party = set(sorted((each for each in fight.fighters if not each.for_gm), key=urgency)[:PARTY_LISTED])
    return [each for each in fight.fighters if each.for_gm or each in party]


def turn_panel(screen: Screen) -> Panel:
    """The encounter, on every page of every screen."""
    fight = fight_of(screen.campaign)

    def context() -> dict[str, object]:
        if fight is None:
            return {"fight": None}
        listed = _listed(fight, screen.seat.id)
        standing = [each for each in listed if not fight.is_out(each)]
        own = [each for each in standing if access.may_act_for(screen.seat, each.sheet.character.owner_id)]
        if fight.encounter.social:
            skills = [each for each in catalogue_of(screen.campaign).skills if each.group == "social"]
            players = [each for each in own if each.sheet.character.played and not screen.seat.is_gm]
            return {
                "fight": fight,
                "listed": listed,
                "own": [each for each in players if each.turns_left],
                "skills": skills,
            }
        able = [each for each in own if fight.running and not fight.claim_objection(each)]
        acting = able[0] if len(able) == 1 and (fight.actor or able[0].for_gm == screen.seat.is_gm) else None
        waiting = fight.could_take(fight.slot, own) if fight.slot and not fight.actor else []
        return {
            "fight": fight,
            "listed": listed,
            "standing": standing,
            "barred": [each for each in waiting if each not in able],
            "own": own,
            "able": able,
            "unrolled": [each for each in fight.unrolled if each in own],
            "spare": [_turn_of(fight, each) for each in own if _has_something_out_of_turn(fight, each)],
            "acting": _turn_of(fight, acting) if acting else None,
        }

    macro = "talk.html:talk" if fight and fight.encounter.social else "turn.html:turn"
    return Panel("turn", f"genesys/encounter/{macro}", fight_topics(screen.campaign), context)


@kept_rows
def _prepared(campaign_id: int) -> QuerySet[Encounter]:
    return Encounter.objects.filter(campaign=campaign_id, state=Encounter.State.PREPARED)


@kept_rows
def _waiting(campaign_id: int) -> QuerySet[Fighter]:
    """The adversaries in prepared encounters."""
    prepared = Fighter.objects.filter(
        encounter__campaign=campaign_id, encounter__state=Encounter.State.PREPARED
    )
    return prepared.filter(present=True, sheet__character__npc=True, sheet__character__deleted=False)


@kept_rows
def _last_fought(campaign_id: int) -> QuerySet[Encounter]:
    ended = Encounter.objects.filter(campaign=campaign_id, state=Encounter.State.ENDED, round__gt=0)
    return ended.order_by("-id")[:1]


def _left_behind(campaign: Campaign) -> list[Sheet]:
    """The adversaries who fell in the last fight."""
    fighters = (each for last in _last_fought(campaign.id) for each in list_of(last, "fighters"))
    sheets = (
        each.sheet
        for each in fighters
        if each.present and each.sheet.hostile and not each.sheet.character.deleted
    )
    return [each for each in sheets if not each.character.in_play or hero_of(each).incapacitated]


def board_panel(screen: Screen) -> Panel:
    """The GM's view of the open encounter, and of those prepared."""
    fight = fight_of(screen.campaign)

    def context() -> dict[str, object]:
        party = party_side(screen.campaign)
        fighting = {each.sheet_id for each in fight.fighters} if fight else set()
        return {
            "fight": fight,
            "prepared": _prepared(screen.campaign.id),
            "waiting": _waiting(screen.campaign.id),
            "absent": [sheet for sheet in party if fight and sheet.pk not in fighting],
            "party": party_of(screen.campaign),
            "ours": ours,
            "fallen": [each for each in fallen if each.money or any(item.price for item in lootable(each))],
        }

    ours = [
        each
        for each in party_side(screen.campaign)
        if fight and fight.fighter(each.pk) and not each.character.played
    ]
    fallen = [] if fight else _left_behind(screen.campaign)
    others = (*fallen, *(each.sheet for each in _waiting(screen.campaign.id)))
    return Panel(
        "board",
        "genesys/encounter/board.html:board",
        {
            TIME,
            *fight_topics(screen.campaign),
            *card_topics(ours),
            *(topics_for(each.pk)[0] for each in others),
        },
        context,
        by_role=True,
    )


def now_panel(screen: Screen) -> Panel:
    """Initiative and story points, for the table screen."""
    fight = fight_of(screen.campaign)

    def context() -> dict[str, object]:
        return {"fight": fight, "party": party_of(screen.campaign)}

    return Panel("now", "genesys/display.html:now", {POINTS, TIME, *fight_topics(screen.campaign)}, context)
