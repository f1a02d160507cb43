"""Items and money that change hands, each in one change that can be undone."""

import pytest

from campaign.journal.change import changing
from rules.genesys.adversary import Kit
from rules.genesys.entries import Gear
from sheets.genesys.giving.stash import needed_stash, stash_of
from tests.sheets.genesys.encounters.table import add, prepare
from tests.sheets.genesys.play.taps import give, refused, tap
from tests.sheets.scum.play import fresh

KNIFE = Gear(id="custom", name="Knife", kind="weapon", skill="melee", melee=True)


def held(sheet):
    return {each.name: each.quantity for each in sheet.items.all()}


def money(*sheets):
    return [fresh(each).money for each in sheets]


@pytest.fixture
def t(stage):
    stage.set(money=100)
    stage.set(stage.idris, money=0)
    stage.idris.items.all().delete()
    return stage


def test_an_item_arrives_as_it_was_with_its_attachments(t):
    sword = t.fit(t.give("sword"), "serrated-edge")
    before = fresh(sword).belonging.gear
    tap(t.sam, "item-give", t.tamsin.pk, sword.id, to=t.idris)
    assert (held(t.tamsin), t.idris.items.get().belonging.gear) == ({}, before)
    assert refused(t.gm, "item-give", t.tamsin.pk, sword.id, to=t.idris)
    t.sam.undoes()
    assert (held(t.tamsin), held(t.idris), fresh(sword).carry) == ({"Sword": 1}, {}, "worn")


def test_part_of_a_stack_joins_one_that_is_there(t):
    pills = give(t.sam, t.tamsin, "painkiller", 5)
    give(t.priya, t.idris, "painkiller")
    assert "only 5" in refused(t.sam, "item-give", t.tamsin.pk, pills.id, to=t.idris, quantity=6)
    tap(t.sam, "item-give", t.tamsin.pk, pills.id, to=t.idris, quantity=2)
    assert (held(t.tamsin), held(t.idris)) == ({"Painkiller": 3}, {"Painkiller": 3})


def test_anyone_takes_from_the_stash_and_its_purse(t):
    tap(t.sam, "item-give", t.tamsin.pk, t.give("knife").id, to="stash")
    tap(t.sam, "money-give", t.tamsin.pk, to="stash", amount=60)
    stash = stash_of(t.gm.campaign)
    tap(t.priya, "item-give", stash.pk, stash.items.get().id, to=t.idris)
    tap(t.priya, "money-give", stash.pk, to=[t.idris.pk, t.tamsin.pk], amount=25)
    assert (held(t.idris), money(t.tamsin, t.idris, stash)) == ({"Knife": 1}, [65, 25, 10])


def test_a_gift_is_not_undone_once_it_has_been_passed_on_or_spent(t):
    with changing(t.gm.seat) as change:
        stash = needed_stash(change)
    tap(t.sam, "item-give", t.tamsin.pk, t.give("knife").id, to=t.idris)
    knife = t.sam.last_entry()
    tap(t.sam, "money-give", t.tamsin.pk, to=t.idris, amount=60)
    coins = t.sam.last_entry()
    tap(t.priya, "item-give", t.idris.pk, t.idris.items.get().id, to="stash")
    tap(t.priya, "money-give", t.idris.pk, to="stash", amount=50)
    assert all(t.sam.is_refused("undo", each.id) for each in (knife, coins))
    assert money(t.tamsin, t.idris, stash) == [40, 10, 50]


def test_nobody_gives_what_they_lack_or_what_is_not_theirs(t):
    assert "has 100" in refused(t.sam, "money-give", t.tamsin.pk, to=t.idris, amount=101)
    assert refused(t.sam, "money-give", t.tamsin.pk, to=t.idris, amount=-5)
    assert refused(t.priya, "money-give", t.tamsin.pk, to=t.idris, amount=5)
    assert refused(t.sam, "money-give", t.tamsin.pk, to=t.vex, amount=5)


def test_buying_and_selling_move_the_money(t):
    tap(t.sam, "item-add", t.tamsin.pk, key="knife", quantity=2, pay=1)
    assert money(t.tamsin) == [50]  # at 25 each
    tap(t.sam, "item-sell", t.tamsin.pk, t.tamsin.items.get().id, quantity=2, price=12)
    assert (held(t.tamsin), money(t.tamsin)) == ({}, [74])


def test_the_gm_awards_several_at_once(t):
    tap(t.gm, "give", to=[t.tamsin.pk, t.idris.pk], money="1,000", key="painkiller", quantity=2)
    assert (money(t.tamsin, t.idris), held(t.idris)) == ([1100, 1000], {"Painkiller": 2})
    t.gm.undoes()
    assert (money(t.tamsin, t.idris), held(t.tamsin), held(t.idris)) == ([100, 0], {}, {})


def test_loot_is_shared_out_once_and_teeth_stay_where_they_are(t):
    teeth = Gear(id="custom", name="Teeth", kind="weapon", skill="brawl", melee=True, hands="natural")
    gang = t.foe("Gang", kind="minion", size=3, money=31, kit=(Kit(gear=KNIFE), Kit(gear=teeth)))
    knives, bite = gang.items.all()
    assert "part of Gang" in refused(t.gm, "loot", gang.pk, **{f"item_{bite.id}": t.idris})
    tap(t.gm, "loot", gang.pk, money="evenly", **{f"item_{knives.id}": t.idris})
    assert (held(t.idris), money(t.tamsin, t.idris)) == ({"Knife": 3}, [116, 15])
    assert "looted already" in refused(t.gm, "loot", gang.pk, money="evenly")
    t.gm.undoes()
    assert (held(gang), money(gang, t.idris)) == ({"Knife": 1, "Teeth": 1}, [31, 0])


def test_nobody_is_looted_before_the_players_have_met_them(t):
    boss = add(t.gm, prepare(t.gm, "Later"), "Boss", money=50)
    assert "would learn of Boss" in refused(t.gm, "loot", boss.pk, money="evenly")
