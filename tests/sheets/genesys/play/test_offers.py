"""What is asked or offered is answered once, while it stands, and is about what there was at the time."""

import html
import json
import re

import pytest

from campaign.genesys.models import Party
from sheets.genesys.models import Draft, Encounter
from tests.forms import form_in
from tests.sheets.genesys.play.taps import (
    balance,
    damage,
    finish,
    injure,
    mark,
    passes,
    refused,
    roll,
    spend,
    start,
    tap,
    vitals,
    waiting,
)
from tests.sheets.scum.play import fresh


def button(person, label, route, *args):
    """Where a button on a page posts, and what, as the page was drawn."""
    for attributes, text in re.findall(r"<button([^>]*)>(.*?)</button>", person.get(route, *args).text, re.S):
        if "hx-post" in attributes and label in f"{attributes} {text}":
            found = dict(re.findall(r"""(hx-post|hx-vals)=("[^"]*"|'[^']*')""", attributes))
            values = json.loads(html.unescape(found.get("hx-vals", "'{}'")[1:-1]))
            return found["hx-post"][1:-1], values
    raise AssertionError(f"no button called {label}")


def send(person, url, values):
    return person.client.post(url, values, headers={"HX-Request": "true", "X-Since": str(10**9)})


def answered_twice(first, second, url, values):
    """What the second is told."""
    assert send(first, url, values).status_code == 200
    before, response = first.version(), send(second, url, values)
    assert (response.status_code in (404, 422), first.version()) == (True, before)
    return html.unescape(response.text)


def told(person):
    return " · ".join(line["text"] for line in person.last_entry().payload["lines"])


def fight_begins(gm):
    tap(gm, "prepare", name="Ambush")
    tap(gm, "open", Encounter.objects.latest("id").id)


@pytest.mark.parametrize(("route", "more"), [("roll", {"d100": "12"}), ("pick", {"key": "winded"})])
@pytest.mark.parametrize("due", [1, 2])
def test_a_due_injury_is_answered_from_one_seat_only(gm, sam, tamsin, route, more, due):
    for _ in range(due):
        mark(sam, tamsin, wounds=0)
        damage(sam, tamsin, 16)
    form = form_in(gm.get("genesys-injuries", tamsin.pk)) | more
    url = gm.url(f"genesys-injury-{route}", tamsin.pk)
    assert "already been answered" in answered_twice(sam, gm, url, form)
    assert (tamsin.injuries.count(), fresh(tamsin).injuries_due) == (1, due - 1)


def test_dismissing_a_due_injury_from_two_seats_leaves_the_next_due(gm, sam, tamsin):
    for _ in range(2):
        mark(sam, tamsin, wounds=0)
        damage(sam, tamsin, 16)
    assert "already been answered" in answered_twice(sam, gm, *button(gm, "Dismiss", "party"))
    assert fresh(tamsin).injuries_due == 1


def test_an_injury_that_was_answered_does_not_open_as_a_new_one(gm, sam, tamsin):
    damage(sam, tamsin, 16)
    (url,) = re.findall(r'hx-get="([^"]*)"> *Find out which', gm.get("party").text)
    assert gm.client.get(url).status_code == 200
    tap(sam, "injury-waive", tamsin.pk)
    assert "already been answered" in gm.client.get(url, headers={"HX-Request": "true"}).text


@pytest.mark.parametrize(
    ("span", "label", "faces"), [("encounter", "With Cool", "s -"), ("week", "Against Winded", "- - - - -")]
)
def test_an_offered_check_opened_from_two_seats_is_rolled_once(gm, sam, tamsin, span, label, faces):
    injure(sam, tamsin, "winded")
    mark(sam, tamsin, wounds=12, strain=5)
    passes(gm, span)
    tapped = button(sam, label, "party")
    for person in (gm, sam):
        assert send(person, *tapped).status_code == 200
    finish(sam, Draft.objects.get(seat=sam.seat), faces)
    healed = vitals(tamsin)
    assert "already been made" in refused(gm, "roll", Draft.objects.get().id)
    assert "already been made" in send(gm, *tapped).text
    assert vitals(tamsin) == healed == ((12, 4) if span == "encounter" else (4, 0))


