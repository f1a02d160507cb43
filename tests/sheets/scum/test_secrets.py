import pytest

from tests.sheets.scum.play import (
    add_clock,
    amend,
    choose,
    finish,
    fresh,
    give,
    hurt,
    lines,
    resist,
    roll,
    start,
    start_amending,
)

SECRET = "Zanzibar"


def all_sent_to(person, sheet):
    """Every page that a player has, and the answer to a write from a tab that is far behind."""
    pages = [person.get("sheet", sheet.pk), person.get("party"), person.get("history")]
    pages.append(person.does("chat", text="Hm", page=f"sheet:{sheet.pk}", headers={"X-Since": "0"}))
    assert all(page.status_code == 200 for page in pages)
    return "".join(page.content.decode() for page in pages)


@pytest.fixture
def hidden(gm):
    return add_clock(gm, SECRET, kind="danger", secret=1)


def test_a_players_secret_roll_is_theirs_and_the_gms_from_draft_to_undo(gm, sam, priya, juno, oke):
    draft = start(sam, juno, secret=1, goal=SECRET)
    assert SECRET not in all_sent_to(priya, oke)
    assert "already been made" in priya.is_refused("scum-assist", draft.id, oke.pk, value=1)
    rolled = amend(sam, finish(sam, draft, "4 1"), effect=3)
    start_amending(sam, rolled)
    assert priya.get("scum-steps", rolled.entry_id).status_code == 404
    assert SECRET in gm.sees("history")
    assert SECRET in sam.sees("history")
    sam.undoes(rolled.entry)
    sent = all_sent_to(priya, oke)
    assert SECRET not in sent
    assert "Helm roll" not in sent


def test_the_gms_secret_roll_for_a_character_is_hidden_from_its_player(gm, sam, juno):
    rolled = roll(gm, juno, "helm", "4 1", secret=1, goal=SECRET)
    start(gm, None, "fortune", secret=1, goal=SECRET)
    sam.does("scum-take", give(gm, juno, "effect", roll=rolled).id)
    assert lines(sam) == ["Juno suffers less effect"]
    assert SECRET not in all_sent_to(sam, juno) + sam.is_refused("scum-amend", rolled.entry_id)
    assert sam.get("scum-consequence", juno.pk, roll=rolled.id).status_code == 404


@pytest.mark.parametrize(
    "answer",
    [
        lambda gm, sam, it: sam.does("scum-take", it.id),
        lambda gm, sam, it: sam.does("scum-resist", it.id),
        lambda gm, sam, it: resist(sam, it, "5 1 1"),
        lambda gm, sam, it: sam.does("scum-use-armor", it.id, value="armor"),
        lambda gm, sam, it: gm.does("scum-new-job"),
        lambda gm, sam, it: roll(gm, None, "engagement", "4"),
    ],
    ids=["taken", "being resisted", "resisted", "armored", "new job", "engagement"],
)
def test_a_secret_rolls_consequence_stays_secret_however_it_ends(gm, sam, priya, juno, answer):
    rolled = roll(sam, juno, "helm", "4 1", secret=1)
    answer(gm, sam, give(gm, juno, "complication", 2, roll=rolled, text=SECRET))
    assert SECRET in sam.sees("history")
    assert SECRET not in all_sent_to(priya, juno)


def test_a_secret_harm_that_overflows_into_death_keeps_its_cause(gm, sam, priya, juno):
    rolled = roll(sam, juno, "helm", "2 1", secret=1)
    hurt(gm, juno, 3, "Shot")
    gm.does("scum-overflow-settle", give(gm, juno, "harm", 3, roll=rolled, text=SECRET, now=1).id, death=1)
    assert SECRET in sam.sees("history")
    assert SECRET not in all_sent_to(priya, juno)


def test_a_public_roll_ticks_a_gm_only_clock_without_naming_it(gm, sam, juno, hidden):
    draft = choose(gm, start(sam, juno, bargain=1), clock=hidden, price_clock=hidden)
    sent = all_sent_to(sam, juno)
    sent += sam.does("scum-roll", draft.id, faces="6 1 1").content.decode()
    entry = sam.last_entry()
    assert fresh(hidden).filled == 3
    assert SECRET in " ".join(lines(gm))
    sent += "".join(sam.sees(route, entry.id) for route in ("scum-steps", "scum-tick-clocks"))
    sent += sam.does("scum-amend", entry.id).content.decode()
    sent += sam.undoes(entry).content.decode() + all_sent_to(sam, juno)
    assert fresh(hidden).filled == 0
    assert SECRET not in sent


def test_a_complication_on_a_gm_only_clock_prompts_without_naming_it(gm, sam, juno, hidden):
    complication = give(gm, juno, "complication", 3, roll=roll(sam, juno, "helm", "4 1"), clock=hidden)
    sent = all_sent_to(sam, juno) + sam.sees("scum-consequence", juno.pk)
    resist(sam, complication, "6 1 1")
    assert fresh(hidden).filled == 2
    assert SECRET not in sent + all_sent_to(sam, juno)


def test_to_a_player_a_gm_only_clock_is_the_same_as_none(sam, juno, hidden):
    entry, draft = roll(sam, juno, "helm", "6 1").entry_id, start(sam, juno)
    reasons = set()
    for clock_id in (hidden.id, 999):
        reasons.add(sam.is_refused("scum-tick", entry, clock=clock_id))
        reasons.add(sam.is_refused("scum-choose", draft.id, "clock", value=clock_id))
    assert len(reasons) == 1


def test_a_roll_that_ticked_a_gm_only_clock_looks_to_its_player_like_one_that_ticked_none(
    gm, sam, juno, hidden
):
    public = add_clock(gm, "Reach the gate")
    rolled = roll(sam, juno, "helm", "6 1")
    offered = sam.sees("scum-steps", rolled.entry_id)
    gm.does("scum-tick", rolled.entry_id, clock=hidden.id)
    assert "Tick Reach the gate" in offered
    assert sam.sees("scum-steps", rolled.entry_id) == offered
    assert "already ticked" in gm.is_refused("scum-tick", rolled.entry_id, clock=public.id)
    sam.does("scum-tick", rolled.entry_id, clock=public.id)
    assert (fresh(hidden).filled, fresh(public).filled) == (2, 2)
    assert "already ticked" in sam.is_refused("scum-tick", rolled.entry_id, clock=public.id)
