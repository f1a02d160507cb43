import pytest

from tests.campaign.helpers import everything_sent_to, fresh
from tests.sheets.scum.play import roll


def edit(gm, clock, **changes):
    form = {"name": clock.name, "segments": clock.segments, "kind": clock.kind, "secret": int(clock.secret)}
    gm.does("clock-edit", clock.id, **form | changes)


def order(gm):
    return "".join(clock.name for clock in gm.campaign.clocks.filter(archived=False))


def test_a_new_clock_is_empty_and_in_view_of_the_players(sam, add_clock):
    clock = add_clock("Reach the gate", 8, "progress")
    assert (clock.segments, clock.filled, clock.kind) == (8, 0, "progress")
    assert f'id="clock-{clock.id}"' in sam.get("party").text


def test_a_clock_can_have_a_custom_size(gm):
    gm.does("clock-add", name="Odd", segments="custom", custom_segments=5, kind="danger")
    assert gm.campaign.clocks.get().segments == 5


@pytest.mark.parametrize("bad", [{"name": ""}, {"segments": 1}, {"segments": 25}, {"kind": "cuckoo"}])
def test_a_bad_clock_is_refused_by_the_field_at_fault(gm, bad):
    reason = gm.is_refused("clock-add", **{"name": "Alarm", "segments": 4, "kind": "danger"} | bad)
    assert reason.lower().startswith(*bad)


def test_a_clock_fills_to_its_size_and_no_further(gm, add_clock):
    clock = add_clock(segments=4)
    gm.does("clock-fill", clock.id, value=4)
    for value in (5, -1):
        gm.is_refused("clock-fill", clock.id, value=value)
    assert fresh(clock).filled == 4


def test_nothing_done_to_a_gm_only_clock_reaches_a_player(gm, sam, juno, add_clock):
    since = {"X-Since": str(gm.version())}
    add_clock("Public")
    clock = add_clock("The mole", secret=True)
    gm.does("clock-fill", clock.id, value=2)
    gm.undoes()
    edit(gm, clock, segments=8)
    gm.does("clock-move", clock.id, value=0)
    for archived in (1, 0):
        gm.does("clock-archived", clock.id, value=archived)
    sent = everything_sent_to(sam, ("sheet", juno.pk))
    sent += sam.does("scum-start", character=juno.pk, what="helm", headers=since).text
    assert "Public" in sent
    assert "The mole" not in sent
    assert f'id="clock-{clock.id}"' not in sent


def test_revealing_shows_the_clock_but_not_its_past(gm, sam, add_clock):
    clock = add_clock("Oke is the mole", secret=True)
    edit(gm, clock, name="Suspicion", secret=0)
    assert "Suspicion" in sam.sees("party")
    assert "the mole" not in everything_sent_to(sam)


def test_a_clock_renamed_as_it_is_hidden_keeps_its_new_name_secret(gm, sam, add_clock):
    edit(gm, add_clock("Suspicion"), name="Oke is the mole", secret=1)
    assert "the mole" not in everything_sent_to(sam)


def test_undoing_a_reveal_hides_the_clock_again(gm, add_clock):
    clock = add_clock(secret=True)
    gm.does("clock-reveal", clock.id)
    assert not fresh(clock).secret
    gm.undoes()
    assert fresh(clock).secret


def test_shrinking_a_clock_drops_the_ticks_that_no_longer_fit_until_undone(gm, add_clock):
    clock = add_clock(segments=8)
    gm.does("clock-fill", clock.id, value=6)
    edit(gm, clock, segments=4)
    assert fresh(clock).filled == 4
    gm.undoes()
    assert (fresh(clock).filled, fresh(clock).segments) == (6, 8)


def test_growing_a_clock_cannot_be_undone_once_the_new_segments_are_used(gm, add_clock):
    clock = add_clock(segments=4)
    edit(gm, clock, segments=8)
    growth = gm.last_entry()
    gm.does("clock-fill", clock.id, value=6)
    assert "0 → 6" in gm.is_refused("undo", growth.id)


