"""Every page that a browser can be at, for the checks that hold for them all."""

AT_A_TABLE = (
    "dashboard",
    "characters",
    "wizard",
    "notes",
    "sessions",
    "history",
    "rules",
    "people",
    "safety",
    "settings",
    "tables",
)
OWN = {"scum": ("jobs", "ship", "ship/edit", "ship/print", "factions"), "genesys": ("genesys/catalogue",)}
AWAY = ("/", "/sign-in/", "/sign-up/", "/about/", "/install/", "/offline/", "/nowhere/")
SIGNED_IN = ("/", "/new/", "/import/", "/account/", "/account/delete/")


def table_pages(gm, game_id):
    """For a GM on the dashboard of a sample table."""
    root = gm.url.removesuffix("dashboard/")
    sheet = gm.locator(".summary h2 a").first.get_attribute("href")
    gm.goto(f"{root}notes/")
    note = gm.locator(".note-cards a").last.get_attribute("href")
    pages = [f"{root}{name}/" for name in (*AT_A_TABLE, *OWN[game_id], "settings/delete")]
    advance = [f"{root}genesys/sheets/{sheet.split('/')[-2]}/advance/"] if game_id == "genesys" else []
    return [*pages, note, sheet, f"{sheet}edit/", f"{sheet}print/", *advance]
