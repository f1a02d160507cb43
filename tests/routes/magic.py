"""Genesys's routes for abilities, spells and attachments. Each has a character of its own to act on."""

from campaign.genesys.models import CatalogueEntry
from sheets.genesys.models import Attack, Draft, Sheet, SkillRank, TalentRank
from tests.routes.route import GM, OWNER, SEATED, Id, get, post

MAGE, DRAFT, CHECK, SWORD = Id("mage"), Id("draft"), Id("rally"), Id("sword")
ABILITY = {"whole": 1, "name": "Paragon", "activation": "incidental", "story_points": 2, "lasts": "turns"}
ABILITY |= {"turns": 2, "turns_per": "once", "targets": "once", "choice_count": 1, "text": "It *shines*"}
ABILITY |= {"does_0": "note", "amount_0": 1, "when_0": "used", "story_0": "aglow"}


def set_up(gm, owner):
    """Sam's mage is under a stance of her own, and has made a speech that has not landed."""
    mage = Sheet.objects.get(
        character=owner.makes(name="Ysolde", archetype="elf", career="healer", cart={"sword": 1})
    )
    for key, choice in (
        ("side-step", ""),
        ("inspiring-rhetoric", ""),
        ("natural", "leadership+cool"),
        ("master", ""),
    ):
        TalentRank.objects.create(sheet=mage, key=key, choice=choice)
    owner.does("genesys-ability-use", mage.pk, "talent-side-step")
    owner.does("genesys-ability-use", mage.pk, "talent-inspiring-rhetoric")
    owner.does("genesys-roll", Draft.objects.get(seat=owner.seat).id, faces="ss ss - -")
    rally, sword = owner.last_entry().id, mage.items.get()
    owner.client.post(owner.url("genesys-item-fit", mage.pk, sword.id), {"key": "iron"})
    SkillRank.objects.create(sheet=mage, key="arcana", ranks=1)
    return {"mage": mage.pk, "rally": rally, "sword": sword.id, "ongoing": mage.ongoing.get().id}


def _casting(action):
    """Sam's draft becomes the mage's spell."""

    def given(campaign_id):
        mage = Sheet.objects.filter(
            character__campaign=campaign_id, character__name__startswith="Ysolde"
        ).first()
        drafts = Draft.objects.filter(campaign=campaign_id, seat__name__startswith="Sam")
        drafts.update(sheet=mage, purpose="ability", choices={"skill": "arcana", "spell": action})

    return given


def _with_an_injury_to_pick(campaign_id):
    for attack in Attack.objects.filter(campaign=campaign_id):
        Attack.objects.filter(id=attack.id).update(unpicked="minor-nick", unpicked_for=attack.target)


def _with_grit_changed(campaign_id):
    CatalogueEntry.objects.create(
        campaign_id=campaign_id, kind="talent", key="grit", data={"id": "grit", "name": "Pluck"}
    )


ROUTES = [
    get("genesys-entry-new", SEATED, "effect", data={"copy_of": "fire"}),
    get("genesys-entry-sentence", SEATED, "ability", data=ABILITY),
    post("genesys-entry-add", SEATED, "ability", data=ABILITY),
    post("genesys-entry-restore", GM, "talent", "grit", given=_with_grit_changed),
    post("genesys-knowledge", GM, data={"value": "alchemy"}),
    get("genesys-abilities", OWNER, MAGE),
    post("genesys-ability-set", OWNER, MAGE, data={"key": "dark-vision", "value": 1}),
    get("genesys-own-ability", OWNER, MAGE),
    post("genesys-own-ability-add", OWNER, MAGE, data=ABILITY),
    get("genesys-ability", SEATED, MAGE, "talent-side-step"),
    post("genesys-ability-use", OWNER, MAGE, "talent-side-step", data={"points": 1}),
    get("genesys-ability-choice", OWNER, MAGE, "talent-master"),
    post("genesys-ability-choose", OWNER, MAGE, "talent-master", data={"detail": "cool"}),
    post("genesys-ongoing-end", OWNER, Id("ongoing")),
    get("genesys-item-stats", OWNER, MAGE, SWORD),
    post("genesys-item-fit", OWNER, MAGE, SWORD, data={"key": "serrated-edge", "how": "pay"}),
    post("genesys-item-take-off", OWNER, MAGE, SWORD, "iron"),
    post("genesys-cast", OWNER, MAGE, data={"skill": "arcana"}),
    post("genesys-spell-action", OWNER, DRAFT, data={"value": "curse"}, given=_casting("barrier")),
    post("genesys-spell-effect", OWNER, DRAFT, "range", data={"value": 2}, given=_casting("barrier")),
    post("genesys-spell-implement", OWNER, DRAFT, data={"value": ""}, given=_casting("barrier")),
    get("genesys-spell-saving", OWNER, DRAFT, given=_casting("barrier")),
    post("genesys-spell-save", OWNER, DRAFT, data={"name": "Ward"}, given=_casting("barrier")),
    post("genesys-wanted", OWNER, DRAFT, data={"value": "weapon:sword"}, given=_casting("conjure")),
    post("genesys-aim", OWNER, DRAFT, Id("ally"), data={"value": 1}, given=_casting("barrier")),
    post("genesys-land", OWNER, CHECK, data={"ticked": 1, "picked": "status-1"}),
    get("genesys-answering", OWNER, CHECK, "talent-natural"),
    post("genesys-answer", OWNER, CHECK, "talent-natural", data={"faces": "s s - -", "turn": ""}),
    post(
        "genesys-attack-injury",
        ("gm", "other"),
        Id("attack"),
        data={"value": ""},
        given=_with_an_injury_to_pick,
    ),
]
