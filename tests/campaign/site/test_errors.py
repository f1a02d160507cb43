import pytest
from django.db import OperationalError
from django.test import Client
from django.urls import reverse


def break_the_feed(monkeypatch, error):
    def fail(*args):
        raise error

    monkeypatch.setattr("campaign.chat.actions.chat", fail)
    monkeypatch.setattr("campaign.history.panels.feed_page", fail)


def test_an_unknown_address_gets_a_page_that_leads_home(visitor):
    response = visitor.get("/nowhere/")
    assert response.status_code == 404
    assert "No page has this address" in response.text
    assert 'href="/"' in response.text


def test_a_visitor_at_a_table_is_offered_sign_in_and_learns_nothing(gm, visitor):
    response = visitor.get(gm.url("dashboard"))
    assert response.status_code == 403
    assert f"/sign-in/?next={gm.url('dashboard')}" in response.text
    assert gm.campaign.name not in response.text


def test_a_table_that_does_not_exist_looks_like_one_that_is_not_mine(gm, visitor):
    answers = [
        visitor.get(f"/t/{number}/", headers={"HX-Request": "true"}) for number in (gm.campaign.id, 999)
    ]
    assert len({(answer.status_code, answer.text) for answer in answers}) == 1


def test_a_refused_tap_gets_a_plain_sentence(sam):
    response = sam.post("clock-add")
    assert response["Content-Type"].startswith("text/plain")
    assert response.text == "Only a GM can add a clock."


def test_a_write_without_the_csrf_token_is_refused_and_may_be_retried(gm):
    gm.client = Client(enforce_csrf_checks=True)
    gm.client.force_login(gm.seat.user)
    response = gm.post("chat", text="Forged")
    assert (response.status_code, response["X-May-Retry"]) == (403, "1")
    assert not gm.campaign.entries.exists()


def test_an_unknown_host_is_told_how_to_be_allowed(visitor):
    response = visitor.get("/", headers={"Host": "elsewhere.invalid"})
    assert response.status_code == 400
    assert "TABLESIDE_HOSTS" in response.text


def test_an_enormous_post_is_told_the_limit(sam, settings):
    response = sam.post("chat", text="x" * (settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1))
    assert response.status_code == 400
    assert "100,000" in response.text


def test_a_fault_gets_a_page_without_its_details(sam, monkeypatch):
    break_the_feed(monkeypatch, ValueError("private detail"))
    sam.client.raise_request_exception = False
    response = sam.get("party")
    assert response.status_code == 500
    assert "log has the details" in response.text
    assert "private detail" not in response.text


def test_a_database_that_cannot_write_says_so(sam, monkeypatch):
    break_the_feed(monkeypatch, OperationalError("database or disk is full"))
    response = sam.post("chat", text="Hello")
    assert response.status_code == 503
    assert "disk is full" in response.text


def test_the_health_check_is_one_query(visitor, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert visitor.get(reverse("health")).text == "ok\n"


@pytest.mark.parametrize(
    ("path", "host"),
    [("/", "localhost"), ("/nowhere/", "localhost"), ("/t/1/", "localhost"), ("/", "a.invalid")],
)
def test_pages_and_errors_carry_the_security_headers(visitor, path, host):
    response = visitor.get(path, headers={"Host": host})
    policy = response["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    assert response["X-Content-Type-Options"] == "nosniff"
    assert response["Referrer-Policy"] == "strict-origin"
    assert "private" in response["Cache-Control"]


def test_the_session_cookie_is_hidden_from_scripts_and_other_sites(sam, settings):
    cookie = sam.client.cookies[settings.SESSION_COOKIE_NAME]
    assert (cookie["httponly"], cookie["samesite"]) == (True, "Lax")


def main_part(response):
    return response.text.partition("<main")[2].partition("</main>")[0]


def test_a_reader_whose_page_has_gone_keeps_the_table_and_is_not_told_how_it_went(gm, sam, add_note):
    hidden, deleted = add_note(revealed=True), add_note(revealed=True)
    gm.does("note-revealed", hidden.id, value=0)
    gm.does("note-deleted", deleted.id, value=1)
    answers = [sam.get("note", each) for each in (hidden.id, deleted.id, 999)]
    answers += [sam.get("session", 7), sam.get("sheet", 999), sam.get("sheet-print", 999)]
    for answer in answers:
        assert answer.status_code == 404
        assert all(each in answer.text for each in (sam.url("pause"), sam.url("stream"), 'role="log"'))
    assert len(set(map(main_part, answers))) == 1
    taps = [sam.post("note-deleted", each.id, value=0).text for each in (hidden, deleted)]
    assert taps[0] == taps[1]


@pytest.mark.parametrize("game_id", ["scum", "genesys"])
def test_a_page_that_is_not_for_this_seat_says_why_inside_the_tables_frame(sam):
    answer = sam.get("dashboard")
    assert (answer.status_code, sam.url("pause") in answer.text) == (403, True)
    assert "Only a GM can open the dashboard." in main_part(answer)
