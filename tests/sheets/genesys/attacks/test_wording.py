"""What the table reads of an attack."""


def test_a_minion_group_is_a_plural_on_every_screen(arena, gm, sam, tamsin):
    thugs = arena.foe("Thugs", kind="minion", size=3, wounds=4)
    arena.begin()
    arena.next_turn()
    arena.attack(arena.blade(owner=thugs), tamsin, "ss")
    arena.next_turn()
    arena.attack(arena.gun("Knockdown"), thugs, "s aa", "knockdown")
    for line in ("Thugs attack ", "Thugs take the turn", "Thugs engage Tamsin", "Thugs' attack with Blade"):
        assert all(line in each.sees("party") for each in (gm, sam)), line
    assert "Thugs are prone" in gm.sees("party")
