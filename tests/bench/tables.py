"""The benchmark's campaigns."""

import random
from itertools import cycle, islice

from django.db import transaction
from django.test import Client

from campaign.accounts.actions import create_campaign, join, start_with
from campaign.accounts.links import new_personal_link
from campaign.clocks import actions as clocks
from campaign.genesys.catalogue import add_entry, catalogue_of
from campaign.journal.change import changing
from campaign.journal.models import Entry, RequestKey, RowChange
from campaign.notes.models import Note
from campaign.people.models import GAMES, Campaign, User
from campaign.scum.models import Faction
from rules.genesys.adversary import Adversary
from rules.genesys.catalogue import Catalogue
from rules.genesys.entries import Talent
from sheets.characters.wizard import character_progress
from sheets.genesys.encounters import roster
from sheets.genesys.models import Check, Encounter, TalentRank
from sheets.importers.characters import export_character, read_own_file
from sheets.scum.models import Ability, Roll, Sheet
from tests.bench.prose import prose
from tests.packs.documents import many
from tests.packs.files import read

CHARACTERS = 6
ENTRIES, ADVERSARIES, ARCHIVED_CLOCKS = 50_000, 200, 100


class SeededDice(random.Random):
    def roll(self, sides):
        return self.randint(1, sides)


def press(gm, route, *args, **data):
    client = Client(headers={"Host": "localhost"})
    client.post(new_personal_link(gm))
    assert client.post(gm.campaign.url(route, *args), data).status_code == 200, route


@transaction.atomic
def make_table(game, sizes):
    """A sample table with six players. At a Genesys table, a fight with two adversaries has begun."""
    campaign, dice = GAMES[game].make_sample(), SeededDice(6)
    gm = campaign.seats.get(is_creator=True)
    for number in range(campaign.characters.filter(npc=False).count(), CHARACTERS):
        with changing(join(campaign, f"Player {number + 1}"), dice) as change:
            character_progress(change.seat).surprise(change, afresh=True)
            character_progress(change.seat).finish(change)
    fighters = sizes.pop("fighters", None)
    if entries := sizes.pop("entries", 0):
        start_with(gm, [read(many(entries))])
    fill(campaign, **sizes)
    if game == "genesys":
        with changing(gm) as change:
            roster.open_encounter(change, Encounter.objects.get(campaign=campaign))
        if fighters:
            resize_fight(gm, fighters)
    return campaign


def resize_fight(gm, fighters):
    """Half are the players', and half the GM's: copies of the sample's adversaries."""
    encounter, half = Encounter.objects.get(campaign=gm.campaign), fighters // 2
    sheets = [each.sheet for each in encounter.fighters.order_by("sheet")]
    ours, foes = ([each for each in sheets if each.character.npc == npc] for npc in (False, True))
    for sheet in ours[half:]:
        with changing(gm) as change:
            roster.set_present(change, encounter, sheet, present=False)
    for sheet in islice(cycle(foes), half - len(foes)):
        with changing(gm) as change:
            roster.duplicate(change, encounter, sheet)
    assert encounter.fighters.filter(present=True).count() == fighters


def copies(rows, count, **fresh):
    """Copies of some rows, in turn. Each function in `fresh` gives a field's value from the copy's place."""
    for place, row in enumerate(islice(cycle(rows), count)):
        values = {each.attname: getattr(row, each.attname) for each in row._meta.concrete_fields}
        yield type(row)(**values | {"id": None} | {name: value(place) for name, value in fresh.items()})