@pytest.mark.parametrize("span", ["encounter", "week"])
def test_an_offer_is_dismissed_once_and_an_old_dismissal_spares_the_next(gm, sam, tamsin, span):
    injure(sam, tamsin, "winded")
    mark(sam, tamsin, strain=5)
    passes(gm, span)
    tapped = button(sam, "Dismiss", "party")
    assert "already been made" in answered_twice(sam, gm, *tapped)
    passes(gm, span)
    assert "has lapsed" in send(gm, *tapped).text
    assert "Dismiss" in sam.sees("party")


@pytest.mark.parametrize("span", ["encounter", "week"])
def test_an_offer_says_how_long_it_lasts_and_lapses_when_a_fight_begins(gm, sam, tamsin, span):
    injury = injure(sam, tamsin, "winded")
    mark(sam, tamsin, strain=5)
    passes(gm, span)
    assert "Until the next encounter or rest" in sam.sees("party")
    aim = {"purpose": "recovery"} if span == "encounter" else {"purpose": "rest", "injury": injury}
    draft = start(sam, tamsin, **aim)
    fight_begins(gm)
    began = gm.last_entry()
    assert "lapses" in told(gm)
    assert "Until the next" not in sam.sees("party")
    refused(sam, "roll", draft.id)
    refused(sam, "start", character=tamsin, **aim)
    gm.undoes(began)
    assert "Until the next" in sam.sees("party")


@pytest.mark.parametrize("span", ["encounter", "night"])
def test_the_weeks_check_lapses_with_a_night_or_an_encounter_that_was_never_opened(gm, sam, tamsin, span):
    injury = injure(sam, tamsin, "winded")
    passes(gm, "week", span)
    assert "Tamsin's unused rest check lapses" in sam.sees("party")
    refused(sam, "start", character=tamsin, purpose="rest", injury=injury)


@pytest.mark.parametrize("since", ["fight", "night"])
def test_an_undo_does_not_bring_back_an_offer_whose_time_has_passed(gm, sam, tamsin, since):
    mark(sam, tamsin, strain=5)
    passes(gm, "encounter")
    tap(sam, "pass-up", tamsin.pk, value="may_recover")
    dismissed = sam.last_entry()
    fight_begins(gm) if since == "fight" else passes(gm, "night")
    assert "first" in sam.is_refused("undo", dismissed.id)


def test_the_weeks_check_is_not_for_an_injury_suffered_since(gm, sam, tamsin):
    old = injure(sam, tamsin, "head-ringer")
    passes(gm, "week")
    new = injure(sam, tamsin, "winded")
    seen = sam.sees("party")
    assert ("Against Head Ringer" in seen, "Against Winded" in seen) == (True, False)
    assert "since the week's rest" in refused(sam, "start", character=tamsin, purpose="rest", injury=new)
    tap(sam, "injury-state", tamsin.pk, old.id, value="healed")
    assert "rested a week" not in sam.sees("party")
    passes(gm, "week")
    assert "Against Winded" in sam.sees("party")


def test_recovery_heals_only_the_strain_that_the_encounter_left(gm, sam, tamsin):
    mark(sam, tamsin, strain=1)
    passes(gm, "encounter")
    damage(sam, tamsin, 4, "strain")
    roll(sam, tamsin, "cool", "ss ss", purpose="recovery")
    assert vitals(tamsin) == (0, 4)


def test_recovery_is_not_offered_once_the_strain_is_gone(gm, sam, tamsin):
    mark(sam, tamsin, strain=1)
    passes(gm, "encounter")
    mark(sam, tamsin, strain=0)
    assert "can recover" not in sam.sees("party")


