"""Eight clients, each with a seat of their own, go for the same thing at the same moment."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

CLIENTS = 8


@pytest.fixture
def crowd(gm):
    """All are GMs, so that each may change any sheet."""
    guests = [gm.invites(f"Client {number}") for number in range(CLIENTS)]
    for guest in guests:
        gm.does("seat-role", guest.seat_id, value=1)
    return guests


@pytest.fixture
def sheet(gm):
    return gm.newest("characters_character")


def together(clients, work):
    """The status of every answer, from work that gives a list of them."""
    gate = threading.Barrier(len(clients))

    def run(client):
        gate.wait()
        return [response.status_code for response in work(client)]

    with ThreadPoolExecutor(len(clients)) as pool:
        return sorted(status for statuses in pool.map(run, clients) for status in statuses)


def one(gm, sql, *values):
    ((value,),) = gm.server.query(sql, *values)
    return value


def entries(gm):
    return one(gm, "SELECT count(*) FROM journal_entry WHERE campaign_id = ?", gm.campaign_id)


def test_one_stress_track_counts_each_key_once_however_often_it_is_sent(gm, crowd, sheet):
    gm.submit(gm.url("scum-number", sheet, "stress_adjustment"), {"X-Page": f"edit:{sheet}"}, value=11)
    gm.does("scum-number", sheet, "stress", value=0)
    before = entries(gm)

    def pay(client):
        keys = ("first", "second", "first")
        return [client.tries("scum-flashback-pay", sheet, key=key, story="Bribed", price=1) for key in keys]

    assert together(crowd + [each.in_another_tab() for each in crowd], pay) == [200] * 6 * CLIENTS
    assert one(gm, "SELECT stress FROM scum_sheets_sheet WHERE character_id = ?", sheet) == 2 * CLIENTS
    assert entries(gm) == before + 2 * CLIENTS


def test_the_last_gambit_is_spent_by_one_roll(gm, crowd, sheet):
    gm.does("scum-crew-number", "gambits", value=1)
    drafts = {}
    for client in crowd:
        client.does("scum-start", character=sheet, what="helm")
        drafts[client] = one(gm, "SELECT id FROM scum_sheets_draft WHERE seat_id = ?", client.seat_id)
        client.does("scum-choose", drafts[client], "gambit", value=1)
    before = entries(gm)
    statuses = together(crowd, lambda client: [client.tries("scum-roll", drafts[client], faces="4 4")])
    assert statuses == [200] + [422] * (CLIENTS - 1)
    assert one(gm, "SELECT gambits FROM scum_crew_crew WHERE campaign_id = ?", gm.campaign_id) == 0
    assert entries(gm) == before + 1


def test_one_consequence_lands_once(gm, crowd, sheet):
    gm.does("scum-consequence-give", sheet, kind="harm", level=1, text="Singed")
    consequence, before = gm.newest("scum_sheets_consequence"), entries(gm)
    statuses = together(crowd, lambda client: [client.tries("scum-take", consequence) for _ in range(3)])
    assert statuses == [200] + [422] * (3 * CLIENTS - 1)
    assert one(gm, "SELECT count(*) FROM scum_sheets_harm WHERE sheet_id = ? AND name = 'Singed'", sheet) == 1
    assert entries(gm) == before + 1
