import pytest

from campaign.journal.change import changing
from campaign.people import access
from sheets.scum.models import Consequence, Draft, Roll
from tests.campaign.helpers import fresh


@pytest.fixture
def mark(juno):
    def mark(person, stress):
        person.does("scum-number", juno.pk, "stress", value=stress)
        return person.last_entry()

    return mark


def set_load(person, sheet, load):
    person.does("scum-load", sheet.pk, value=load)
    return person.last_entry()


def roll_helm(player, sheet, helper=None):
    player.does("scum-start", character=sheet.pk, what="helm")
    draft = Draft.objects.get()
    if helper:
        helper.does("scum-assist", draft.id, helper.seat.characters.get().id, value=1)
    player.does("scum-roll", draft.id, faces="6 1 1" if helper else "6 1")
    return player.last_entry()


def test_an_undo_is_a_new_entry_and_the_old_one_stays(sam, juno, mark):
    entry = mark(sam, 3)
    sam.undoes(entry)
    assert fresh(juno).stress == 0
    assert fresh(entry).undone
    assert (sam.last_entry().kind, sam.last_entry().version) == ("undo", entry.version + 1)


def test_nothing_is_undone_twice_and_an_undo_is_final(gm, sam, mark):
    entry = mark(sam, 3)
    sam.undoes(entry)
    assert "already" in gm.is_refused("undo", entry.id)
    assert "cannot be undone" in gm.is_refused("undo", gm.last_entry().id)


def test_chat_and_joining_cannot_be_undone(gm, sam):
    joined = sam.last_entry()
    sam.does("chat", text="Oops")
    for entry in (joined, sam.last_entry()):
        assert "cannot be undone" in gm.is_refused("undo", entry.id)


def test_a_player_undoes_only_their_own_and_a_gm_anyones(gm, sam, priya, juno, mark):
    sams = mark(sam, 3)
    gms = set_load(gm, juno, "light")
    priya.is_refused("undo", sams.id)
    sam.is_refused("undo", gms.id)
    gm.undoes(sams)
    assert fresh(juno).stress == 0


def test_a_player_can_undo_a_roll_that_they_paid_for(sam, priya, juno, oke):
    entry = roll_helm(sam, juno, helper=priya)
    assert fresh(oke).stress == 1
    priya.undoes(entry)
    assert fresh(oke).stress == 0


def test_what_someone_did_as_a_gm_is_not_theirs_to_undo_as_a_player(gm, sam, add_clock):
    clock = add_clock()
    gm.does("seat-role", sam.seat.id, value=1)
    sam.does("clock-fill", clock.id, value=2)
    entry = sam.last_entry()
    gm.does("seat-role", sam.seat.id, value=0)
    assert "only what you did" in sam.is_refused("undo", entry.id)


def test_a_secret_entry_is_not_even_found_by_others(gm, sam, add_clock):
    add_clock(secret=True)
    assert sam.post("undo", gm.last_entry().id).status_code == 404


def test_a_counter_goes_back_by_its_difference(sam, juno, mark):
    first = mark(sam, 2)
    mark(sam, 5)
    sam.undoes(first)
    assert fresh(juno).stress == 3


@pytest.mark.parametrize("values", [(0, 4, 1), (5, 1, 8)], ids=["below zero", "past the end"])
def test_a_counter_that_would_leave_its_track_refuses_and_names_the_blocker(sam, juno, mark, values):
    _, entry, blocker = (mark(sam, value) for value in values)
    assert blocker.summary_for(sam.seat) in sam.is_refused("undo", entry.id)
    assert fresh(juno).stress == values[-1]


def test_a_plain_field_is_blocked_by_a_later_change_until_that_is_undone(sam, juno):
    first, second = set_load(sam, juno, "light"), set_load(sam, juno, "heavy")
    assert second.summary_for(sam.seat) in sam.is_refused("undo", first.id)
    sam.undoes(second)
    sam.undoes(first)
    assert fresh(juno).load == "normal"


def test_a_later_change_blocks_even_if_it_ends_on_the_same_value(sam, juno):
    first, *_ = (set_load(sam, juno, load) for load in ("light", "heavy", "light"))
    assert "later change" in sam.is_refused("undo", first.id)