def test_a_limb_is_the_gms_ruling_and_is_picked_once(gm, sam, tamsin):
    injury = injure(sam, tamsin, "crippled")
    assert "The GM's ruling" in sam.sees("party")
    url = sam.url("genesys-injury-decide", tamsin.pk, injury.id)
    assert "already been settled: left arm" in answered_twice(sam, gm, url, {"value": "left arm"})
    assert told(sam) == "Tamsin's Crippled: left arm (picked by Sam, not by the GM)"
    sam.undoes()
    send(gm, url, {"value": "left leg"})
    assert told(gm) == "Tamsin's Crippled: left leg (the GM's ruling)"


def test_symbols_spent_from_two_seats_are_spent_once(gm, sam, tamsin):
    mark(sam, tamsin, strain=5)
    check = roll(sam, tamsin, "cool", "aa aa", difficulty=0)
    tapped = button(sam, "Heal 1 strain", "party")
    assert "Sam has just spent" in answered_twice(sam, gm, *tapped)
    assert send(sam, *tapped).status_code == 200  # their own quick second tap
    assert (vitals(tamsin), balance(check)) == ((0, 3), "aa")
    form = form_in(gm.get("genesys-option", check.entry_id, "notice"))
    spend(sam, check, "boost-next-ally")
    assert "has just spent" in refused(gm, "spend", check.entry_id, "notice", **form)


@pytest.mark.parametrize(("label", "xp"), [("Buy Cool", 75 - 20), ("Refund Cool", 75 + 15)])
def test_a_step_is_bought_or_refunded_once_from_two_seats(gm, sam, tamsin, label, xp):
    for _ in range(2):
        tap(sam, "buy", tamsin.pk, value="skill:cool")
    assert "Look again" in answered_twice(sam, gm, *button(sam, label, "genesys-advance", tamsin.pk))
    assert fresh(tamsin).xp == xp


def test_what_is_ended_or_healed_by_hand_tells_the_second_seat(gm, sam, tamsin):
    injury = injure(sam, tamsin, "maimed")
    tap(gm, "injury-decide", tamsin.pk, injury.id, value="left arm")
    tap(sam, "status-add", tamsin.pk, status="prone", turns=1)
    tap(sam, "pending-add", tamsin.pk, source="Assisted", does="boost", amount=1)
    for route, args, values, reason in (
        ("injury-state", (tamsin.pk, injury.id), {"value": "healed"}, "already healed"),
        ("injury-replace", (tamsin.pk, injury.id), {}, "no limb to replace"),
        ("status-end", (tamsin.pk, tamsin.statuses.get().id), {}, "any more"),
        ("pending-clear", (tamsin.pending.get().id,), {}, "any more"),
    ):
        assert reason in answered_twice(sam, gm, sam.url(f"genesys-{route}", *args), values)
    assert waiting(tamsin) == []


@pytest.mark.parametrize("purpose", ["wounds", "injury"])
def test_one_patient_is_treated_once_from_two_seats(gm, priya, tamsin, idris, purpose):
    injury = injure(gm, tamsin, "winded")
    mark(gm, tamsin, wounds=9)
    first, second = (start(who, idris, purpose=purpose, patient=tamsin, injury=injury) for who in (priya, gm))
    finish(priya, first, "- - - - -")
    assert "has already had Medicine" in refused(gm, "roll", second.id)
    url = gm.url("genesys-lift", tamsin.pk, tamsin.uses.get().id)
    assert "already been lifted" in answered_twice(gm, gm, url, {})


@pytest.mark.parametrize(("label", "day"), [("End the encounter", 1), ("A night's rest", 2)])
def test_time_moves_once_for_two_taps_on_one_drawing(gm, label, day):
    assert "Time has moved on" in answered_twice(gm, gm, *button(gm, label, "dashboard"))
    assert (Party.objects.get().encounter, Party.objects.get().day) == (2, day)
