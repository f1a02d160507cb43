"""For each kind of effect, a piece of play that it should change.

A probe takes a scene and the occasion that a perk names, if any. It returns the number that the effect is
about, and never a text that merely mentions the perk.
"""

from campaign.clocks.models import Clock
from campaign.scum.models import Asset, Faction, Job, StarSystem
from rules.scum.content import CONTENT
from rules.scum.job import CYCLE
from rules.scum.perks import Does
from rules.scum.tracks import Armor
from sheets.scum.growth.advances import dots_on_offer
from sheets.scum.models import Activity, Draft, Group, Harm, Roll
from sheets.scum.rolls.drafts import build_of
from tests.sheets.scum.crew.aboard import NO_PANELS, crew, feature, put, stress, system, tap
from tests.sheets.scum.play import fresh, gambits, hurt

SOURCE = "The Knack"
_ACTIVITIES = {each.id: each for each in CYCLE.activities}
_ROLLED_WITH = {"action": "helm", "gather": "helm", "resistance": "prowess"}


class Scene:
    """The hero has 3 stress and 2 cred. Their ally holds any perk that reaches others."""

    def __init__(self, gm, hero, ally):
        self.gm, self.hero, self.ally = gm, hero, ally
        self.job = Job.objects.get(crew=gm.campaign.id)
        self.key, self.reach, self.only, self.extras, self.face = "", "self", (), 0, 4

    def tries(self, route, *args, **data):
        """Whether the GM's tap was taken. Without its perk, it may well be refused."""
        status = self.gm.post(route, *args, headers=NO_PANELS, **data).status_code
        assert status in (200, 404, 422)
        return status == 200

    def go_to_war(self, hegemony=False):
        Faction.objects.create(campaign=self.gm.campaign, name="Foes", status=-3, hegemony=hegemony)

    def start_downtime(self):
        if not fresh(self.job).in_downtime:
            tap(self.gm, "job-downtime-start", self.job.id)

    def wound(self, level):
        return Harm.objects.create(sheet=self.hero, name="Hurt", level=level, slot=0)

    def meet_conditions(self):
        if {"war", "hegemony-war"} & {*self.only}:
            self.go_to_war(hegemony="hegemony-war" in self.only)
        if "downtime" in self.only:
            self.start_downtime()
        put(self.job, plan_id="social" * ("covert" in self.only), bought=[SOURCE] * ("bought" in self.only))

    def _open(self, occasion):
        if occasion in _ACTIVITIES:
            self.start_downtime()
            if occasion == "recover":
                self.wound(2)
            tap(self.gm, "scum-activity-do", self.hero.pk, occasion, track="insight", system="hull")
        elif occasion != "playbook":
            tap(self.gm, "scum-start", character=self.hero.pk, what=_ROLLED_WITH.get(occasion, occasion))
        return Draft.objects.filter(seat=self.gm.seat).first()

    def roll(self, occasion, face=4, **wanted):
        """Roll with every toggle that the builder offers. An occasion with no roll gives a blank one."""
        occasion = occasion or "action"
        draft, self.face = self._open(occasion), face
        if draft is None:
            return Roll()
        wanted = {
            "goal": "Something",
            "system": "engines",
            "gather": "gather" in (occasion, *self.only),
            **{each: True for each in ("gambit", "protecting") if each in self.only},
            **({"position": "desperate"} if "desperate" in self.only else {}),
            **wanted,
        }
        known = build_of(draft).choices_type.model_fields
        draft.choices |= {name: value for name, value in wanted.items() if name in known}
        if "clock" in build_of(draft).links:
            draft.clock = Clock.objects.get(campaign=self.gm.campaign)
        if self.reach == "helped":
            draft.assistant = self.ally
        if self.reach == "led":
            draft.group = Group.objects.create(campaign=self.gm.campaign, leader=self.ally, action="helm")
        draft.choices["perks"] = [each.key for each in build_of(draft).toggles]
        draft.save()
        tap(self.gm, "scum-roll", draft.id)
        return Roll.objects.latest("id")

    def press(self, **data):
        self.tries("scum-ability-use", self.hero.pk, perk=self.key, extras=self.extras, **data)

    def reckon(self, route):
        self.tries("job-choose", self.job.id, "perks", value=self.key)
        tap(self.gm, route, self.job.id)


