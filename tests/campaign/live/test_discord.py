"""The real server's sender, against a stand-in."""

import pytest

from tests.campaign.live.remote import sample_gm
from tests.discord_stand_in import ADDRESS, TOKEN, UNKNOWN_WEBHOOK, StandIn, too_soon
from tests.server import Server, wait_until


@pytest.fixture
def discord():
    with StandIn() as stand_in:
        yield stand_in


def said(discord):
    return [each.splitlines()[1] for each in discord.texts]


def test_order_is_kept_through_a_429_a_500_a_hang_and_a_crash_and_a_404_ends_it(tmp_path, discord, closing):
    with Server(tmp_path, env={"TABLESIDE_DISCORD_URL": discord.url}) as site:
        gm = sample_gm(site, closing)
        gm.does("discord", value=ADDRESS)
        discord.script += [too_soon(1.2), None, 500, None, "hang"]
        for text in "ABC":
            gm.does("chat", text=text)
        wait_until(lambda: len(discord.requests) == 5)
        gm.does("chat", text="D")  # a tap goes through while Discord hangs
        assert (said(discord), len(discord.requests)) == (["A", "B"], 5)
        assert discord.requests[1].at - discord.requests[0].at >= 1.2
        site.kill()
        site.query("UPDATE discord_webhook SET not_before = '2000-01-01 00:00:00'")  # its hold runs out
        site.start()
        wait_until(lambda: len(discord.texts) == 4)
        assert said(discord) == ["A", "B", "C", "D"]

        stream = gm.watches("dashboard")
        discord.script.append(UNKNOWN_WEBHOOK)
        gm.does("chat", text="E")
        assert stream.until("Discord has stopped")
    assert TOKEN not in site.log.read_text()
    assert "Traceback" not in site.log.read_text()


@pytest.mark.postgres
def test_two_hosts_and_their_workers_post_once_and_in_order(tmp_path, discord, closing):
    env, discord.delay = {"TABLESIDE_DISCORD_URL": discord.url}, 0.1
    (tmp_path / "other").mkdir()
    with (
        Server(tmp_path, "--workers", "2", env=env) as first,
        Server(tmp_path / "other", env=env, postgres=first.postgres),
    ):
        gm = sample_gm(first, closing)
        gm.does("discord", value=ADDRESS)
        for number in range(30):
            gm.does("chat", text=f"Line {number}")
        wait_until(lambda: not first.query("SELECT id FROM discord_post WHERE due IS NOT NULL"))
    assert said(discord) == [f"Line {number}" for number in range(30)]
    assert len(discord.requests) == 30
