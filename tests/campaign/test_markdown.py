import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.inputs import markdown


def test_the_usual_marks_work():
    html = markdown.rendered("# Dock\n## Gate\n**Big** and ~~old~~\nnew line\n\n- one\n\n|a|\n|:-:|\n|b|")
    for part in (
        "<h2>Dock</h2>",
        "<h3>Gate</h3>",
        "<strong>Big</strong>",
        "<s>old</s>",
        "<br>",
        "<li>one</li>",
    ):
        assert part in html
    assert "<td>b</td>" in html


def test_headings_skip_no_level_whatever_they_start_at():
    assert markdown.rendered("### a\n##### b\n# c") == "<h2>a</h2>\n<h3>b</h3>\n<h2>c</h2>\n"


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "![a](https://example.org/a.png)",
        "[a](javascript:alert(1))",
        "[a](data:text/html,x)",
        '<p hx-post="/x">a</p>',
    ],
)
def test_nothing_runs_or_loads(text):
    html = markdown.rendered(text)
    assert not any(part in html for part in ("<script", "<img", 'href="j', 'href="d', "<p hx-"))


def test_the_html_stays_in_proportion_to_the_text():
    text = f"[a]: https://example.org/{'x' * 2000}\n\n" + "[a]" * 2000
    assert len(markdown.rendered(text)) < 2 * len(text)


def test_typed_html_shows_as_text_and_a_link_tells_nobody_where_it_came_from():
    assert "&lt;b&gt;" in markdown.rendered("<b>hi</b>")
    assert 'rel="noopener noreferrer"' in markdown.rendered("[map](https://example.org/)")


@given(st.text("ab1. )*_`[]<>&#;~|\\-+=!é", min_size=1).map(lambda text: " ".join(text.split())).filter(bool))
def test_escaped_text_reads_as_it_was_typed(text):
    html = markdown.rendered(f"- {markdown.escaped(text)}")
    assert (html.striptags(), html.count("<")) == (text, 4)


SWELLING = "|a" * 180 + "|\n" + "|-" * 180 + "|\n" + "a\n" * 360 + "\n"


@pytest.mark.parametrize(
    "text",
    [
        SWELLING,
        SWELLING * 68,
        SWELLING.replace("\n", "\r"),
        "> " + SWELLING.replace("\n", "\n> "),
        "[" * 100_000,
        ">" * 19 + "a\n" * 49_000,
    ],
    ids=["table", "tables", "old line ends", "quoted", "brackets", "lazy quote"],
)
def test_a_text_that_would_swell_or_take_too_long_is_shown_as_typed(text):
    html = markdown.rendered(f"<b>\n\n{text}")
    assert "too many marks or table cells" in html
    assert html.endswith(f"<pre>&lt;b&gt;\n\n{text.replace('>', '&gt;')}</pre>")
    assert "too many" not in markdown.plain(text)


def test_the_longest_note_of_ordinary_headings_lists_and_tables_is_formatted():
    section = (
        "## The docks\n\nThe harbour master owes **Vorex** a debt, and will *not* say why it is so late.\n\n"
        "- A crate of glass, [stolen](https://example.org/)\n- Two guards at the gate\n\n"
        "| Roll | What turns up |\n|---|---|\n| 1 | A patrol boat |\n| 2 | Nothing at all |\n\n"
    )
    count = 100_000 // len(section)
    assert markdown.rendered(section * count).count("<table>") == count


def test_a_text_is_drawn_once():
    assert markdown.rendered("Once *only*") is markdown.rendered(" ".join(["Once", "*only*"]))
