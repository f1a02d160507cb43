import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.discord.addresses import read_address
from campaign.discord.markup import escaped, from_markdown, split
from rules.refusal import Refused


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("I *run*, **fast**\nand ~~hide~~", "I *run*, **fast**\nand ~~hide~~"),
        ("_One_\n\nTwo `a*b`", "*One*\n\nTwo a\\*b"),
        ("# Title\n- a\n- b\n\n3. c\n\nEnd", "**Title**\n- a\n- b\n\n3. c\n\nEnd"),
        ("> Said\n> twice\n\nThen", "> Said\n> twice\n\nThen"),
        ("[the bank](https://evil.example/a_b)", "the bank (<https://evil.example/a_b>)"),
        ("<@123> ||no|| @everyone", "\\<\\@123\\> \\|\\|no\\|\\| \\@everyone"),
        ("-# small", "\\-# small"),
        ("```\n*x*\n```", "\\*x\\*"),
    ],
)
def test_our_markdown_becomes_discords_and_nothing_more(typed, sent):
    assert from_markdown(typed) == sent


def test_a_name_stays_text():
    assert escaped("# [Bob](https://a.example/_x_)\n**") == "\\# \\[Bob\\](<https://a.example/_x_>) \\*\\*"


@given(
    st.lists(
        st.tuples(st.sampled_from(["a", "🎲", "\\*", "word ", "line\n"]), st.integers(1, 1500)), max_size=6
    )
)
def test_splitting_loses_nothing_and_keeps_to_the_limit(runs):
    text = "".join(piece * times for piece, times in runs)
    parts = split(text)
    assert all(0 < len(each.encode("utf-16-le")) <= 4000 and not each.endswith("\\") for each in parts)
    assert "".join("".join(parts).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("pasted", "path", "thread"),
    [
        ("https://discord.com/api/webhooks/12/a-B_c", "/api/webhooks/12/a-B_c", ""),
        (
            "<https://Canary.discordapp.com/api/v10/webhooks/12/a/?wait=1&thread_id=77>",
            "/api/v10/webhooks/12/a",
            "77",
        ),
    ],
)
def test_discords_own_addresses_are_read(pasted, path, thread):
    assert read_address(pasted) == (path, thread)


@pytest.mark.parametrize(
    "pasted",
    [
        "http://discord.com/api/webhooks/12/token",
        "https://discord.com.example.org/api/webhooks/12/token",
        "https://discord.com@example.org/api/webhooks/12/token",
        "https://discord.com:8443/api/webhooks/12/token",
        "https://example.org/https://discord.com/api/webhooks/12/token",
        "https://discord.com/api/webhooks/12/token/../../../users",
        "https://discord.com/api/webhooks/12/token/github",
        "https://discord.com/channels/12/34",
        "https://discord.com/api/webhooks/12/token?thread_id=x",
    ],
)
def test_any_other_is_refused_without_being_quoted(pasted):
    with pytest.raises(Refused) as refusal:
        read_address(pasted)
    assert "token" not in str(refusal.value)
