import pytest

from campaign.people.models import GAMES
from sheets.scum.models import Sheet
from tests.cast import Person
from tests.sheets.scum.play import add_clock, finish, harms, hurt, item, resist, roll, start, start_amending


def test_every_dialog_opens_for_whoever_may_use_it_and_nobody_else(gm, sam, priya, juno):
    add_clock(gm)
    entry = roll(sam, juno, "helm", "4 1").entry_id
    hurt(gm, juno, 3, "Shot")
    overflowing = hurt(gm, juno, 3, "Crushed")
    dialogs = [
        *((f"scum-{name}", juno.pk) for name in ("trauma", "flashback", "gather", "consequence")),
        ("scum-part", juno.pk, "harm", juno.harms.get().id),
        ("scum-steps", entry),
        ("scum-tick-clocks", entry),
    ]
    for dialog in dialogs:
        assert [person.get(*dialog).status_code for person in (gm, sam, priya)] == [200, 200, 403], dialog
    assert "Crushed" in gm.sees("scum-overflow", overflowing.id)
    assert sam.get("scum-overflow", overflowing.id).status_code == 403


def test_the_consequence_dialog_opens_for_each_kind_whatever_it_is_asked(gm, sam, juno):
    rolled = roll(sam, juno, "helm", "4 1", position="desperate")
    for kind in ("harm", "complication", "effect", "opportunity", "position", "nonsense"):
        for query in ({}, {"roll": rolled.id, "level": 4}, {"roll": "x", "level": "x"}):
            assert "Juno" in gm.sees("scum-consequence", juno.pk, kind=kind, **query)


@pytest.mark.parametrize(
    ("what", "faces"), [("helm", "4 1"), ("prowess", "4 1 1"), ("fortune", "4"), ("engagement", "4")]
)
def test_each_type_of_roll_shows_to_everyone_as_it_is_built_and_once_made(gm, sam, priya, juno, what, faces):
    draft = start(gm, juno, what, goal="Through the wreck", secret=0)
    for person in (gm, sam, priya):
        assert "Through the wreck" in person.get("sheet", juno.pk).content.decode()
    rolled = finish(gm, draft, faces)
    assert "Through the wreck" in priya.sees("party")
    assert rolled.entry.payload["card"]["what"] in gm.sees("scum-steps", rolled.entry_id)


def test_a_builder_with_everything_on_draws_for_everyone_and_again_to_amend(gm, sam, priya, juno, oke):
    clock = add_clock(gm)
    for level, name in ((1, "Winded"), (2, "Burned"), (3, "Shot")):
        hurt(gm, juno, level, name)
    sam.does("scum-item", juno.pk, item(juno, "Fine Small Urbot").id, value=1)
    switches = dict.fromkeys(("push_effect", "push_harm", "bargain", "gambit", "fine", "trade", "tier"), 1)
    draft = start(sam, juno, goal="Outrun them", assistant=oke, clock=clock, price_clock=clock, **switches)
    pool = "Helm 2, Oke assists +1, devil's bargain +1, gambit +1, Burned −1"
    assert all(pool in person.sees("party") for person in (gm, sam, priya))
    start_amending(sam, finish(sam, draft, "4 1 1 1"), extra=1)
    assert all(
        pool.replace("Burned", "other dice +1, Burned") in each.sees("party") for each in (gm, sam, priya)
    )


def test_the_sample_table_is_in_mid_play_and_keeps_its_secrets(db):
    campaign = GAMES["scum"].make_sample()
    gm, sam = (Person(campaign.seats.get(name=name)) for name in ("GM", "Sam"))
    sheets = list(Sheet.objects.all())
    assert [sum(sheet.ratings.values()) for sheet in sheets] == [7, 7, 7, 7]
    assert all(sheet.carried <= sheet.load_limit(6).value for sheet in sheets)
    assert "The cargo wakes up" in gm.sees("dashboard")
    for sheet in sheets:
        assert sheet.name in gm.sees("sheet-edit", sheet.pk)
        assert "The cargo wakes up" not in sam.sees("sheet", sheet.pk)
    resist(sam, sheets[0].consequences.get(text="Whiplash"), "6 1 1")
    assert (1, "Whiplash") in harms(sheets[0])
