"""A phone on a poor connection: taps that outrun their answers, lost answers, and what it is sent."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import Wiretap, box, button, dialog, entry, feed, field, say, wait_until_live

# The second half of a double tap, which lands as soon as the first one's answer has been drawn.
TAP_AGAIN = """([x, y]) => new Promise((done) => {
  const address = () => document.elementFromPoint(x, y).closest("[hx-post]")?.getAttribute("hx-post");
  const first = address();
  document.addEventListener("htmx:after:swap", () => address() !== first && setTimeout(() => {
    const under = document.elementFromPoint(x, y);
    under.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1, clientX: x, clientY: y }));
    done(under.textContent.trim());
  }), { signal: (window.listening = new AbortController()).signal });
}).finally(() => window.listening.abort())"""


def slowed(page):
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    link = {"offline": False, "latency": 250, "downloadThroughput": -1, "uploadThroughput": -1}
    session.send("Network.emulateNetworkConditions", link)
    return page


def at_the_sheet_of(player, device, table):
    gm = device(table["GM"])
    gm.goto(player.url)
    wait_until_live(gm)
    return gm


def centre(control):
    control.scroll_into_view_if_needed()
    place = control.bounding_box()
    return place["x"] + place["width"] / 2, place["y"] + place["height"] / 2


def be_ready_to_tap_again(page, point):
    page.evaluate(f"point => {{ window.tapped = ({TAP_AGAIN})(point); }}", point)


def lose_answers(page, address):
    def lose(route):
        route.fetch()
        route.abort()

    page.route(address, lose)


def reconnect(page, address):
    page.unroute(address)
    page.evaluate("dispatchEvent(new Event('online'))")


def write(page, name, text):
    with page.expect_response(lambda response: response.request.method == "POST" and response.ok):
        field(page, name).fill(text)


@pytest.fixture
def sam(device, table):
    return slowed(device(table["Sam"], phone=True))


@pytest.fixture
def desk(device, table):
    """Sam at a wide screen, where the whole sheet and the feed show at once."""
    return slowed(device(table["Sam"]))


@pytest.fixture
def laptop(device, table):
    """The same on a quick link, which can be cut."""
    return device(table["Sam"])


def give_harm(gm, sam, *harms):
    path = sam.url.replace("characters", "scum/sheets") + "consequence/give/"
    for level, text in harms:
        values = {"kind": "harm", "level": level, "text": text}
        gm.evaluate(
            "([path, values]) => htmx.ajax('POST', path, { source: document.body, values })", [path, values]
        )
    expect(feed(sam)).to_contain_text(text)


@pytest.fixture
def priya(device, table):
    """Two harms wait for her, and the second kills."""
    page = slowed(device(table["Priya"]))
    give_harm(device(table["GM"]), page, (1, "Bruised"), (4, "Spaced"))
    expect(page.get_by_text("1 more after this")).to_be_visible()
    return page


def test_a_double_tap_on_take_it_does_not_take_the_next_consequence_too(priya):
    point = centre(button(priya, "Take it"))
    be_ready_to_tap_again(priya, point)
    priya.mouse.dblclick(*point)
    assert priya.evaluate("window.tapped").startswith("Take it")
    say(priya, "Phew")
    expect(button(priya, "Level 1 harm: Bruised")).to_be_visible()
    button(priya, "Take it, and die").click()
    expect(button(priya, "Take it")).to_have_count(0)


def test_a_prompt_that_the_gm_answers_first_does_not_pass_the_tap_to_the_next(device, table, priya):
    gm = at_the_sheet_of(priya, device, table)
    be_ready_to_tap_again(priya, centre(button(priya, "Take it")))
    prompt = gm.get_by_role("group", name="Oke Tamura: level 1 harm")
    prompt.get_by_text("Answer for them").click()
    button(prompt, "Take it").click()
    assert priya.evaluate("window.tapped").startswith("Take it")
    say(priya, "Phew")
    expect(button(priya, "Take it, and die")).to_be_visible()


def test_a_double_tap_on_undo_does_not_redo(desk):
    box(desk, "Stress 7").click()
    expect(entry(desk, "stress 5 → 7")).to_be_visible()
    button(entry(desk, "stress 5 → 7"), "Undo").dblclick()
    say(desk, "Back to five")
    expect(feed(desk).get_by_text("undid")).to_have_count(1)
    expect(feed(desk)).not_to_contain_text("redid")
    button(entry(desk, "stress 5 → 7"), "Redo").click()
    expect(desk.get_by_role("main")).to_contain_text("7 of 9")


@pytest.mark.parametrize("game_id", ["genesys"])
def test_four_quick_taps_on_a_stepper_all_count(sam):
    count = sam.locator(".gauge.wounds .stepper b")
    wounds, threshold = map(int, count.text_content().split("/"))
    point = centre(button(sam, "Raise wounds"))
    for _ in range(4):
        sam.touchscreen.tap(*point)
    expect(count).to_have_text(f"{wounds + 4} / {threshold}")


def test_nobody_clashes_with_their_own_save_whose_answer_was_lost(device, table, desk):
    gm = at_the_sheet_of(desk, device, table)
    lose_answers(desk, "**/notes/")
    field(desk, "Notes").fill("The code")
    expect(field(gm, "Notes")).to_have_value("The code")
    expect(desk.get_by_role("alert")).to_contain_text("Not saved")
    field(desk, "Notes").fill("The code is 1138")
    reconnect(desk, "**/notes/")
    expect(field(gm, "Notes")).to_have_value("The code is 1138")
    expect(desk.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize(("name", "address"), [("Notes", "**/notes/"), ("Character name", "**/name/")])
def test_text_that_was_saved_as_the_page_was_left_does_not_come_back_over_newer(
    device, table, desk, name, address
):
    gm, sheet = at_the_sheet_of(desk, device, table), desk.url
    lose_answers(desk, address)
    field(desk, name).fill("First")
    expect(field(gm, name)).to_have_value("First")
    desk.goto("/about/")
    desk.unroute(address)
    write(gm, name, "Second")
    with desk.expect_response(address):
        desk.goto(sheet)
    expect(field(desk, name)).to_have_value("Second")
    expect(desk.get_by_role("alert")).to_have_count(0)
    expect(field(gm, name)).to_have_value("Second")
    assert desk.evaluate("Object.keys(localStorage).filter((key) => key.includes('draft'))") == []


def test_a_line_typed_offline_outlives_a_reload(device, table, laptop):
    gm, sheet = at_the_sheet_of(laptop, device, table), laptop.url
    laptop.context.set_offline(True)
    field(laptop, "Character name").fill("Juniper")
    expect(laptop.get_by_role("alert")).to_contain_text("Not saved")
    laptop.goto("about:blank")
    laptop.context.set_offline(False)
    laptop.goto(sheet)
    expect(field(gm, "Character name")).to_have_value("Juniper")


def test_a_line_typed_offline_asks_before_it_replaces_a_newer_one(device, table, laptop):
    gm = at_the_sheet_of(laptop, device, table)
    laptop.context.set_offline(True)
    field(laptop, "Character name").fill("Juniper")
    expect(laptop.get_by_role("alert")).to_contain_text("Not saved")
    write(gm, "Character name", "June")
    laptop.context.set_offline(False)
    expect(laptop.get_by_role("alert")).to_contain_text("June")
    expect(field(gm, "Character name")).to_have_value("June")
    button(laptop, "Keep mine").click()
    expect(field(gm, "Character name")).to_have_value("Juniper")


def test_a_message_sent_offline_goes_on_reconnecting(device, table, laptop):
    gm = device(table["GM"])
    laptop.context.set_offline(True)
    field(laptop, "Message").fill("Still here")
    button(laptop, "Send").click()
    expect(laptop.get_by_role("alert")).to_contain_text("Not saved")
    laptop.context.set_offline(False)
    expect(feed(gm)).to_contain_text("Still here")
    expect(field(laptop, "Message")).to_have_value("")
    expect(laptop.get_by_role("alert")).to_have_count(0)


def test_a_message_whose_answer_was_lost_is_said_once_after_a_reload(desk):
    lose_answers(desk, "**/chat/")
    field(desk, "Message").fill("Only once")
    button(desk, "Send").click()
    expect(desk.get_by_role("alert")).to_contain_text("Not saved")
    field(desk, "Message").fill("Only onceAnd half a thought")
    desk.unroute("**/chat/")
    desk.reload()
    expect(field(desk, "Message")).to_have_value("And half a thought")
    expect(feed(desk).get_by_text("Only once")).to_have_count(1)


def test_the_wizard_stays_on_a_field_that_is_too_long_and_names_the_limit(desk):
    desk.goto(desk.url.partition("characters/")[0] + "wizard/")
    button(desk, "Surprise me").click()
    field(desk, "Name").fill("J" * 130)
    button(desk, "Back").click()
    say(desk, "Back has been answered by now")
    button(desk, "Back").click()
    expect(desk.get_by_role("alert")).to_contain_text("the limit is 120 characters")
    expect(field(desk, "Name")).to_have_value("J" * 130)
    field(desk, "Name").fill("Jay")
    button(desk, "Back").click()
    expect(desk.get_by_role("heading", level=1)).to_have_text("Vice")


def test_enter_straight_after_typing_a_search_opens_that_searchs_first_result(desk):
    desk.keyboard.press("/")
    search = desk.get_by_role("searchbox")
    search.fill("Juno")
    expect(dialog(desk).get_by_role("link").first).to_contain_text("Juno")
    search.fill("Oke")
    search.press("Enter")
    expect(desk.get_by_role("heading", name="Oke", level=1)).to_be_visible()


def test_a_dialog_tells_the_server_what_was_left_alone(device, table):
    gm = device(table["GM"])
    button(gm, "New clock").click()
    field(dialog(gm), "Name").fill("Alarm")
    with gm.expect_request(lambda request: request.method == "POST") as sent:
        button(gm, "Add clock").click()
    untouched = [part for part in sent.value.post_data.split("&") if part.startswith("untouched=")]
    assert sorted(untouched) == [
        f"untouched={each}" for each in ("custom_segments", "kind", "secret", "segments")
    ]


@pytest.mark.parametrize(("game_id", "start"), [("scum", "Fortune"), ("genesys", "GM check")])
def test_nothing_of_a_gms_roll_reaches_a_player_while_it_is_built(device, table, sam, start):
    gm, wiretap = device(table["GM"]), Wiretap(sam)

    def hears(words):
        """Once a later change has reached the player, so has everything before it."""
        chat = gm.url.replace("dashboard", "chat")
        mark = f"mark {len(wiretap.texts)}."
        gm.evaluate(
            "([to, text]) => htmx.ajax('POST', to, { source: document.body, values: { text } })", [chat, mark]
        )
        expect(sam.locator("#feed")).to_contain_text(mark)
        return wiretap.heard(words)

    if start == "GM check":
        gm.get_by_label("More for the GM").click()
    button(gm, start).click()
    expect(dialog(gm)).to_contain_text("Players see nothing until you roll")
    with gm.expect_response("**/goal/"):
        dialog(gm).get_by_role("textbox").first.fill("is the buyer an informant")
    assert not hears("informant")
    sam.reload()
    wait_until_live(sam)
    assert not hears("informant")
    assert not wiretap.heard("is about to roll")
    button(dialog(gm), "Roll").click()
    expect(dialog(gm)).to_have_count(0)
    assert hears("informant")


def tap_twice(page, name):
    """The second tap comes once the server has the first, and before its answer is back."""
    with page.expect_request(lambda request: request.method == "POST"):
        button(page, name).evaluate("(it) => { it.click(); setTimeout(() => it.click(), 200); }")


def test_sign_up_create_and_join_each_happen_once_for_two_taps(device):
    gm, posts = slowed(device()), []
    gm.goto("/new/")
    gm.on("request", lambda request: posts.append(request.url) if request.method == "POST" else None)
    field(gm, "Name").fill("Twice")
    gm.get_by_label("Password").fill("a long way round")
    tap_twice(gm, "Sign up")
    field(gm, "Campaign name").fill("Only one")
    tap_twice(gm, "Create campaign")
    wait_until_live(gm)
    assert len(posts) == 4
    button(gm, "Invite").first.click()
    guest = slowed(device(phone=True))
    guest.goto(field(gm, "Invite link").input_value())
    field(guest, "Your name").fill("Lee")
    tap_twice(guest, "Join the table")
    wait_until_live(guest)
    expect(feed(gm).get_by_text("Lee joined the table")).to_have_count(1)
    gm.goto("/")
    expect(button(gm, "Only one")).to_have_count(1)


@pytest.mark.parametrize("game_id", ["genesys"])
def test_a_sum_with_a_sign_is_added_once_even_if_its_answer_is_lost(desk):
    money = field(desk, "Money")
    had = int(money.input_value())
    lose_answers(desk, "**/money/")
    money.fill("+250")
    money.press("Enter")
    expect(desk.get_by_role("alert")).to_contain_text("Not saved")
    reconnect(desk, "**/money/")
    expect(money).to_have_value(str(had + 250))
    money.fill("+250")
    money.press("Enter")
    expect(money).to_have_value(str(had + 500))
    say(desk, "Paid")
    expect(money).to_have_value(str(had + 500))


@pytest.mark.parametrize("game_id", ["genesys"])
def test_enter_in_the_librarys_name_field_adds_nobody(device, table):
    gm = device(table["GM"])
    button(gm, "Add adversaries").or_(button(gm, "New encounter")).first.click()
    thugs = dialog(gm).get_by_role("status").text_content().count("Thugs")
    gm.get_by_text("Give the next one its own name").click()
    field(dialog(gm), "Name").fill("Ferryman")
    field(dialog(gm), "Name").press("Enter")
    button(dialog(gm), "Enforcer").click()
    expect(dialog(gm).get_by_role("status")).to_contain_text("Ferryman")
    assert dialog(gm).get_by_role("status").text_content().count("Thugs") == thugs
    expect(dialog(gm).get_by_role("status")).not_to_contain_text("Enforcer")
