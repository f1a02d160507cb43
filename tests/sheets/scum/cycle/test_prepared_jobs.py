import gzip

import pytest

from campaign.scum.models import Job, PreparedJob
from tests.campaign.archive.files import exported, imported
from tests.campaign.helpers import fresh

BRIEF = {"name": "Dead Freight", "client": "Marlo", "target": "A sealed crate", "pay": "8 cred, half now"}
SECRETS = {"twist": "The zebra is awake", "notes": "Guarded by a zebra"}
CLOCKS = {
    **{"clock1-name": "Open the yard", "clock1-segments": 6, "clock1-kind": "progress"},
    **{"clock2-name": " ", "clock2-segments": 6, "clock2-kind": "progress"},
    **{"clock3-name": "The zebra stirs", "clock3-segments": 4, "clock3-kind": "danger", "clock3-secret": 1},
}


@pytest.fixture
def prepared(gm):
    gm.does("prepared-add", **BRIEF, **SECRETS, **CLOCKS)
    return PreparedJob.objects.get()


def all_seen_by(player):
    pages = [player.get(each).text for each in ("jobs", "history")]
    found = [player.get("search-results", q=each).text for each in ("awake", "crate")]
    return "".join((*pages, *found, gzip.decompress(player.get("campaign-export").getvalue()).decode()))


def test_the_crew_sees_nothing_of_it_and_then_only_the_brief(gm, sam, prepared):
    assert not Job.objects.exists()
    assert not gm.campaign.clocks.exists()
    assert "Clocks Open the yard (6), The zebra stirs (4)" in gm.sees("jobs")
    assert "Dead Freight" not in all_seen_by(sam)
    gm.does("prepared-offered", prepared.id, value=1)
    assert "On offer Dead Freight Client Marlo Target A sealed crate Pay 8 cred, half now" in sam.sees("jobs")
    gm.does("scum-new-job", prepared=prepared.id)
    assert "The brief Client Marlo" in sam.sees("jobs")
    assert "zebra" not in all_seen_by(sam)


def test_it_starts_in_a_tap_with_its_clocks_and_its_pay_and_undo_puts_it_back(gm, sam, prepared):
    gm.does("scum-new-job", prepared=prepared.id, number=1, ask=1)
    job, started = Job.objects.get(), gm.last_entry()
    assert (job.title, job.chosen.payoff) == ("Job 1: Dead Freight", 8)
    clocks = gm.campaign.clocks.filter(deleted=False).values_list("name", "segments", "kind", "audience")
    assert list(clocks) == [("Open the yard", 6, "progress", "all"), ("The zebra stirs", 4, "danger", "gm")]
    assert "Marlo" not in all_seen_by(sam)  # it was never offered
    assert "Prepared jobs Prepare a job Write jobs down" in gm.sees("jobs")
    assert "already been started, as job 1" in gm.is_refused("scum-new-job", prepared=prepared.id, number=2)
    assert "already been started" in gm.is_refused("prepared-discard", prepared.id)
    assert "Undo “Job 1" in gm.is_refused(
        "undo", gm.campaign.entries.get(payload__lines__0__text__startswith="Prep").id
    )
    gm.undoes(started)
    assert not clocks.all()
    assert "Dead Freight GM only" in gm.sees("jobs")


def test_what_the_last_job_left_open_is_listed_and_the_same_job_then_starts(gm, juno, prepared):
    gm.does("scum-new-job")
    gm.does("scum-consequence-give", juno.pk, kind="harm", level=1, text="Winded")
    asked = gm.does("scum-new-job", prepared=prepared.id, number=2, ask=1)
    assert f"prepared&#34;:{prepared.id}" in asked.text.partition("Before the next job")[2]


def test_no_undo_shows_the_crew_words_that_were_written_in_secret(gm, prepared):
    gm.does("prepared-edit", prepared.id, **BRIEF | {"client": "A stranger"})
    reworded = gm.last_entry()
    gm.does("prepared-offered", prepared.id, value=1)
    assert "Undo “A job is on offer" in gm.is_refused("undo", reworded.id)
    gm.does("prepared-offered", prepared.id, value=0)
    withdrawn = gm.last_entry()
    gm.does("prepared-edit", prepared.id, **BRIEF | {"client": "The zebra"})
    assert "Undo “The prepared job" in gm.is_refused("undo", withdrawn.id)


def test_a_dialog_overwrites_only_what_was_changed_in_it(gm, prepared):
    stale = {"clock1-name": "Stale", "clock1-segments": 6, "clock1-kind": "progress"}
    untouched = [*BRIEF, *stale, "clock1-secret", "notes"]
    gm.does("prepared-edit", prepared.id, name="Stale", twist="New", **stale, untouched=untouched)
    prepared = fresh(prepared)
    assert (prepared.name, prepared.twist, len(prepared.clocks)) == ("Dead Freight", "New", 2)
    assert gm.last_entry().audience == "gm"


def test_discarding_an_offer_withdraws_it_and_can_be_undone(gm, sam, prepared):
    gm.does("prepared-offered", prepared.id, value=1)
    gm.does("prepared-discard", prepared.id)
    assert "The offer is withdrawn: Dead Freight" in sam.sees("jobs")
    assert "not at this table" in gm.is_refused("scum-new-job", prepared=prepared.id)
    gm.undoes()
    assert "On offer Dead Freight" in sam.sees("jobs")


@pytest.mark.parametrize(
    ("pay", "cred"), [("8", 8), ("A favour and 4 Cred", 4), ("2 crates of rum", None), ("", None)]
)
def test_only_a_pay_in_cred_sets_the_payoff(pay, cred):
    assert PreparedJob(pay=pay).cred == cred


def test_an_improvised_job_is_kept_as_one(gm):
    assert "Keep as a prepared job" in gm.sees("table-roll", "job")
    labels = ["Name", "Client", "Target", "Pay", "Twist", "Weather"]
    gm.does("prepared-keep", label=labels, result=[*BRIEF.values(), "It is a test", "Rain"])
    kept = PreparedJob.objects.values(*BRIEF, *SECRETS, "audience").get()
    assert kept == BRIEF | {"twist": "It is a test", "notes": "Weather: Rain", "audience": "gm"}


def test_a_job_keeps_its_preparation_through_an_export(gm, prepared):
    gm.does("scum-new-job", prepared=prepared.id)
    copy = imported(exported(gm.campaign), gm.seat.user)
    assert Job.objects.get(crew=copy.id).prepared.twist == SECRETS["twist"]
