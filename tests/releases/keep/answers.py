"""Answers to what waits at the kept tables, and the routes that take more than one request to reach."""

from tests.releases.keep.people import PASSWORD
from tests.releases.keep.requests import request
from tests.routes.route import GM, Id, Made, get, post

DRAFT = "{draft}"


def _by(who, route, /, *args, **data):
    return who, post(route, GM, *args, data=data)


def _scum():
    waiting, juno = Id("waiting"), Id("character")
    return {
        "a consequence is taken": [_by("Sam", "scum-take", waiting)],
        "a consequence is resisted": [
            _by("Sam", "scum-resist", waiting),
            _by("Sam", "scum-roll", DRAFT, faces="5 3 1"),
        ],
        "a consequence is named with every field": [
            _by(
                *("Morgan", "scum-consequence-give", juno),
                **{"kind": "harm", "level": 2, "text": "Cut", "attribute": "resolve", "avoidable": 1},
                **{"roll": Id("roll_row"), "clock": "", "now": 0, "everyone": 0},
            )
        ],
        "a trauma is picked": [_by("Sam", "scum-trauma-take", Id("spent"), name="Haunted")],
        "an overindulgence is paid for": [_by("Sam", "scum-excess-pay", Id("overdone"), value="stash")],
        "the xp questions are answered": [
            _by("Sam", "scum-answer", juno, answer0=2, answer1=1, answer2=0),
            _by("Sam", "scum-place-xp", juno, value="playbook"),
            _by("Priya", "ship-answer", answer0=1, answer1=0, answer2=1, answer3=0),
            _by("Morgan", "scum-close-session"),
        ],
        "the open action roll is made": [_by("Sam", "scum-roll", Id("draft"), faces="6 2")],
        "the open resistance roll is made": [_by("Ines", "scum-roll", Id("resistance_draft"))],
        "the open downtime roll is made": [_by("Priya", "scum-roll", Id("downtime_draft"), faces="6 2")],
        "the open secret roll is made": [_by("Morgan", "scum-roll", Id("fortune_draft"), faces="4")],
        "the open engagement roll is made": [_by("Noor", "scum-roll", Id("engagement_draft"))],
        "an old roll is amended": [
            _by("Sam", "scum-amend", Id("roll")),
            _by("Sam", "scum-choose", DRAFT, "effect", value=3),
            _by("Sam", "scum-roll", DRAFT),
        ],
        "a crewmate joins the group action": [
            _by("Priya", "scum-join", Id("group"), value=Id("mate")),
            _by("Priya", "scum-roll", DRAFT, faces="3 2"),
            _by("Sam", "scum-group-finish", Id("group")),
        ],
        "downtime ends and the next job begins": [
            _by("Sam", "job-share-evenly", Id("job")),
            _by("Sam", "scum-excess-pay", Id("overdone"), value="stash"),
            _by("Morgan", "job-downtime-end", Id("job")),
            _by("Morgan", "scum-new-job"),
        ],
    }


def _no_ship():
    return {
        "the half-made ship is finished": [_by("Sam", "ship-wizard-finish")],
        "a group action is called off and led again": [
            _by("Sam", "scum-group-call-off", Id("group")),
            _by("Sam", "scum-start", character=Id("hand"), what="sway"),
            _by("Sam", "scum-lead", DRAFT),
        ],
    }


def _genesys(table):
    attack, wick = Id("attack"), Id("fighter")
    blast = {"key": "blast-0-0-0"}
    return {
        "the due injury is rolled": [_by("Sam", "genesys-injury-roll", Id("character"), d100=12)],
        "the open attack is parried and applied": [
            _by("Sam", "genesys-react", attack, wick, how="parrying", value=1),
            _by("Priya", "genesys-apply", attack),
        ],
        "a blast is bought on a miss and put back": [
            _by("Ines", "genesys-buy-effect", Id("miss"), **blast, pay="", seen=0),
            _by("Ines", "genesys-put-back", Id("miss"), **blast),
        ],
        "the open check is made": [_by("Sam", "genesys-roll", Id("draft"))],
        "the GM's open check is made": [_by("Morgan", "genesys-roll", Id("gms_draft"), faces="s s - -")],
        "the aimed attack is made": [_by("Priya", "genesys-roll", Id("aiming"))],
        "the adversary's aimed attack is made": [
            *(_by("Morgan", "genesys-next", turn=each) for each in table.made["turns"][:-1]),
            _by("Noor", "genesys-roll", Id("foes_draft")),
        ],
        "the fight goes on into its second round and ends": [
            _by("Priya", "genesys-apply", attack),
            _by("Sam", "genesys-claim", wick),
            _by("Sam", "genesys-maneuver", wick, maneuver="aim"),
            *(_by("Morgan", "genesys-next", turn=each) for each in table.made["turns"]),
            _by("Morgan", "genesys-time", value="encounter"),
        ],
    }


def _either_game(table):
    recap = table.campaign.game_sessions.get(number=1).recap
    return {
        "a recap is rewritten": [_by("Morgan", "recap", 1, value="We won", base=recap)],
        "the half-made character is finished": [_by("Ines", "wizard-surprise"), _by("Ines", "wizard-finish")],
        "a character's file is previewed and imported": [
            _by("Sam", "character-import-preview", file=Made("sheet_file")),
            _by("Sam", "character-import-land", token="{token}", pick=0),
        ],
        "a campaign's file is previewed and imported": [
            _by("Morgan", "campaign-import", file=Made("archive")),
            _by("Morgan", "campaign-import", token="{token}"),
        ],
        "a guest signs up and keeps their seat": [
            _by("Sam", "sign-up", username="Sam", password=PASSWORD),
            _by("Sam", "attach", seat=Id("owner")),
        ],
        "the campaign is deleted": [_by("Morgan", "campaign-delete", name=table.campaign.name)],
    }


def answers(recorder, tables, walked):
    scum, no_ship, genesys, resting, rested = tables
    juno = Id("character")
    recover = [
        _by("Sam", "genesys-start", character=juno, purpose="recovery"),
        _by("Sam", "genesys-roll", DRAFT),
    ]
    rest = [
        _by("Sam", "genesys-start", character=juno, purpose="rest", injury=Id("injury")),
        _by("Sam", "genesys-roll", DRAFT),
    ]
    # Morgan's tables pass to Noor where she has a seat, and end where she has none.
    leave = _by(
        *("Morgan", "account-delete"),
        password=PASSWORD,
        heir=[each.people["Noor"].seat.id for each in (scum, genesys)],
        ending=[each.campaign.id for each in (no_ship, resting, rested)],
    )
    cast = [
        _by(walked.cast["owner"], "genesys-cast", Id("mage"), skill="arcana"),
        (walked.cast["owner"], get("genesys-spell-saving", GM, DRAFT)),
    ]
    for table, cases in (
        (walked, {"a spell is about to be saved": cast}),
        (scum, _scum() | _either_game(scum) | {"an account is deleted": [leave]}),
        (no_ship, _no_ship()),
        (genesys, _genesys(genesys) | _either_game(genesys)),
        (resting, {"the recovery check is made": recover}),
        (rested, {"the check after a week's rest is made": rest}),
    ):
        for name, steps in cases.items():
            recorder.keep(*(request(table, who, route) for who, route in steps), name=f"{table.game}: {name}")
