"""What the real server's streams do when an account changes, in the browser or from the command line."""

import subprocess

import pytest

from tests.campaign.helpers import PASSWORD
from tests.campaign.live.remote import Browser
from tests.server import Server, environment

NEW = "the short way home"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    env = {"TABLESIDE_SIGN_UP": "closed", "TABLESIDE_THROTTLE": "1"}
    with Server(tmp_path_factory.mktemp("closed"), env=env) as running:
        yield running


def command(site, *words, typed=PASSWORD):
    env = environment(site.data_dir) | site.env
    return subprocess.run(
        [*site.command, *words], input=f"{typed}\n", env=env, capture_output=True, text=True
    )


def signs_in(site, closing, name, password=PASSWORD):
    browser = Browser(site, closing)
    browser.status = browser.post("/sign-in/", username=name, password=password).status_code
    return browser


def new_gm(site, closing, name):
    assert command(site, "createaccount", name).stdout == f"{name} can now sign in.\n"
    return signs_in(site, closing, name).arrives("/new/", name="A table", game="scum")


def test_a_new_password_ends_the_other_browsers_stream(site, closing):
    gm = new_gm(site, closing, "Morgan")
    laptop = signs_in(site, closing, "Morgan")
    laptop.campaign_id = gm.campaign_id
    stream = laptop.watches()
    gm.submit("/account/", password=PASSWORD, new=NEW, again=NEW)
    assert stream.last_word() == "gone"
    assert (laptop.opens().status, gm.opens().status) == (403, 200)


def test_deleting_an_account_ends_its_stream_and_reloads_the_heirs(site, closing):
    gm = new_gm(site, closing, "Ash")
    sam = gm.invites("Sam")
    streams = [gm.watches(), sam.watches()]
    for _ in ("the heir's link is shown", "the account goes"):
        gm.submit("/account/delete/", password=PASSWORD, heir=sam.seat_id)
    assert [stream.last_word() for stream in streams] == ["gone", "reload"]


def test_a_reset_ignores_case_lifts_the_lock_and_signs_everyone_out(site, closing):
    gm = new_gm(site, closing, "Ines Vega")
    stream = gm.watches()
    assert [signs_in(site, closing, "Ines Vega", "a guess").status for _ in range(11)][-2:] == [200, 429]
    assert command(site, "changepassword", "iNES vega", typed=NEW).stdout.startswith("Ines Vega has a new")
    assert signs_in(site, closing, "Ines Vega", NEW).status == 302
    assert stream.last_word() == "gone"
    assert gm.opens().status == 403


def test_the_commands_prepare_a_new_folder_and_refuse_in_one_line(tmp_path):
    stopped = Server(tmp_path)
    assert command(stopped, "createaccount", "Morgan").returncode == 0
    for words, typed, said in [
        (("createaccount", "morgan"), PASSWORD, "Name: that name has an account here already"),
        (("createaccount", " "), PASSWORD, "Name: this cannot be empty"),
        (("changepassword", "Morgan"), "short", "Password: This password is too short"),
        (("changepassword", "Nobody"), PASSWORD, "No account is called “Nobody”"),
    ]:
        result = command(stopped, *words, typed=typed)
        (line,) = result.stderr.splitlines()
        assert (result.returncode, line.startswith(f"tableside: {said}")) == (1, True), line
