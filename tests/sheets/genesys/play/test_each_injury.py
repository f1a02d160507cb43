"""Every row of the table of critical injuries, rolled at the lowest total that gives it."""

from types import SimpleNamespace

import pytest

from rules.genesys.injuries import INJURIES, injury_for
from tests.sheets.genesys.play import taps
from tests.sheets.genesys.play.taps import hero, points, refused, tap, vitals
from tests.sheets.scum.play import fresh

# Tamsin's pools when unhurt, with a skill for each characteristic in turn.
UNHURT = {
    "athletics": "yygpp",
    "stealth": "ggpp",
    "medicine": "ggpp",
    "perception": "ygpp",
    "vigilance": "ypp",
    "charm": "ggpp",
}
ROWS = {}


def row(name, lowest, highest, severity):
    def register(case):
        ROWS[name] = SimpleNamespace(lowest=lowest, highest=highest, severity=severity, case=case)
        return case

    return register


class Victim:
    def __init__(self, gm, sam, sheet, total):
        self.gm, self.sam, self.sheet, self.total = gm, sam, sheet, total

    def suffers(self):
        d100 = min(self.total, 100)
        self.injury = taps.roll_injury(self.sam, self.sheet, d100, other=self.total - d100)

    def pool(self, skill="athletics", **choices):
        return taps.pool(self.sam, self.sheet, skill, **choices)

    def changed_pools(self):
        return {skill: now for skill, was in UNHURT.items() if (now := self.pool(skill)) != was}

    def decides(self, choice):
        tap(self.gm, "injury-decide", self.sheet.pk, self.injury.id, value=choice)

    def heals(self):
        taps.set_state(self.gm, self.injury, "healed")

    def is_over_but_counts(self):
        return fresh(self.injury).state == "over" and self.hero.injury_roll.value == 10

    @property
    def hero(self):
        return hero(self.sheet)


@row("Minor Nick", 1, 5, 1)
def _minor_nick(v):
    v.suffers()
    assert vitals(v.sheet) == (0, 1)
    assert v.is_over_but_counts()


@row("Slowed Down", 6, 10, 1)
@row("Distracted", 16, 20, 1)
@row("Overpowered", 76, 80, 2)
def _waits_for_a_turn(v):
    v.suffers()
    assert (v.injury.state, v.pool(), v.hero.injury_roll.value) == ("active", "yygpp", 10)
    taps.passes(v.gm, "encounter")
    assert v.is_over_but_counts()


@row("Sudden Jolt", 11, 15, 1)
def _sudden_jolt(v):
    held = taps.give(v.sam, v.sheet, "sword", carry="worn")
    sheathed = taps.give(v.sam, v.sheet, "knife")
    armor = taps.give(v.sam, v.sheet, "leather-armor", carry="worn")
    assert v.hero.defense(melee=True).value == 1
    v.suffers()
    assert [fresh(each).carry for each in (held, sheathed, armor)] == ["dropped", "carried", "worn"]
    assert v.hero.defense(melee=True).value == 0


def _next_check_only(v, letters):
    v.suffers()
    taps.passes(v.gm, "encounter")
    assert [taps.roll(v.sam, v.sheet, "athletics").pool for _ in range(2)] == [letters, "yygpp"]
    assert v.is_over_but_counts()


@row("Off-Balance", 21, 25, 1)
def _off_balance(v):
    _next_check_only(v, "yygppk")


@row("Discouraging Wound", 26, 30, 1)
def _discouraging_wound(v):
    taps.passes(v.gm, "session")
    v.suffers()
    assert points() == (0, 2)
    taps.injure(v.sam, v.sheet, "discouraging-wound")
    assert points() == (0, 2)


@row("Stunned", 31, 35, 1)
def _stunned(v):
    v.suffers()
    assert list(v.sheet.statuses.values_list("kind", "turns")) == [("staggered", 1)]
    tap(v.sam, "status-end", v.sheet.pk, v.sheet.statuses.get().id)
    assert not v.hero.statuses
    assert v.is_over_but_counts()


@row("Stinger", 36, 40, 1)
def _stinger(v):
    _next_check_only(v, "yygppp")


@row("Bowled Over", 41, 45, 2)
def _bowled_over(v):
    v.suffers()
    assert (list(v.hero.statuses), vitals(v.sheet)) == (["prone"], (0, 1))


def _until_healed(v, **changed):
    """Neither a check nor a night's rest ends it."""
    v.suffers()
    taps.roll(v.sam, v.sheet, "athletics")
    taps.passes(v.gm, "night")
    assert v.changed_pools() == changed
    v.heals()
    assert all(v.pool(skill) == UNHURT[skill] for skill in list(changed)[:2])


@row("Head Ringer", 46, 50, 2)
def _head_ringer(v):
    _until_healed(v, medicine="ggppp", perception="ygppp")


@row("Fearsome Wound", 51, 55, 2)
def _fearsome_wound(v):
    _until_healed(v, vigilance="yppp", charm="ggppp")


@row("Agonizing Wound", 56, 60, 2)
def _agonizing_wound(v):
    _until_healed(v, athletics="yygppp", stealth="ggppp")


@row("Slightly Dazed", 61, 65, 2)
def _slightly_dazed(v):
    _until_healed(v, **{skill: letters + "k" for skill, letters in UNHURT.items()})


@row("Scattered Senses", 66, 70, 2)
def _scattered_senses(v):
    v.suffers()
    tap(v.sam, "pending-add", v.sheet.pk, source="Aim", does="boost", amount=1)
    assert v.pool(boost=2) == "yygpp"
    v.heals()
    assert v.pool(boost=2) == "yygbbbpp"


