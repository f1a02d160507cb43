"""The routes that every game has."""

import io

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaign.accounts.actions import join
from campaign.accounts.links import new_personal_link
from campaign.inputs import files
from sheets.characters.models import Called
from tests.discord_stand_in import ADDRESS
from tests.routes import packs
from tests.routes.route import ANYONE, GM, OWNER, SEATED, Id, Made, get, post

CHARACTER, CLOCK, NOTE, SEAT = Id("character"), Id("clock"), Id("note"), Id("owner")
_CLOCK_FORM = {"name": "Alarm", "segments": 6, "kind": "danger", "secret": 0}
_TABLE_FORM = {"name": "Rumours", "parts": "A wreck", "makes": "other", "open": 1}
_RESULTS = {"label": "Name", "result": "Wick"}
_ACCOUNT = {"username": "Newcomer", "password": "a long way round"}
_GUESTS_SIGN_UP_FIRST = dict.fromkeys(("owner", "other", "visitor"), 302)
_NEW_PASSWORD = {"password": _ACCOUNT["password"], "new": "the short way", "again": "the short way"}


def picture():
    saved = io.BytesIO()
    Image.new("RGB", (8, 8)).save(saved, "PNG")
    return SimpleUploadedFile("face.png", saved.getvalue())


def set_up(gm, owner, character_id, call_on):
    campaign = gm.campaign
    gm.does("clock-add", **_CLOCK_FORM)
    owner.does("character-portrait", character_id, portrait=picture())
    entry = owner.last_entry()
    owner.does("character-look", character_id, value="Short")
    undone = owner.last_entry()
    owner.undoes(undone)
    for person in (gm, owner):
        person.does("wizard-surprise")
    owner.does("note-add", name="The harbour master", kind="person")
    note = campaign.notes.get()
    owner.does("note-picture-set", note.id, picture=picture())
    owner.does("note-link", note.id, "clock", value=campaign.clocks.latest("id").id)
    owner.does("note-revealed", note.id, value=1)
    gm.does("note-on-screen", note.id, value=1)
    gm.does("session-start")
    gm.does("display-link")
    owner.does("boundary-add", text="Spiders", kind="veil")
    gm.does("discord", value=ADDRESS)
    gm.does("table-edit", "complication", **_TABLE_FORM)
    gm.does("chat", text="Wecome")
    message = gm.last_entry()
    of_packs = packs.set_up(gm)
    call_on(gm, character_id)
    called = Called.objects.get(character=character_id)
    campaign.refresh_from_db()
    sheet_file, archive = (
        owner.get("character-export", character_id).getvalue(),
        gm.get("campaign-export").getvalue(),
    )
    return of_packs | {
        "game": campaign.game_id,
        "difference": campaign.game.differences[0].id,
        "gm_name": gm.seat.name,
        "heir": owner.seat.id,
        "invite": campaign.invite,
        "link": new_personal_link(join(campaign, "Noor")).split("/")[-2],
        "picture": picture,
        "owner": owner.seat.id,
        "clock": campaign.clocks.latest("id").id,
        "portrait": campaign.portraits.get().id,
        "entry": entry.id,
        "undone": undone.id,
        "message": message.id,
        "call": called.call_id,
        "called": called.id,
        "note": note.id,
        "note_picture": campaign.pictures.get().id,
        "boundary": campaign.boundaries.get().id,
        "screen": campaign.screen_key,
        "campaign": campaign.id,
        "sheet_file": lambda: SimpleUploadedFile("a.json", sheet_file),
        "token": files.keep(io.BytesIO(sheet_file), f"seat {owner.seat.id}"),
        "archive": lambda: SimpleUploadedFile("a.tableside", archive),
    }


