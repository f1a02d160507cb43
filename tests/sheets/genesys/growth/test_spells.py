SPARK = {"name": "Spark", "skill": "arcana", "difficulty": 2}


def test_a_spell_is_saved_forgotten_and_brought_back_by_undo(gm, sam, ash):
    gm.does("genesys-magic", value=1)
    sam.does("genesys-spell-add", ash.pk, **SPARK)
    assert "Spark" in sam.sees("sheet", ash.pk)
    sam.does("genesys-spell-remove", ash.pk, ash.spells.get().id)
    assert not ash.spells.exists()
    sam.undoes()
    assert list(ash.spells.values(*SPARK)) == [SPARK]


def test_a_spell_needs_a_magic_skill(sam, ash):
    assert "not a magic skill" in sam.is_refused("genesys-spell-add", ash.pk, **SPARK | {"skill": "cool"})