def _of_roll(field, **choices):
    return lambda scene, occasion: getattr(scene.roll(occasion, **choices), field)


def _after(play, read):
    def probe(scene, occasion):
        play(scene, occasion)
        return read(scene)

    return probe


def _stress(scene):
    return stress(scene.hero)


def _hero(field):
    return lambda scene: getattr(fresh(scene.hero), field)


def _rolling(fixed=None, **choices):
    return lambda scene, occasion: scene.roll(fixed or occasion, **choices)


def _pressing(**data):
    return lambda scene, occasion: scene.press(**data)


def _harming(scene, occasion):
    hurt(scene.gm, scene.hero, 2, "Shot")


def _armor(kind):
    return lambda scene, occasion: scene.tries("scum-armor", scene.hero.pk, kind, value=1)


def _push_past_harm(scene, occasion):
    scene.wound(3)
    return scene.roll(occasion, push_harm=True).stress_marked


def _roll_while_hurt(scene, occasion):
    scene.wound(2)
    return scene.roll(occasion).size


def _two_sixes(scene, occasion):
    action = occasion or "helm"
    group = Group.objects.create(campaign=scene.gm.campaign, leader=scene.hero, action=action)
    for sheet in (scene.hero, scene.ally):
        tap(scene.gm, "scum-join", group.id, value=sheet.pk)
        tap(scene.gm, "scum-roll", Draft.objects.get().id, faces="6" + "1" * (sheet.ratings[action] - 1))
    tap(scene.gm, "scum-group-finish", group.id, perk=scene.key)
    return group.rolls.get(stands=True).result


def _flashback(scene, occasion):
    tap(scene.gm, "scum-flashback-pay", scene.hero.pk, price=2, perk=scene.key)


def _carry(scene, occasion):
    scene.hero.items.filter(name="Detonator").update(ticked=True)


def _free_dot(scene, occasion):
    offered = bool(dots_on_offer(fresh(scene.hero)))
    return offered and scene.tries("scum-advance-dot", scene.hero.pk, perk=scene.key, value=occasion)


def _rest(scene, occasion):
    scene.wound(2)
    scene.start_downtime()


def _slot(scene, occasion):
    scene.roll(occasion or "train")
    return list(Activity.objects.values_list("slot", flat=True))


def _unlocked(scene, occasion):
    scene.start_downtime()
    return scene.gm.get("scum-activity", scene.hero.pk, occasion or "side-job").status_code


def _two_activities_at_war(scene, occasion):
    scene.go_to_war()
    scene.start_downtime()
    for track in ("insight", "prowess"):
        tap(scene.gm, "scum-activity-do", scene.hero.pk, "train", track=track)


def _asset(field):
    def probe(scene, occasion):
        scene.roll(occasion or "acquire")
        return list(Asset.objects.values_list(field, flat=True))

    return probe


def _train(scene, occasion):
    scene.start_downtime()
    scene.tries("scum-activity-do", scene.hero.pk, "train", track=occasion or "playbook")
    return [
        getattr(fresh(scene.hero), f"{track}_xp")
        for track in ("playbook", *(each.id for each in CONTENT.attributes))
    ]


def _patch(scene, occasion):
    scene.press(harm=scene.wound(2).id)
    return scene.roll("helm").size


def _ship_armor(scene, occasion):
    return scene.tries("ship-armor", feature(SOURCE).id, value=1)


