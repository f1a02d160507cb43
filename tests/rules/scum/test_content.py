import pytest
from pydantic import ValidationError

from rules.scum.catalogue import SHIPPED
from rules.scum.content import CONTENT, Playbook

# Dots; xp trigger; abilities, the starting one first and * for special armor; items with their load.
PLAYBOOKS = {
    "Mechanic": (
        {"rig": 2, "study": 1},
        "technical skill or ingenuity",
        "Tinker|Bailing Wire and Mech-Tape|Construct Whisperer|Junkyard Hunter|Hacker*|Fixed*|"
        "Mechanic's Heart|Overclock|Analyst",
        "Fine Hacking Rig 1|Fine Ship Repair Tools 2|Small Drone 0|Vision-Enhancing Goggles 1|"
        "Spare Parts 1|Genius Pet 0",
    ),
    "Muscle": (
        {"scrap": 2, "command": 1},
        "force or threats",
        "Unstoppable|Wrecking Crew|Backup|Battleborn*|Bodyguard|Flesh Wound|Predator|"
        "Ready for Anything|Scary",
        "Fine Sniper Rifle 2|Fine Flamethrower 2|Fine Vibro-Blade 1|Detonator Launcher 2|"
        "Fine Blaster Pistol 1|Fine Martial Arts Style 0|Mystic Ammunition 0",
    ),
    "Mystic": (
        {"attune": 2, "scramble": 1},
        "wisdom or the Way",
        "The Way|Kinetics|Psy-Blade|Center|Way Shield|Warded*|Psy-Dancing|Visions|Sundering",
        "Fine Melee Weapon 2|Offerings 0|Trappings of Religion 1|Outdated Religious Outfit 1|"
        "Precursor Artifact 1|Memento of Your Travels 0",
    ),
    "Pilot": (
        {"helm": 2, "rig": 1},
        "speed or flair",
        "Ace Pilot|Keen Eye|Side Job|Exceed Specs|Leaf on the Wind|Hedonist|Commander|Traveler|Punch It!",
        "Fine Customized Spacesuit 2|Fine Small Urbot 2|Fine Mechanic's Kit 1|Grappling Hook 1|"
        "Guild License 1|Victory Cigars 0",
    ),
    "Scoundrel": (
        {"sway": 2, "skulk": 1},
        "charm or audacity",
        "Serendipitous|Never Tell Me the Odds|I Know a Guy|Tenacious|When the Chips Are Down|"
        "Devil's Own Luck*|Daredevil|Shoot First|Ask Questions Later",
        "Fine Blaster Pistol 1|Second Fine Blaster Pistol 1|Fine Coat 1|Loaded Dice 0|Forged Documents 0|"
        "Mystic Ammunition 0|Personal Memento 0",
    ),
    "Speaker": (
        {"consort": 2, "command": 1},
        "deception or influence",
        "Air of Respectability|Favors Owed|Player|Infiltrator|Subterfuge*|Heart to Heart|Old Friends|"
        "Disarming|Purpose*",
        "Fine Clothes 1|Legitimate ID 0|Small Luxury Item 0|Luxury Item 1|Large Luxury Item 2|"
        "Memento of a Past Encounter 0",
    ),
    "Stitch": (
        {"doctor": 2, "study": 1},
        "insight or compassion",
        "I'm a Doctor, Not a…|Physicker|Patch|Welcome Anywhere|Under Pressure|Combat Medic*|"
        "Moral Compass|Dr. Strange|Book Learning",
        "Fine Medkit 2|Fine Bedside Manner 0|Fine Clothing 1|Recognizable Medic Garb 0|"
        "Candies and Treats 1|Syringes and Applicators 0",
    ),
}


def names(options):
    return " ".join(each.name for each in options)


def test_the_seven_playbooks_have_their_dots_triggers_abilities_and_items():
    assert {
        book.name: (
            book.dots,
            book.xp_trigger,
            "|".join(each.name + "*" * each.special_armor for each in (book.starting, *book.abilities)),
            "|".join(f"{item.name} {item.load}" for item in book.items),
        )
        for book in SHIPPED.playbooks
    } == PLAYBOOKS


def test_each_attribute_has_its_four_actions():
    assert {each.name: names(each.actions) for each in CONTENT.attributes} == {
        "Insight": "Doctor Hack Rig Study",
        "Prowess": "Helm Scramble Scrap Skulk",
        "Resolve": "Attune Command Consort Sway",
    }


def test_the_lists_to_pick_from_are_the_games():
    assert names(SHIPPED.listed("heritage")) == "Imperial Spacer Colonist Manufactured Wanderer Xeno"
    assert names(SHIPPED.listed("background")) == "Academic Labor Cult Guilder Military Noble Syndicate"
    assert names(SHIPPED.listed("vice")) == "Faith Gambling Luxury Obligation Pleasure Stupor Weird"
    assert names(CONTENT.traumas) == "Cold Haunted Obsessed Paranoid Reckless Soft Unstable Vicious"


def test_the_standard_items_take_their_load():
    light = ("Blaster Pistol", "Second Blaster Pistol", "Melee Weapon", "Detonator")
    assert {item.name: item.load for item in SHIPPED.listed("item")} == {
        **dict.fromkeys(("Illicit Drugs", "Communicator"), 0),
        **dict.fromkeys((*light, "Hacking Tools", "Repair Tools", "Spy Gear"), 1),
        **dict.fromkeys(("Heavy Blaster", "Medkit", "Armor", "Spacesuit"), 2),
    }


def test_items_named_fine_are_fine_and_only_armor_is_armor():
    assert all(item.fine == ("Fine" in item.name) for item in SHIPPED.items.values())
    assert [item.name for item in SHIPPED.items.values() if item.armor] == ["Armor"]


def test_every_choice_explains_itself():
    lists = (
        SHIPPED.abilities.values(),
        SHIPPED.playbooks,
        CONTENT.actions,
        SHIPPED.listed("heritage"),
        SHIPPED.listed("vice"),
    )
    assert [each.id for options in lists for each in options if not each.summary] == []


def test_a_playbook_that_uses_an_id_twice_does_not_load():
    data = SHIPPED.playbooks[0].model_dump()
    with pytest.raises(ValidationError, match="ids used twice"):
        Playbook.model_validate(data | {"items": data["items"] * 2})