@transaction.atomic
def age(campaign):
    """Years of play: entries, of which every fifth is a roll, with their undo records and request keys."""
    gm = campaign.seats.get(is_creator=True)
    model = Roll if campaign.game_id == "scum" else Check
    rolled = model.objects.filter(campaign=campaign).latest("id")
    played = [rolled.entry, *campaign.entries.filter(kind="lines").order_by("-id")[:4]]
    for number in range(ARCHIVED_CLOCKS):
        with changing(gm) as change:
            clock = clocks.add_clock(change, f"Old clock {number}", 6, "progress", secret=False)
            clocks.set_archived(change, clock, archived=True)
    for number in range(ADVERSARIES * (campaign.game_id == "genesys")):
        with changing(gm) as change:
            foe = Adversary(id=f"own-{number}", name=f"Foe {number}", attack="Claws", ranks={"brawl": 2})
            add_entry(change, catalogue_of(change.campaign), "adversary", foe)
    campaign.refresh_from_db()
    later = {"version": lambda at: campaign.version + 1 + at, "touched": lambda at: campaign.version + 1 + at}
    old = Entry.objects.bulk_create(copies(played, ENTRIES, **later), 500)
    records = list(RowChange.objects.filter(entry__in=played))
    RowChange.objects.bulk_create(copies(records, ENTRIES, entry_id=lambda at: old[at].id), 500)
    RequestKey.objects.bulk_create((RequestKey(seat=gm, key=f"old {at}") for at in range(ENTRIES)), 500)
    model.objects.bulk_create(copies([rolled], ENTRIES // 5, entry_id=lambda at: old[5 * at].id), 500)
    Campaign.objects.filter(id=campaign.id).update(version=campaign.version + ENTRIES)


def teach(character, count):
    """In place of their own, the first talents of the fantasy catalogue that have effects."""
    TalentRank.objects.filter(sheet=character.id).delete()
    chosen = {"mundane": "athletics"}
    for talent in [each for each in Catalogue("fantasy").offered(Talent) if each.effects][:count]:
        TalentRank.objects.create(sheet_id=character.id, key=talent.id, choice=chosen.get(talent.choice, ""))


def fill(campaign, characters=CHARACTERS, notes=0, factions=0, note_length=2_000, talents=None):
    """Up to so many of each. The further characters are the sixth player's, and copies of the first six.

    In Scum and Villainy each of them also has an ability that reaches the whole crew.
    """
    gm, chance = campaign.seats.get(is_creator=True), random.Random(8)
    party = [export_character(each) for each in campaign.characters.filter(npc=False)]
    for number, document in enumerate(islice(cycle(party), characters - len(party))):
        with changing(campaign.seats.latest("id")) as change:
            read_own_file(document | {"name": f"Extra {number}"}, change.campaign).land(change)
    if talents is not None:
        teach(campaign.characters.filter(npc=False).first(), talents)
    healers = Sheet.objects.filter(character__campaign=campaign, character__name__startswith="Extra")
    Ability.objects.bulk_create(
        Ability(sheet=each, name="Physicker", content_id="physicker") for each in healers
    )
    Note.objects.bulk_create(
        Note(
            campaign=campaign,
            author=gm,
            by_gm=True,
            kind="place",
            name=f"Place {number}",
            text=prose(chance, note_length),
            audience="all",
        )
        for number in range(campaign.notes.count(), notes)
    )
    if known := list(Faction.objects.filter(campaign=campaign)):
        fresh = {"name": lambda at: f"Faction {at}"}
        Faction.objects.bulk_create(copies(known, max(factions - len(known), 0), **fresh))


def described(campaign):
    gm, *players = campaign.seats.order_by("id")
    if campaign.game_id == "genesys":
        press(gm, "genesys-initiative", skill="vigilance", everyone=1)
        encounter = Encounter.objects.get(campaign=campaign)
        press(gm, "genesys-next", turn=f"{encounter.round}-{encounter.slot_id}")
    foe = campaign.characters.filter(npc=True).last()
    links = [new_personal_link(seat) for seat in (gm, *players)]
    note = campaign.notes.last()
    return {
        "id": campaign.id,
        "game": campaign.game_id,
        "links": links,
        "foe": foe and foe.id,
        "note": note and note.id,
    }


def make(game, kind="new", sizes=None):
    campaign = make_table(game, sizes or {})
    if kind == "old":
        age(campaign)
    return described(campaign)


@transaction.atomic
def make_many(count):
    """One account's campaigns, each with a character: its cookie, and their dashboards."""
    user, dice, addresses = User.objects.create(username="Morgan"), SeededDice(6), []
    for game in islice(cycle(GAMES.values()), count):
        gm = create_campaign("One of many", game, user.username, user)
        with changing(gm, dice) as change:
            character_progress(change.seat).surprise(change, afresh=True)
            character_progress(change.seat).finish(change)
        addresses.append(gm.campaign.url("dashboard"))
    client = Client()
    client.force_login(user)
    return f"tableside_session={client.session.session_key}", addresses
