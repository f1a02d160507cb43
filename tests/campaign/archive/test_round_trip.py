import gzip
import re

import pytest
from django.apps import apps

from campaign.accounts.links import new_personal_link
from campaign.archive.tables import tables_of
from campaign.genesys.models import CatalogueEntry
from campaign.people.models import GAMES, Campaign
from sheets.genesys import models as genesys
from tests.campaign.archive.files import exported, imported, lines_of, rows_of, upload
from tests.cast import Person, words
from tests.routes import shared
from tests.routes.games import genesys as genesys_table
from tests.routes.games import scum as scum_table

both_games = pytest.mark.parametrize("game_id", GAMES)
LEFT_BEHIND = {
    "people.user": "accounts belong to the site",
    "packs.librarypack": "an account's library belongs to the site",
    "people.attempt": "for throttling",
    "journal.rowchange": "for undo alone",
    "journal.stamp": "for live screens",
    "journal.requestkey": "for retries",
    "people.receipt": "for retries",
    "catching_up.place": "seats are taken anew",
    "discord.webhook": "a secret",
    "discord.post": "of that webhook",
    "characters.wizarddraft": "a draft",
    "scum_sheets.shipdraft": "a draft",
    "scum_sheets.draft": "a draft",
    "genesys_sheets.draft": "a draft",
}


@pytest.fixture
def played(gm, sam, priya, game_id):
    """A table with something of every kind on it."""
    table = {"scum": scum_table, "genesys": genesys_table}[game_id]
    made = table.set_up(gm, sam, priya)
    shared.set_up(gm, sam, made["character"], table.call_on)
    sam.does("character-notes", made["character"], value="Sam's own plan 🎲", base="")
    sam.does("chat", text=f"/secret {GAMES[game_id].example_pool} # is it a trap")
    return made


def test_every_model_is_in_the_archive_or_left_behind_for_a_reason():
    ours = {each._meta.label_lower for each in apps.get_models() if not each.__module__.startswith("django.")}
    archived = {table.model._meta.label_lower for game in GAMES for table in tables_of(game)}
    assert ours - archived == set(LEFT_BEHIND)


@both_games
def test_export_import_and_export_give_the_same_campaign(gm, played, game_id):
    for campaign in (GAMES[game_id].make_sample(), Campaign.objects.get(id=gm.campaign.id)):
        first = exported(campaign)
        copy = imported(first, gm.seat.user)
        assert lines_of(exported(copy)) == lines_of(first)
        for table in tables_of(game_id):
            rows = table.model._default_manager
            counts = [rows.filter(**{table.path: each.id}).count() for each in (campaign, copy)]
            assert counts[0] == counts[1], table.name


@both_games
def test_an_imported_campaign_reads_the_same_and_keeps_its_secrets(gm, sam, played):
    copy = imported(exported(gm.campaign), gm.seat.user)
    sam_there, priya_there = (Person(copy.seats.get(name=name)) for name in ("Sam", "Priya"))
    sheet = copy.characters.get(portrait__isnull=False)

    def main(person, character_id):
        page = person.get("sheet", character_id).text
        return re.sub(r"<[^>]+>", " ", page[page.index("<main") : page.index("</main>")]).split()

    assert main(sam_there, sheet.id) == main(sam, played["character"])
    assert sam_there.get("portrait", sheet.portrait_id).content == bytes(gm.campaign.portraits.get().webp)
    assert "is it a trap" in sam_there.sees("history")
    assert "is it a trap" not in priya_there.sees("history")
    entry = copy.entries.latest("version")
    assert "cannot be undone" in Person(copy.seats.get(is_creator=True)).is_refused("undo", entry.id)
    sam_there.does("chat", text="Back at the table")


@pytest.mark.parametrize("game_id", ["genesys"])
def test_ids_inside_values_follow_their_rows(gm, played):
    sheet = genesys.Sheet.objects.get(pk=played["character"])
    injury, item = sheet.injuries.first(), sheet.items.first()
    genesys.Use.objects.create(sheet=sheet, what=f"injury:{injury.id}", period="week", moment=1, count=1)
    check = genesys.Check.objects.filter(campaign=gm.campaign).order_by("id").first()
    check.choices |= {"more_targets": [sheet.pk], "second": item.id, "switches": {f"limb-{injury.id}": True}}
    check.save()
    attack = genesys.Attack.objects.filter(campaign=gm.campaign).first()
    plan = {"parrying": [sheet.pk], "purchases": [{"what": "sunder", "on": sheet.pk, "item": item.id}]}
    genesys.AttackPlan.objects.update_or_create(attack=attack, defaults={"plan": plan})

    copy = imported(exported(gm.campaign), gm.seat.user)
    sheet = genesys.Sheet.objects.get(character__campaign=copy, character__name=sheet.name)
    injury, item = sheet.injuries.first(), sheet.items.first()
    assert sheet.uses.filter(what=f"injury:{injury.id}").exists()
    choices = genesys.Check.objects.filter(campaign=copy).order_by("id").first().choices
    assert (choices["more_targets"], choices["second"]) == ([sheet.pk], item.id)
    assert choices["switches"] == {f"limb-{injury.id}": True}
    assert genesys.AttackPlan.objects.filter(attack__campaign=copy).order_by("pk").first().plan == {
        "parrying": [sheet.pk],
        "purchases": [{"what": "sunder", "on": sheet.pk, "item": item.id}],
    }