def test_clocks_can_be_reordered_and_put_back(gm, add_clock):
    first, _, last = map(add_clock, "ABC")
    gm.does("clock-move", last.id, value=0)
    assert order(gm) == "CAB"
    gm.does("clock-move", first.id, value=99)
    assert order(gm) == "CBA"
    gm.undoes()
    assert order(gm) == "CAB"


def test_an_archived_clock_leaves_play_and_can_return(gm, add_clock):
    clock = add_clock()
    gm.does("clock-archived", clock.id, value=1)
    assert f'id="clock-{clock.id}"' not in gm.get("dashboard").text
    assert "Alarm" in gm.sees("clock-archive")
    gm.is_refused("clock-fill", clock.id, value=1)
    gm.does("clock-archived", clock.id, value=0)
    assert f'id="clock-{clock.id}"' in gm.get("dashboard").text


def test_undo_does_not_show_a_name_that_a_clock_had_in_secret(gm, add_clock):
    clock = add_clock("Suspicion")
    edit(gm, clock, secret=1)
    hiding = gm.last_entry()
    edit(gm, fresh(clock), name="Oke is the mole")
    assert "Oke is the mole" in gm.is_refused("undo", hiding.id)
    edit(gm, fresh(clock), name="Whispers")
    disguise = gm.last_entry()
    gm.does("clock-reveal", clock.id)
    assert "Whispers is revealed" in gm.is_refused("undo", disguise.id)


def test_the_dialog_saves_only_what_was_changed_in_it(gm, add_clock):
    clock = add_clock("Suspicion", segments=5)
    form = {"name": "Suspicion", "segments": "custom", "custom_segments": 5, "kind": "danger"}
    edit(gm, clock, name="Oke is the mole", segments=8, secret=1)
    untouched = ["name", "segments", "custom_segments", "secret"]
    gm.does("clock-edit", clock.id, **form | {"kind": "project"}, untouched=untouched)
    clock = fresh(clock)
    assert (clock.name, clock.segments, clock.kind, clock.secret) == ("Oke is the mole", 8, "project", True)
    untouched = ["name", "segments", "kind", "secret"]
    gm.does("clock-edit", clock.id, **form | {"custom_segments": 7}, untouched=untouched)
    assert (fresh(clock).segments, fresh(clock).kind) == (7, "project")


def test_moving_or_archiving_from_the_dialog_keeps_what_was_typed_there(gm, add_clock):
    _, clock = map(add_clock, "AB")
    edit(gm, clock, name="C", place=0)
    assert order(gm) == "CA"
    edit(gm, clock, name="D", archive=1)
    assert (fresh(clock).name, fresh(clock).archived) == ("D", True)


def test_a_player_does_not_move_a_clock_hidden_since_by_undoing_their_roll(gm, sam, juno, add_clock):
    clock = add_clock()
    roll(sam, juno, "helm", "6 1", clock=clock)
    rolled = sam.last_entry()
    edit(gm, clock, secret=1)
    assert "only a GM can undo it" in sam.is_refused("undo", rolled.id)
    assert fresh(clock).filled == 2
    gm.does("clock-reveal", clock.id)
    sam.undoes(rolled)
    assert fresh(clock).filled == 0


def test_saving_a_gm_only_clocks_dialog_neither_reveals_it_nor_hides_it_again(gm, add_clock):
    clock = add_clock(secret=True)
    drawn = gm.get("clock", clock.id).text
    assert ('name="secret"' in drawn, 'name="untouched" value="secret"' in drawn) == (False, True)
    form = {"name": "Sirens", "segments": 6, "kind": "danger", "untouched": "secret"}
    gm.does("clock-edit", clock.id, **form)
    assert fresh(clock).secret
    gm.does("clock-reveal", clock.id)
    gm.does("clock-edit", clock.id, **form)
    assert not fresh(clock).secret
