"""The people of the kept site, and what they do at a table of either game."""

import io
import re

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image

from campaign.people.models import Campaign
from tests.cast import Person

PASSWORD = "a long way round"
ACCOUNTS = ("Morgan", "Noor", "Priya")
GUESTS = ("Sam", "Ines")


def picture(colour="teal"):
    saved = io.BytesIO()
    Image.new("RGB", (24, 16), colour).save(saved, "PNG")
    return SimpleUploadedFile("picture.png", saved.getvalue())


def open_browsers():
    browsers = {name: Client() for name in (*ACCOUNTS, *GUESTS)}
    for name in ACCOUNTS:
        browsers[name].get("/sign-up/")
        assert browsers[name].post("/sign-up/", {"username": name, "password": PASSWORD}).status_code == 302
    return browsers


class Player(Person):
    """A seat that its browser came by for itself."""

    def __init__(self, seat, client):
        self.seat, self.campaign, self.client = seat, seat.campaign, client

    def chooses(self, wizard, *choices):
        """Each choice is `field=value`."""
        for field, _, value in (each.partition("=") for each in choices):
            self.does(f"{wizard}-decide", field, value=value)

    def makes(self, *choices):
        """A character's id. The wizard fills in whatever is not chosen."""
        self.chooses("wizard", *choices)
        self.does("wizard-surprise")
        self.does("wizard-finish")
        return self.campaign.characters.latest("id").id

    def newest(self, model):
        return model.objects.latest("pk").pk


class Table:
    """A campaign of Morgan's. `made` names its rows as `tests/routes` does."""

    cast = {"owner": "Sam", "other": "Priya", "gm": "Morgan"}

    def __init__(self, browsers, game, name, *joining, **options):
        form = {"name": name, "game": game, **options}
        assert browsers["Morgan"].post("/new/", form).status_code == 302
        self.files = {
            "picture": "picture.png",
            "sheet_file": f"{game}-character.json",
            "archive": f"{game}.tableside",
        }
        self.game, self.campaign = game, Campaign.objects.latest("id")
        self.gm = Player(self.campaign.seats.get(), browsers["Morgan"])
        self.people = {"Morgan": self.gm} | {each: self.join(each, browsers[each]) for each in joining}
        self.made, self.links = {"campaign": self.campaign.id, "game": game}, {}

    def join(self, name, client):
        invite = re.search(r"/join/[\w-]+/", self.gm.get("invite").text)[0]
        client.get(invite)
        assert client.post(invite, {"name": name}).status_code == 302
        self.invite = invite
        return Player(self.campaign.seats.latest("id"), client)

    def clock(self, name, **form):
        self.gm.does("clock-add", **{"name": name, "segments": 6, "kind": "danger", "secret": 0} | form)
        return self.campaign.clocks.latest("id").id

    def note(self, author, name, text, kind="person"):
        author.does("note-add", name=name, kind=kind)
        note = self.campaign.notes.latest("id").id
        author.does("note-text", note, value=text, base="")
        return note

    def settle_in(self):
        """Noor becomes a second GM, and a guest comes and goes."""
        gm, sam = self.gm, self.people["Sam"]
        gm.does("seat-role", self.people["Noor"].seat.id, value=1)
        gm.does("seat-removed", self.join("Theo", Client()).seat.id, value=1)
        sam.does("boundary-add", text="Spiders", kind="veil")
        gm.does("boundary-add", text="Harm to children", kind="line")
        self.links = {"Sam": re.search(r"/seat/[\w-]+/", sam.does("my-link").text)[0]}
        self.screen = re.search(r"/screen/[\w-]+/", gm.does("display-link").text)[0]
        self.made |= {
            "clock": self.clock("Alarm"),
            "boundary": self.campaign.boundaries.earliest("id").id,
            "difference": self.campaign.game.differences[0].id,
            "gm_name": "Morgan",
            "owner": sam.seat.id,
            "invite": self.invite.split("/")[2],
            "link": self.links["Sam"].split("/")[2],
            "screen": self.screen.split("/")[2],
        }

    def keep_notes(self):
        gm, noor, sam, priya = (self.people[each] for each in ("Morgan", "Noor", "Sam", "Priya"))
        gm.does("clock-fill", self.made["clock"], value=1)
        noor.does("clock-fill", self.clock("The informer talks", secret=1), value=3)
        gm.does("clock-archived", self.clock("Old news", segments=4), value=1)
        hidden = self.note(noor, "The real buyer", "It is the **governor**.")
        noor.does("note-picture-set", hidden, picture=picture("maroon"))
        handout = self.note(gm, "The Åkesson docks", "# Berth 9\n\nWet, and *loud* 🎲", "place")
        gm.does("note-secrets", handout, value="A tunnel runs beneath", base="")
        gm.does("note-revealed", handout, value=1)
        self.note(priya, "Priya's suspicions", "Sam is lying")
        gm.does("note-deleted", self.note(gm, "A false start", "Never mind"), value=1)
        sam.does("note-add", name="The harbour master", kind="person")
        note = self.campaign.notes.latest("id").id
        sam.does("note-picture-set", note, picture=picture("navy"))
        sam.does("note-link", note, "clock", value=self.made["clock"])
        sam.does("note-revealed", note, value=1)
        gm.does("note-on-screen", note, value=1)
        self.made |= {"note": note, "note_picture": self.campaign.pictures.latest("id").id}

    def talk(self):
        gm, sam, pool = self.gm, self.people["Sam"], self.campaign.game.example_pool
        sam.does("chat", text="Back in five <minutes> & a bit")
        sam.does("chat", text=f"/roll {pool} # who buys the drinks")
        sam.does("chat", text=f"/secret {pool} # is it a trap")
        gm.does("chat", text=f"/secret {pool} # does the patrol turn back")
        gm.does("clock-fill", self.made["clock"], value=5)
        gm.undoes()

    def close_the_evening(self):
        """Sam and Priya write on their sheets, and three people leave a character half made."""
        gm, sam, character = self.gm, self.people["Sam"], self.made["character"]
        gm.does("session-name", 1, value="The long night")
        gm.does("recap-take-over", 1)
        written = self.campaign.game_sessions.get(number=1).recap
        gm.does("recap", 1, value=f"{written}\n\nNobody slept.", base=written)
        self.people["Priya"].does("character-notes", self.made["ally"], value="Owes the governor", base="")
        sam.does("character-look", character, value="Tall, in a borrowed coat")
        sam.does("character-look", character, value="Tall, in a stolen coat")
        sam.does("character-portrait", character, portrait=picture())
        self.made |= {"entry": sam.last_entry().id, "portrait": self.campaign.portraits.get().id}
        for person in (gm, sam):
            person.does("wizard-surprise")
        self.people["Ines"].chooses("wizard", "name=Half Made")