ROUTES = [
    *packs.SHARED,
    get("health", ANYONE),
    get("about", ANYONE),
    get("front", ANYONE),
    get("sign-up", ANYONE),
    post("sign-up", ANYONE, data=_ACCOUNT, status=302),
    get("sign-in", ANYONE),
    post("sign-in", ANYONE, data=_ACCOUNT | {"username": Made("gm_name")}, status=302),
    post("sign-out", ANYONE, status=302),
    get("account", ANYONE, but=_GUESTS_SIGN_UP_FIRST),
    post("account", ANYONE, data=_NEW_PASSWORD, status=302),
    get("account-delete", ANYONE, but=_GUESTS_SIGN_UP_FIRST),
    # The stranger's own campaign has no such heir, so they are asked again.
    post(
        "account-delete",
        ANYONE,
        data={"password": _ACCOUNT["password"], "heir": Made("heir")},
        status=302,
        but={"stranger": 200},
    ),
    post("attach", (), data={"seat": SEAT}, foreign=403),  # nobody here is both signed in and a guest
    get("new-campaign", ANYONE, but=_GUESTS_SIGN_UP_FIRST),
    post("new-campaign", ANYONE, data={"name": "Another", "game": Made("game")}, status=302),
    post("sample", ANYONE, Made("game"), status=302),
    get("join", ANYONE, Made("invite"), but=dict.fromkeys(SEATED, 302)),
    post("join", ANYONE, Made("invite"), data={"name": "Ines"}, status=302),
    get("personal-link", ANYONE, Made("link")),
    post("personal-link", ANYONE, Made("link"), status=302),
    post("pasted-link", ANYONE, data={"link": "https://example.org/join/abc/"}, status=302),
    get("display", ANYONE, Made("screen")),
    get("display-picture", ANYONE, Made("screen"), Id("note_picture")),
    get("display-stream", ANYONE, Made("screen")),
    *(get(name, ANYONE) for name in ("install", "manifest", "worker", "offline")),
    # Notes
    get("notes", SEATED),
    get("note-new", SEATED),
    post("note-add", SEATED, data={"name": "The docks", "kind": "place"}),
    get("note", SEATED, NOTE),
    post("note-name", OWNER, NOTE, data={"value": "The pilot"}),
    post("note-text", OWNER, NOTE, data={"value": "Tall", "base": ""}),
    post("note-secrets", GM, NOTE, data={"value": "A spy", "base": ""}),
    post("note-kind", OWNER, NOTE, data={"value": "place"}),
    post("note-revealed", OWNER, NOTE, data={"value": 0}),
    post("note-on-screen", GM, NOTE, data={"value": 0}),
    post("note-deleted", OWNER, NOTE, data={"value": 1}),
    post("note-link", OWNER, NOTE, "clock", data={"value": CLOCK, "remove": 1}),
    post("note-picture-set", OWNER, NOTE, data={"picture": Made("picture")}),
    get("note-picture", SEATED, NOTE, Id("note_picture")),
    # Sessions, search, safety and the table screen
    get("sessions", SEATED),
    get("session", SEATED, 1),
    post("session-start", GM),
    post("session-name", GM, 1, data={"value": "The heist"}),
    post("recap", GM, 1, data={"value": "We won", "base": ""}),
    post("recap-take-over", GM, 1),
    post("recap-redraw", GM, 1),
    get("search", SEATED),
    get("search-results", SEATED, data={"q": "zq harbour"}),
    get("safety", SEATED),
    post("pause", SEATED, data={"value": 1}),
    post("boundary-add", SEATED, data={"text": "Drowning", "kind": "line"}),
    post("boundary-removed", SEATED, Id("boundary"), data={"value": 1}),
    post("display-link", GM, data={"replace": 1}),
    # People
    get("table", SEATED, status=302),
    post("sit", ("owner",), data={"seat": SEAT}, status=302, foreign=403),
    get("people", SEATED),
    get("invite", GM),
    post("invite-replace", GM),
    post("my-link", SEATED),
    post("seat-name", OWNER, SEAT, data={"value": "Samira"}),
    post("seat-role", GM, SEAT, data={"value": 1}),
    post("seat-removed", GM, SEAT, data={"value": 1}),
    post("seat-link", GM, SEAT),
    # The journal
    get("history", SEATED, data={"character": 1, "kind": "roll", "session": 1}),
    get("older", SEATED, 5),
    post("chat", SEATED, data={"text": "Hello"}),
    post("chat", GM, data={"text": "/roll 2d6+1", "speaker": "A guard", "to": SEAT}),
    get("chat-dice", SEATED),
    get("chat-correcting", GM, Id("message")),
    post("chat-correct", GM, Id("message"), data={"text": "Welcome"}),
    get("news", SEATED),
    post("news-read", SEATED, data={"value": 3}),
    post("undo", OWNER, Id("entry")),
    post("redo", OWNER, Id("undone")),
    get("stream", SEATED, data={"page": "party", "since": 1, "role": "player"}),
    # Clocks
    get("clock-new", GM),
    post("clock-add", GM, data=_CLOCK_FORM),
    get("clock-archive", GM),
    get("clock", GM, CLOCK),
    post("clock-edit", GM, CLOCK, data=_CLOCK_FORM),
    post("clock-fill", GM, CLOCK, data={"value": 2}),
    post("clock-reveal", GM, CLOCK),
    post("clock-move", GM, CLOCK, data={"value": 0}),
    post("clock-archived", GM, CLOCK, data={"value": 1}),
    # The GM's pages
    get("dashboard", GM),
    get("settings", SEATED),
    post("campaign-name", GM, data={"value": "Renamed"}),
    get("campaign-delete", GM),
    post("campaign-delete", GM, data={"name": "A table"}, status=302),
    post("reading", GM, Made("difference"), data={"value": "rulebook"}),
    # Discord
    post("discord", GM, data={"value": ADDRESS + "?thread_id=5"}),
    get("discord-status", GM),
    post("discord-topic", GM, "chat", data={"value": 0}),
    post("discord-recap", GM, 1),
    *(post(f"discord-{name}", GM) for name in ("test", "again", "give-up")),
    # Random tables
    get("tables", GM),
    get("table-new", GM),
    post("table-add", GM, data=_TABLE_FORM | {"name": "Weather"}),
    get("table-roll", GM, "npc"),
    get("table-reroll", GM, "npc", 1, data={"result": "Tall"}),
    post("table-keep", GM, "npc", data=_RESULTS),
    post("table-show", GM, "npc", data=_RESULTS),
    get("table-editor", GM, "npc"),
    post("table-edit", GM, "npc", data=_TABLE_FORM | {"name": "Strangers"}),
    post("table-offered", GM, "npc", data={"value": 0}),
    post("table-restore", GM, "complication"),
    # The rules
    get("rules", SEATED),
    get("rules-search", SEATED, data={"q": "dice"}),
    get("rule", SEATED, "readings"),
    # Characters
    get("party", SEATED),
    get("my-sheet", SEATED, status=302),
    get("sheet", SEATED, CHARACTER),
    get("sheet-print", SEATED, CHARACTER, data={"blank": 1}),
    get("sheet-edit", OWNER, CHARACTER),
    post("character-name", OWNER, CHARACTER, data={"value": "Renamed"}),
    get("character-find", OWNER, CHARACTER),
    post("character-look", OWNER, CHARACTER, data={"value": "Tall"}),
    post("character-notes", OWNER, CHARACTER, data={"value": "A plan", "base": ""}),
    post("character-status", OWNER, CHARACTER, data={"value": "retired"}),
    post("character-deleted", OWNER, CHARACTER, data={"value": 1}),
    post("character-owner", GM, CHARACTER, data={"value": SEAT}),
    post("character-portrait", OWNER, CHARACTER, data={"portrait": Made("picture")}),
    post("call-answer", OWNER, Id("called"), data={"way": "", "build": 1}),
    post("call-answer", OWNER, Id("called")),
    post("call-close", GM, Id("call")),
    get("portrait", SEATED, Id("portrait")),
    get("character-export", OWNER, CHARACTER),
    get("character-copy", OWNER, CHARACTER),
    post("character-copy-make", OWNER, CHARACTER, data={"to": Id("campaign")}),
    get("character-import", SEATED),
    post("character-import-preview", SEATED, data={"file": Made("sheet_file")}),
    post("character-import-land", SEATED, data={"token": Made("token"), "pick": 0}),
    get("campaign-export", SEATED),
    get("campaign-import", ANYONE, but=_GUESTS_SIGN_UP_FIRST),
    post("campaign-import", ANYONE, data={"file": Made("archive")}, but=_GUESTS_SIGN_UP_FIRST),
    get("campaign-import-progress", ANYONE),
    get("wizard", SEATED),
    post("wizard-decide", SEATED, "name", data={"value": "Vex"}),
    post("wizard-step", SEATED, data={"step": "review", "after": ""}),
    post("wizard-surprise", SEATED),
    post("wizard-discard", SEATED),
    post("wizard-finish", SEATED, but={"other": 422}),  # each seat has its own draft, and theirs is empty
]
