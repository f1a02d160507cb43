"""When Discord is slow, busy, broken or gone."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.discord import api
from campaign.discord.models import Post, Webhook
from campaign.discord.sender import send_next
from tests.discord_stand_in import ADDRESS, UNKNOWN_WEBHOOK, too_soon


def say(gm, *texts):
    for text in texts:
        gm.does("chat", text=text)


def said(discord):
    return [each.splitlines()[1] for each in discord.send()]


def sit_out_the_wait():
    """Gives its length."""
    now = timezone.now()
    wait = Webhook.objects.get().not_before - now
    Webhook.objects.update(not_before=now)
    return round(wait / timedelta(seconds=1))


def test_order_is_kept_through_a_429_errors_a_hang_and_a_redirect(gm, discord, monkeypatch):
    monkeypatch.setattr(api._client(), "timeout", 0.3)
    say(gm, "One", "Two", "Three")
    discord.script += [
        None,
        too_soon(41.7),
        500,
        502,
        "hang",
        (307, {}, {"Location": f"{discord.url}/elsewhere"}),
    ]
    waits = []
    for why in ("asked for a pause", "error 500", "error 502", "did not answer", "error 307"):
        assert said(discord) == ["One"]
        assert why in gm.sees("discord-status").partition("2 posts are waiting.")[2]
        waits.append(sit_out_the_wait())
    assert waits == [42, 1, 2, 4, 8]
    assert said(discord) == ["One", "Two", "Three"]
    assert "Nothing is waiting. The last arrived at" in gm.sees("discord-status")
    assert not any("elsewhere" in each.path for each in discord.requests)


def test_a_spent_allowance_is_waited_out_before_discord_has_to_refuse(gm, discord):
    say(gm, "One", "Two")
    discord.script.append((200, {"id": "1"}, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 30}))
    discord.send()
    gm.does("discord-again")
    assert (len(discord.requests), sit_out_the_wait()) == (1, 30)


@pytest.mark.parametrize("answer", [UNKNOWN_WEBHOOK, 401])
def test_a_webhook_that_has_gone_is_never_asked_again_and_the_gm_is_told(gm, sam, discord, answer):
    say(gm, "One", "Two")
    discord.script.append(answer)
    discord.send()
    say(gm, "Unheard")
    sit_out_the_wait()
    assert (discord.send(), len(discord.requests)) == ([], 1)
    assert "Discord has stopped. It no longer knows this webhook" in gm.sees("dashboard")
    assert "Discord has stopped" in gm.sees("settings").partition("Your own content")[0]
    assert gm.get("news").json()["waiting"] == ["Discord has stopped"]
    assert "stopped" not in sam.sees("history")
    gm.does("discord", value=ADDRESS + "-new")
    assert said(discord) == ["One", "Two"]
    assert discord.requests[-1].path.endswith("-new")


def test_a_message_deleted_in_discord_stops_nothing(gm, discord):
    say(gm, "One")
    discord.send()
    discord.messages.clear()
    gm.does("chat-correct", gm.last_entry().id, text="Won")
    say(gm, "Two")
    assert said(discord) == ["Two"]


def test_a_refused_post_is_listed_holds_nothing_up_and_can_be_tried_again_or_given_up(gm, discord):
    say(gm, "One", "Two", "Three")
    refusal = (400, {"message": "Message was blocked by automatic moderation", "code": 200000}, {})
    discord.script += [refusal, None, refusal, None, refusal]
    assert said(discord) == ["Two"]
    status = gm.sees("discord-status")
    assert (
        "2 posts failed. Morgan said something: Discord refused it (error 400). Message was blocked" in status
    )
    gm.does("discord-again")
    assert said(discord) == ["Two", "One"]
    gm.does("discord-give-up")
    assert (said(discord), "failed" in gm.sees("discord-status")) == (["Two", "One"], False)


def test_a_refused_tap_queues_nothing(gm, discord):
    gm.is_refused("chat", text="/roll 99d8")
    assert not Post.objects.exists()


def during_the_request(monkeypatch, meanwhile):
    send = api.send

    def once(*args):
        monkeypatch.setattr(api, "send", send)
        meanwhile()
        return send(*args)

    monkeypatch.setattr(api, "send", once)


def test_a_second_sender_keeps_off_while_the_first_is_asking(gm, discord, monkeypatch):
    say(gm, "One", "Two")
    tried = []
    during_the_request(monkeypatch, lambda: tried.append(send_next(gm.campaign.id)))
    assert (said(discord), tried) == (["One", "Two"], [False])


def test_a_correction_made_while_the_post_is_on_its_way_follows_it(gm, discord, monkeypatch):
    say(gm, "Teh")
    during_the_request(monkeypatch, lambda: gm.does("chat-correct", gm.last_entry().id, text="The"))
    assert said(discord) == ["The"]


def test_the_old_addresss_404_does_not_stop_a_new_one(gm, discord, monkeypatch):
    say(gm, "One")
    discord.script.append(UNKNOWN_WEBHOOK)
    during_the_request(monkeypatch, lambda: gm.does("discord", value=ADDRESS + "-new"))
    assert said(discord) == ["One"]


def test_a_post_that_cannot_be_worded_does_not_hold_up_the_rest(gm, discord):
    say(gm, "One")
    gm.campaign.entries.filter(kind="chat").update(
        payload={"who": "Morgan", "card": {"title": "x"}, "lines": []}
    )
    say(gm, "Two")
    assert ["Two" in each for each in discord.send()] == [True]
    assert "could not word it" in gm.sees("discord-status")
