from concurrent.futures import ThreadPoolExecutor


def at_once(work, items):
    with ThreadPoolExecutor(8) as pool:
        return list(pool.map(work, items))


def test_writes_at_the_same_moment_give_exact_totals(gm, server):
    sheet = gm.newest("characters_character")
    edit = {"X-Page": f"edit:{sheet}"}
    gm.submit(gm.url("scum-number", sheet, "stress_adjustment"), edit, value=11)
    gm.does("scum-number", sheet, "stress", value=0)
    start, stream = gm.version(), gm.watches()
    at_once(lambda n: gm.does("scum-flashback-pay", sheet, story=f"Story {n}.", price=1), range(19))
    assert server.query("SELECT stress FROM scum_sheets_sheet WHERE character_id = ?", sheet) == [(19,)]
    versions = server.query(
        "SELECT version FROM journal_entry WHERE campaign_id = ? AND version > ? ORDER BY id",
        gm.campaign_id,
        start,
    )
    assert versions == [(start + 1 + n,) for n in range(19)]
    gm.does("chat", text="That is all")
    stream.until("That is all")
    assert all(f"Story {n}." in stream.received for n in range(19))


def test_one_key_sent_many_times_at_once_writes_once(gm, server):
    last = gm.newest("journal_entry")
    at_once(lambda _: gm.does("chat", text="Once", key="same"), range(16))
    written = "SELECT count(*) FROM journal_entry WHERE campaign_id = ? AND id > ?"
    assert server.query(written, gm.campaign_id, last) == [(1,)]