def test_an_export_holds_no_password_link_or_invite(gm, sam):
    new_personal_link(sam.seat)
    text = gzip.decompress(gm.get("campaign-export").getvalue()).decode()
    assert "Sam" in text
    for secret in (gm.seat.user.password, sam.seat.link_hash, gm.campaign.invite):
        assert secret not in text


SECRETS = {
    "scum": ("The cargo wakes up", "Pale Choir", "Candlewick", "Inspector Roe", "long on informers"),
    "genesys": ("real plan",),
}


@both_games
def test_a_players_export_holds_only_what_they_may_see_and_still_imports(gm, game_id):
    sample = GAMES[game_id].make_sample()
    host, sam, priya = (Person(sample.seats.get(name=name)) for name in ("GM", "Sam", "Priya"))
    for person in (sam, priya):
        note = f"{person.seat.name}'s private note"
        person.does("character-notes", person.seat.characters.get().id, value=note, base="")
    priya.does("chat", text=f"/secret {GAMES[game_id].example_pool} # is Sam lying")
    whole, own = (person.get("campaign-export").getvalue() for person in (host, sam))
    for secret in (*SECRETS[game_id], "Priya's private note", "is Sam lying"):
        assert secret in gzip.decompress(whole).decode()
        assert secret not in gzip.decompress(own).decode()
    assert "Sam's private note" in gzip.decompress(own).decode()
    assert '"gm"' not in gzip.decompress(own).decode().replace('"reasons_for": "gm"', "")
    assert imported(own, gm.seat.user).characters.count() == sample.characters.filter(audience="all").count()


@pytest.mark.parametrize("game_id", ["genesys"])
def test_a_players_export_holds_no_adversary_and_none_of_its_reasons(gm, sam, played):
    foe = gm.campaign.characters.filter(npc=True, audience="gm").first()
    entry = gm.campaign.entries.filter(kind="genesys-check", audience="all").first()
    entry.payload["card"] |= {"reasons": ["Brawn 5"], "reasons_for": "gm"}
    entry.save()
    own = exported(gm.campaign, sam.seat)
    assert foe.name not in [row["name"] for row in rows_of(own, "characters")]
    assert len(rows_of(own, "sheets")) == gm.campaign.characters.filter(audience="all").count()
    assert "adversary" not in [row["kind"] for row in rows_of(own, "catalogue")]
    assert b"Brawn 5" not in gzip.decompress(own)


@pytest.mark.parametrize("game_id", ["genesys"])
def test_a_players_export_holds_their_own_ledger_and_only_the_withheld_entries_on_sheets(gm, sam, played):
    for key in ("hexcraft", "bog-lore"):
        data = {"id": key, "name": key, "characteristic": "cunning"}
        CatalogueEntry.objects.create(campaign=gm.campaign, kind="skill", key=key, data=data, offered=False)
    genesys.SkillRank.objects.create(sheet_id=played["character"], key="bog-lore", ranks=1)
    own = exported(gm.campaign, sam.seat)
    assert {"hexcraft", "bog-lore"} & {row["key"] for row in rows_of(own, "catalogue")} == {"bog-lore"}
    ledger = genesys.XpEntry.objects.all()
    assert (
        len(rows_of(own, "ledger")) == ledger.filter(sheet__character__owner=sam.seat).count() < len(ledger)
    )


def test_an_import_is_previewed_then_lands_once_and_seats_are_handed_back(gm, sam, juno):
    shown = gm.client.post("/import/", {"file": upload(exported(gm.campaign))})
    assert "People: Morgan, Sam Characters: Juno" in words(shown)
    assert Campaign.objects.count() == 1
    token = re.search(r'name="token" value="(\w+)"', shown.text)[1]
    assert "Hand each seat back" in words(gm.client.post("/import/", {"token": token}, follow=True))
    assert "already been imported" in words(gm.client.post("/import/", {"token": token}))
    copy = Campaign.objects.exclude(id=gm.campaign.id).get()
    link = Person(copy.seats.get(is_creator=True)).does("seat-link", copy.seats.get(name="Sam").id)
    path = re.search(r"/seat/[\w-]+/", link.text)[0]
    assert "Juno" in words(sam.client.post(path, follow=True))


def test_a_files_name_keeps_markup_and_paths_out(gm):
    gm.does("campaign-name", value='../<b>"Åke"; x=1</b> 🎲')
    assert (
        gm.get("campaign-export")["Content-Disposition"]
        == "attachment; filename*=utf-8''b%C3%A5ke-x1b.tableside"
    )