def test_a_later_change_to_another_field_blocks_nothing(sam, juno, mark):
    first = set_load(sam, juno, "light")
    mark(sam, 2)
    sam.undoes(first)
    assert (fresh(juno).load, fresh(juno).stress) == ("normal", 2)


def test_a_blocker_is_named_only_to_those_who_may_see_it(gm, sam, juno):
    entry = set_load(sam, juno, "light")
    with changing(gm.seat) as change:
        change.update(fresh(juno), load="heavy")
        change.say("A stowaway adds weight", audience=access.GMS)
    assert "stowaway" not in sam.is_refused("undo", entry.id)
    assert "stowaway" in gm.is_refused("undo", entry.id)


def test_a_public_blocker_is_named_without_its_secret_lines(gm, sam, juno):
    entry = set_load(sam, juno, "light")
    with changing(gm.seat) as change:
        change.update(fresh(juno), load="heavy")
        change.say("A stowaway adds weight", audience=access.GMS)
        change.say("The bag feels heavier")
    reason = sam.is_refused("undo", entry.id)
    assert "feels heavier" in reason
    assert "stowaway" not in reason


def test_an_undo_that_is_blocked_in_one_row_changes_none(gm, add_clock):
    blocked, free = add_clock("Blocked"), add_clock("Free")
    with changing(gm.seat) as change:
        change.update(blocked, filled=3)
        change.update(free, filled=3)
        change.say("Both tick")
    entry = gm.last_entry()
    gm.does("clock-fill", blocked.id, value=0)
    gm.is_refused("undo", entry.id)
    assert fresh(free).filled == 3


def test_an_undone_roll_stays_in_the_feed_with_its_dice(sam, priya, juno):
    entry = roll_helm(sam, juno)
    sam.undoes(entry)
    assert not Roll.objects.exists()
    assert fresh(entry).payload["card"]["faces"] == [6, 1]
    assert f'id="entry-{entry.id}"' in priya.get("party").text


def test_a_roll_cannot_be_undone_while_a_consequence_depends_on_it(gm, sam, juno):
    entry = roll_helm(sam, juno)
    gm.does(
        "scum-consequence-give", juno.pk, kind="harm", level=1, text="Bruised", roll=Roll.objects.get().id
    )
    assert "Bruised" in sam.is_refused("undo", entry.id)
    gm.undoes()
    sam.undoes(entry)
    assert not Consequence.objects.exists()


def test_a_removed_row_comes_back_as_it_was(sam, juno):
    before = list(juno.friends.values())
    sam.does("scum-part-remove", juno.pk, "friend", before[0]["id"])
    sam.undoes()
    assert list(juno.friends.values()) == before


def test_a_removed_row_whose_place_is_taken_stays_removed(gm, juno):
    harm = {"kind": "harm", "level": 3, "now": 1}
    gm.does("scum-consequence-give", juno.pk, text="Shot", **harm)
    gm.does("scum-part-remove", juno.pk, "harm", juno.harms.get().id)
    removal = gm.last_entry()
    gm.does("scum-consequence-give", juno.pk, text="Stabbed", **harm)
    assert "Stabbed" in gm.is_refused("undo", removal.id)


def test_undoing_a_creation_hides_the_character_or_clock_and_erases_neither(gm, sam, juno, add_clock):
    sam.undoes()
    clock = add_clock()
    gm.undoes()
    assert fresh(juno.character).deleted
    assert fresh(clock).deleted


def test_an_entry_is_undone_whatever_the_order_in_which_it_saved_its_rows(gm, juno):
    """The harm that was touched first takes the other's place, so it must be the first to go back."""
    grave, slight = (juno.harms.create(name=f"Level {level}", level=level, slot=0) for level in (2, 1))
    with changing(gm.seat) as change:
        change.update(grave, name="Mending")
        change.delete(slight)
        change.update(grave, level=1)
        change.say("Juno heals")
    gm.undoes()
    assert list(juno.harms.values_list("name", "level")) == [("Level 1", 1), ("Level 2", 2)]
