"""The builder, the card and its dialog, as the GM, an attacker, a defender and a bystander get them."""

from campaign.genesys.models import Party
from sheets.genesys.models import TalentRank
from tests.sheets.genesys.play.taps import tap


def offered(people, route, *args):
    """Whose page has a control for a route."""
    pages = [each.get("party") for each in people]
    assert {page.status_code for page in pages} == {200}
    return [people[0].url(f"genesys-{route}", *args) in page.content.decode() for page in pages]


def dialogs(people, check):
    return [each.sees("genesys-attack-steps", check.entry_id) for each in people]


def test_a_players_attack_draws_for_everyone_from_builder_to_landing(arena, gm, sam, priya, foe):
    people, other = (gm, sam, priya), arena.foe("Other")
    arena.begin()
    draft = arena.aim(arena.gun("Auto-Fire, Blast 4, Burn 1"), foe, auto_fire=1, second=arena.gun().id)
    tap(sam, "name-target", draft.id, other.pk, value=1)
    assert offered(people, "roll", draft.id) == [True, True, False]
    check = arena.roll(draft, "T aa aa aa")
    for what in ("blast", "auto-fire", "critical"):
        arena.buy(check, what)
    assert offered(people, "apply", check.entry_id) == [True, True, False]
    assert all("Vex" in each for each in dialogs(people, check))
    arena.apply(check, "78")
    assert offered(people, "again", check.entry_id) == [True, True, False]
    assert offered((sam,), "roll", arena.again(check, "overpowered").id) == [True]


def test_only_the_defender_and_the_gm_are_offered_reactions(arena, gm, sam, priya, tamsin, foe):
    people = (gm, sam, priya)
    Party.objects.update(player_points=1)
    TalentRank.objects.bulk_create(TalentRank(sheet=tamsin, key=each) for each in ("dodge", "parry"))
    arena.blade()
    draft = arena.aim(arena.blade(owner=foe))
    assert offered(people, "switch", draft.id, "target-talent-dodge") == [True, False, False]
    assert "Tamsin can Dodge, but cannot see this" in gm.sees("party")
    gm.does("genesys-choose", draft.id, "secret", value=0)
    assert offered(people, "switch", draft.id, "target-talent-dodge") == [True, True, False]
    check = arena.roll(draft, "sa aa")
    arena.buy(check, "critical")
    assert offered(people, "react", check.entry_id, tamsin.pk) == [True, True, False]
    assert ["Tough as Nails" in each for each in dialogs(people, check)] == [True, True, False]


def test_an_attack_that_waits_and_then_loses_its_target_draws_for_everyone(arena, gm, sam, priya, foe):
    tap(gm, "attacks-wait", value=1)
    check = arena.attack(arena.gun(), foe, "s")
    assert ["Waiting for the GM" in each for each in dialogs((gm, sam, priya), check)] == [False, True, False]
    tap(gm, "present", arena.encounter.id, foe.pk, value=0)
    assert offered((gm, sam, priya), "attack-drop", check.entry_id) == [True, True, False]


def test_a_guided_miss_with_no_target_offers_its_second_roll(arena, gm, sam, priya):
    check = arena.rolls(arena.gun("Guided 1"), None, "aa a")
    assert offered((gm, sam, priya), "again", check.entry_id) == [True, True, False]


def test_a_choice_made_in_the_dialog_redraws_it(arena, gm, foe):
    check = arena.rolls(arena.gun(), foe, "sa aa")
    reply = gm.does("genesys-attack-damage", check.entry_id, value=31, dialog=1)
    assert "29 wounds" in reply.content.decode()


def test_players_see_no_numbers_of_an_adversary_until_they_are_revealed(arena, gm, sam):
    golem = arena.foe(soak=17, adversary=3, wounds=83)
    draft = arena.aim(arena.gun(damage=40))
    shown = sam.sees("party")
    check = arena.roll(draft, "sa aa")
    shown += sam.sees("party") + dialogs((sam,), check)[0]
    tap(gm, "reveal", golem.pk, value=1)
    assert "17 soak" in dialogs((sam,), check)[0]
    tap(gm, "reveal", golem.pk, value=0)
    arena.apply(check)
    shown += sam.sees("party")
    assert [each for each in ("17 soak", "Adversary 3", "24 wounds", "→ 24") if each in shown] == []
    assert "17 soak" in gm.sees("party")


def test_a_blast_that_would_catch_nobody_says_so(arena, foe):
    check = arena.rolls(arena.gun("Blast 4"), foe, "s aa")
    arena.buy(check, "blast")
    assert "catches nobody" in arena.sam.sees("people")
    arena.gm.does("genesys-caught", check.entry_id, foe.pk, value=1)
    assert "catches nobody" not in arena.sam.sees("people")


def test_an_attack_starts_on_the_foe_that_is_engaged(arena):
    _, near = arena.foe("Far"), arena.foe("Near")
    arena.engage(arena.tamsin, near)
    assert arena.aim(arena.blade()).opponent == near


def test_a_defender_is_told_why_they_cannot_parry(arena, priya):
    arena.tamsin.talents.create(key="parry")
    arena.rolls(arena.blade(owner=arena.foe()), arena.tamsin, "sa sa a")
    assert "cannot Parry" not in priya.sees("party")
    assert "Tamsin cannot Parry" in arena.sam.sees("party")
    arena.blade()
    assert "cannot Parry" not in arena.sam.sees("party")


def test_wounds_are_found_under_harm_and_a_hidden_foes_only_by_a_gm(arena):
    foe = arena.foe()
    arena.attack(arena.gun(), foe, "s s")
    arena.attack(arena.gun(owner=foe), arena.tamsin, "s s")
    told = [person.sees("history", kind="harm") for person in (arena.gm, arena.sam)]
    assert [("Tamsin: wounds" in each, "Vex: hurt" in each) for each in told] == [(True, True), (True, False)]


def test_tough_as_nails_leaves_the_card_once_it_is_spent(arena, gm, sam, tamsin, foe):
    tap(gm, "time", value="session")
    arena.buy(arena.rolls(arena.gun(owner=foe), tamsin, "s aa a"), "critical")
    assert "Tough as Nails: the injury roll is 1" in sam.sees("party")
    tap(sam, "injury-roll", tamsin.pk, tough=1)
    assert "Tough as Nails: the injury roll is 1" not in sam.sees("party")