PROBES = {
    Does.DICE: _of_roll("size"),
    Does.EFFECT: _of_roll("effect"),
    Does.POTENCY: _of_roll("effect"),
    Does.TICKS: _after(_rolling(), lambda scene: Clock.objects.get().filled),
    Does.POSITION: _of_roll("position"),
    Does.FLOOR: _of_roll("effect", face=1),
    Does.FEAT: _of_roll("stress_marked"),
    Does.SUBSTITUTE: _of_roll("size"),
    Does.IGNORE_TIER: _of_roll("effect", tier=-1),
    Does.BOOST: _after(_rolling(), lambda scene: system("engines").dice.value),
    Does.LUCK: _after(_rolling(face=6, position="desperate"), lambda scene: gambits()),
    Does.SHARED_SIXES: _two_sixes,
    Does.FREE_FLASHBACK: _after(_flashback, _stress),
    Does.PUSH_COST: _of_roll("stress_marked", push_die=True),
    Does.HARM_PUSH_COST: _push_past_harm,
    Does.BOTH_PUSHES_COST: _of_roll("stress_marked", push_die=True, push_effect=True),
    Does.STRESS_BOXES: lambda scene, occasion: scene.tries("scum-number", scene.hero.pk, "stress", value=10),
    Does.TRAUMA_BOXES: lambda scene, occasion: fresh(scene.hero).trauma_boxes.value,
    Does.LOAD: lambda scene, occasion: fresh(scene.hero).load_limit(6).value,
    Does.FREE_ITEM: _after(_carry, _hero("carried")),
    Does.HEAVY_ARMOR: _armor(Armor.HEAVY),
    Does.SPECIAL_ARMOR: _armor(Armor.SPECIAL),
    Does.SHIP_ARMOR: _ship_armor,
    Does.LIGHTER_HARM: _roll_while_hurt,
    Does.DOT: _free_dot,
    Does.GAMBITS: _after(lambda scene, occasion: tap(scene.gm, "scum-new-job"), lambda scene: gambits()),
    Does.HOLD: lambda scene, occasion: scene.tries("scum-crew-number", "cred", value=5),
    Does.HARM_CLEARS_STRESS: _after(_harming, _stress),
    Does.HARM_EARNS_GAMBIT: _after(_harming, lambda scene: gambits()),
    Does.PAYOFF: _after(
        lambda scene, occasion: scene.reckon("job-payoff"), lambda scene: fresh(scene.job).unshared
    ),
    Does.HEAT: _after(
        lambda scene, occasion: scene.reckon("job-heat"),
        lambda scene: StarSystem.objects.get(id=scene.job.system_id).heat,
    ),
    Does.HEALING: _after(_rest, _hero("healing")),
    Does.ACTIVITY: _slot,
    Does.CREW_ACTIVITY: _slot,
    Does.UNLOCK: _unlocked,
    Does.PEACE: _after(_two_activities_at_war, _hero("cred")),
    Does.FREE_REPAIR: _after(_rolling("repair"), _hero("cred")),
    Does.QUALITY: _asset("quality"),
    Does.ASSETS: _asset("count"),
    Does.RELIEF: _after(_rolling("vice", face=1), _stress),
    Does.STEER: _after(_rolling("vice", face=1), _stress),
    Does.TEMPERANCE: _after(_rolling("vice", face=6), lambda scene: Activity.objects.get().overdone),
    Does.TRAINING: _train,
    Does.SPEND_STRESS: _after(_pressing(), _stress),
    Does.SPEND_CRED: _after(_pressing(), _hero("cred")),
    Does.CLEAR_STRESS: _after(_pressing(), _stress),
    Does.SHARE_RELIEF: _after(
        lambda scene, occasion: scene.press(ally=scene.ally.pk), lambda scene: stress(scene.ally)
    ),
    Does.GAMBIT_FOR_STRESS: _after(_pressing(cost=2), _stress),
    Does.PATCH: _patch,
    Does.XP: _after(_pressing(), _hero("playbook_xp")),
    Does.CREW_XP: _after(_pressing(), lambda scene: crew().xp),
}
