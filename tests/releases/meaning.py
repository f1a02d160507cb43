"""A campaign in its game's own words, with no ids, as today's code reads it.

A release keeps what this gave at the time. After reshaping stored data, change how a fact is read here, and
never the kept facts. A new fact may be added: older releases are not asked for it.
"""

import json
from hashlib import sha256

from campaign.genesys.catalogue import catalogue_of
from campaign.genesys.models import CatalogueEntry
from campaign.genesys.party import party_of
from campaign.people.models import Campaign
from campaign.scum.crew import crew_of
from campaign.scum.models import Faction, Job, StarSystem
from sheets.genesys import models as genesys
from sheets.genesys.sheet.lookup import hero_of
from sheets.scum import models as scum


def meaning(campaign_id):
    campaign = Campaign.objects.get(id=campaign_id)
    own = {"scum": _scum, "genesys": _genesys}[campaign.game_id]
    return json.loads(json.dumps(_shared(campaign) | own(campaign)))


def _each(rows, *facts):
    return [{fact: getattr(row, fact) for fact in facts} for row in rows.order_by("pk")]


def _names(rows):
    return [row.name for row in rows.order_by("pk")]


def _picture(row):
    return row and sha256(row.webp).hexdigest()[:12]


def _seen_by(campaign, audience):
    kind, _, seat = audience.partition(":")
    return [each.name for each in campaign.seats.filter(id=seat)] if seat else kind


def _shared(campaign):
    return {
        "name": campaign.name,
        "follows the book in": campaign.rulebook,
        "people": _each(campaign.seats, "name", "is_gm", "removed"),
        "clocks": [
            {"name": each.name, "filled": f"{each.filled} of {each.segments}", "archived": each.archived}
            | {"seen by": _seen_by(campaign, each.audience)}
            for each in campaign.clocks.filter(deleted=False).order_by("pk")
        ],
        "notes": [
            {"name": each.name, "text": each.text, "secrets": each.secrets, "picture": _picture(each.picture)}
            | {"seen by": _seen_by(campaign, each.audience), "on screen": each.on_screen}
            for each in campaign.notes.filter(deleted=False).order_by("pk")
        ],
        "sessions": _each(campaign.game_sessions.filter(deleted=False), "number", "name", "recap"),
        "lines and veils": _each(campaign.boundaries.filter(removed=False), "kind", "text"),
        "characters": [
            {"name": each.name, "look": each.look, "notes": each.notes, "status": each.status}
            | {"player": each.owner and each.owner.name, "portrait": _picture(each.portrait)}
            | {"seen by": _seen_by(campaign, each.audience)}
            for each in campaign.characters.filter(deleted=False).order_by("pk")
        ],
    }


def _scum(campaign):
    crew, ours = crew_of(campaign), {"campaign": campaign, "deleted": False}
    sheets = scum.Sheet.objects.filter(character__campaign=campaign, character__deleted=False)
    consequences = scum.Consequence.objects.filter(campaign=campaign)
    return {
        "ship": {
            **{fact: getattr(crew, fact) for fact in ("name", "notes", "quality", "gambits", "cred", "xp")},
            "systems": {kind: [each.rating, each.damage] for kind, each in crew.systems.items()},
            "upgrades": _each(crew.features, "name", "paid", "custom_perks"),
            "contacts": _names(crew.contacts),
        },
        "factions": _each(
            Faction.objects.filter(**ours), "name", "tier", "status", "goal", "filled", "notes"
        ),
        "star systems": _each(StarSystem.objects.filter(**ours), "name", "heat", "wanted"),
        "jobs": _each(Job.objects.filter(crew=crew), "name", "detail", "unshared", "in_downtime"),
        "consequences": _each(consequences, "kind", "level", "text", "state"),
        "sheets": [_scum_sheet(each) for each in sheets.order_by("pk")],
    }


def _scum_sheet(sheet):
    tracks = ("insight_xp", "prowess_xp", "resolve_xp", "playbook_xp", "healing", "cred", "stash")
    return {
        **{fact: getattr(sheet, fact) for fact in ("name", "playbook", "vice", "load", *tracks)},
        "dots": dict(sheet.ratings),
        "stress": f"{sheet.stress} of {sheet.stress_boxes.value}",
        "trauma": _names(sheet.traumas),
        "harm": _each(sheet.harms, "name", "level"),
        "abilities": _each(sheet.abilities, "name", "custom_perks"),
        "carries": _names(sheet.items.filter(ticked=True)),
        "friends": _each(sheet.friends, "name", "bond"),
    }


def _genesys(campaign):
    party, catalogue = party_of(campaign), catalogue_of(campaign)
    sheets = genesys.Sheet.objects.filter(character__campaign=campaign, character__deleted=False)
    encounters = genesys.Encounter.objects.filter(campaign=campaign, state__in=("prepared", "open"))
    return {
        "story points": [party.player_points, party.gm_points],
        "day": party.day,
        "catalogue": [
            {"kind": each.kind, "name": each.data and each.data["name"], "offered": each.offered}
            for each in CatalogueEntry.objects.filter(campaign=campaign).order_by("pk")
        ],
        "encounters": [
            {"name": each.name, "round": each.round, "slots": _each(each.slots, "for_gm", "successes")}
            | {"fighters": [one.sheet.name for one in each.fighters.filter(present=True).order_by("pk")]}
            for each in encounters.order_by("pk")
        ],
        "open attacks": genesys.Attack.objects.filter(campaign=campaign, state="open").count(),
        "sheets": [_genesys_sheet(each, catalogue) for each in sheets.order_by("pk")],
    }


def _genesys_sheet(sheet, catalogue):
    hero = hero_of(sheet)
    return {
        **{fact: getattr(sheet, fact) for fact in ("name", "archetype", "career", "kind", "xp", "money")},
        "characteristics": dict(hero.bases),
        "ranks": {skill: ranks for skill, ranks in hero.ranks.items() if ranks},
        "wounds": f"{sheet.wounds} of {hero.wound_threshold.value}",
        "strain": f"{sheet.strain} of {hero.strain_threshold.value}",
        "soak": hero.soak.value,
        "talents": sorted(each.talent.name for each in hero.talents),
        "items": _each(sheet.items, "name", "quantity", "carry", "damage", "qualities"),
        "injuries": _each(sheet.injuries, "name", "severity", "state"),
        "injuries due": sheet.injuries_due,
        "statuses": _each(sheet.statuses, "kind", "turns"),
        "spells": _names(sheet.spells),
    }