@row("Hamstrung", 71, 75, 2)
def _hamstrung(v):
    v.suffers()
    assert v.hero.no_free_maneuver == "Hamstrung"
    v.heals()
    assert not v.hero.no_free_maneuver


@row("Winded", 81, 85, 2)
def _winded(v):
    talent = taps.invent(v.gm, v.sheet, strain=3, does_0="soak", amount_0=1)
    v.suffers()
    assert "Winded" in refused(v.sam, "talent-use", v.sheet.pk, talent)
    taps.damage(v.sam, v.sheet, 1, "strain")
    v.heals()
    tap(v.sam, "talent-use", v.sheet.pk, talent)
    assert vitals(v.sheet) == (0, 4)


@row("Compromised", 86, 90, 2)
def _compromised(v):
    _until_healed(v, **{skill: letters + "p" for skill, letters in UNHURT.items()})


@row("At the Brink", 91, 95, 3)
def _at_the_brink(v):
    v.suffers()
    taps.injure(v.sam, v.sheet, "winded")  # this strain is suffered, not spent
    assert taps.roll(v.sam, v.sheet, "charm").pool == "ggpp"
    assert vitals(v.sheet) == (0, 2)
    v.heals()
    taps.roll(v.sam, v.sheet, "charm")
    assert vitals(v.sheet) == (0, 2)


@row("Crippled", 96, 100, 3)
def _crippled(v):
    v.suffers()
    v.decides("left arm")
    assert v.changed_pools() == {"athletics": "yygppp", "stealth": "ggppp"}
    surgery = taps.switch(v.sam, taps.start(v.sam, v.sheet, "medicine"), "left arm", on=True)
    assert taps.letters(surgery) == "ggppp"
    v.heals()
    assert v.pool() == "yygpp"


@row("Maimed", 101, 105, 3)
def _maimed(v):
    v.suffers()
    v.decides("right leg")
    assert (v.pool(), v.pool("charm")) == ("yygppk", "ggppk")
    v.heals()
    draft = taps.start(v.sam, v.sheet, "athletics")
    assert taps.letters(draft) == "yygpp"
    assert "right leg" in taps.build(draft).warnings[0]
    tap(v.sam, "injury-replace", v.sheet.pk, v.injury.id)
    assert not taps.build(draft).warnings


@row("Horrific Injury", 106, 110, 3)
def _horrific_injury(v):
    v.suffers()
    v.decides("brawn")
    assert v.changed_pools() == {"athletics": "yypp"}
    assert (v.hero.soak.value, v.hero.wound_threshold.value) == (2, 15)
    v.heals()
    assert (v.pool(), v.hero.soak.value) == ("yygpp", 3)


def _status_until_healed(v, status):
    v.suffers()
    taps.passes(v.gm, "night")
    assert list(v.hero.statuses) == [status]
    v.heals()
    assert not v.hero.statuses


@row("Temporarily Disabled", 111, 115, 3)
def _temporarily_disabled(v):
    _status_until_healed(v, "immobilized")


@row("Blinded", 116, 120, 3)
def _blinded(v):
    twice = dict.fromkeys(("stealth", "medicine", "charm"), "ggrr")
    _until_healed(v, athletics="yygrr", perception="ygrrp", vigilance="yrrp", **twice)


@row("Knocked Senseless", 121, 125, 3)
def _knocked_senseless(v):
    _status_until_healed(v, "staggered")


@row("Gruesome Injury", 126, 130, 4)
def _gruesome_injury(v):
    v.suffers()
    v.decides("brawn")
    assert v.is_over_but_counts()
    v.heals()
    assert (fresh(v.sheet).brawn, v.pool(), v.hero.wound_threshold.value) == (2, "yypp", 15)


@row("Bleeding Out", 131, 140, 4)
def _bleeding_out(v):
    taps.mark(v.sam, v.sheet, wounds=16)
    v.suffers()
    taps.passes(v.gm, "encounter")
    for wounds, due in ((3, 0), (1, 1), (5, 2)):  # to 4, 5 and 10 past the threshold
        taps.damage(v.sam, v.sheet, wounds)
        assert fresh(v.sheet).injuries_due == due
    v.heals()
    taps.damage(v.sam, v.sheet, 5)
    assert fresh(v.sheet).injuries_due == 2


@row("The End is Nigh", 141, 150, 4)
def _the_end_is_nigh(v):
    v.suffers()
    taps.passes(v.gm, "encounter")
    assert (fresh(v.injury).state, v.hero.injury_roll.value) == ("active", 10)


@row("Dead", 151, 300, 0)
def _dead(v):
    v.suffers()
    assert fresh(v.sheet).character.status == "dead"
    refused(v.sam, "start", character=v.sheet, skill="athletics")


@pytest.mark.parametrize("name", ROWS)
def test_an_injury_does_what_its_row_says(gm, sam, tamsin, name):
    expected = ROWS[name]
    expected.case(Victim(gm, sam, tamsin, expected.lowest))
    card = gm.campaign.entries.filter(kind="genesys-injury").earliest("id").payload["card"]
    assert (card["injury"], card["severity"]) == (name, expected.severity)


@pytest.mark.parametrize("name", ROWS)
def test_an_injury_spans_its_whole_range_of_totals(name):
    assert {injury_for(total).name for total in range(ROWS[name].lowest, ROWS[name].highest + 1)} == {name}


def test_every_injury_in_the_data_has_a_case():
    assert sorted(ROWS) == sorted(each.name for each in INJURIES.values())
    assert len(ROWS) == 29
