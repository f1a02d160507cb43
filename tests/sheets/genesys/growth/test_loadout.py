import pytest

from tests.forms import form_in
from tests.sheets.genesys.growth.helpers import hero, now, send


@pytest.fixture
def gets(sam, ash):
    def add(key, quantity=1, **more):
        assert send(sam, "genesys-item-add", ash.pk, key=key, quantity=quantity, **more).status_code == 200
        return ash.items.filter(key=key).last().id

    return add


def edit(person, sheet, item, **values):
    form = form_in(person.get("genesys-item-stats", sheet.pk, item)) | form_in(
        person.get("genesys-item", sheet.pk, item)
    )
    form.pop("key", None)
    person.does("genesys-item-edit", sheet.pk, item, **form | values)


def test_buying_costs_money_a_gift_does_not_and_undo_gives_it_back(sam, ash, gets):
    gets("sword")
    gets("painkiller", 4, pay=1)
    assert now(ash).money == 400
    sam.undoes()
    assert (now(ash).money, [item.key for item in ash.items.all()]) == (500, ["sword"])


def test_what_cannot_be_afforded_is_not_bought(sam, ash):
    assert send(sam, "genesys-item-add", ash.pk, key="sword", quantity=3, pay=1).status_code == 422
    assert (now(ash).money, ash.items.count()) == (500, 0)


def test_like_gear_stacks_and_weapons_do_not(ash, gets):
    for key in ("rope", "knife", "rope", "knife"):
        gets(key)
    assert list(ash.items.values_list("key", "quantity")) == [("rope", 2), ("knife", 1), ("knife", 1)]


def test_a_custom_weapon_starts_with_a_combat_skill(sam, ash):
    assert form_in(sam.get("genesys-item-custom", ash.pk, "weapon"))["skill"] == ["brawl"]


def test_a_custom_weapon_is_paid_for_and_defends_only_in_hand(sam, ash):
    form = {
        "name": "Staff",
        "skill": "melee-heavy",
        "range": "engaged",
        "price": 40,
        "qualities": "defensive2",
    }
    sam.does("genesys-item-custom-add", ash.pk, "weapon", pay=1, **form)
    staff = ash.items.get()
    assert (staff.qualities, now(ash).money, hero(ash).defense(melee=True).value) == ("Defensive 2", 460, 0)
    sam.does("genesys-item-carry", ash.pk, staff.id, value="worn")
    assert hero(ash).defense(melee=True).value == 2


@pytest.mark.parametrize(("carry", "soak", "weight"), [("worn", 5, 1), ("carried", 3, 4), ("stowed", 3, 0)])
def test_where_armor_is_decides_its_soak_and_its_weight(sam, ash, gets, carry, soak, weight):
    sam.does("genesys-item-carry", ash.pk, gets("plate-armor"), value=carry, page=f"sheet:{ash.pk}")
    assert (hero(ash).soak.value, hero(ash).encumbrance.value) == (soak, weight)


def test_putting_on_one_armor_takes_off_the_other(sam, ash, gets):
    for key in ("chainmail", "heavy-robes"):
        sam.does("genesys-item-carry", ash.pk, gets(key), value="worn")
    assert [item.carry for item in ash.items.all()] == ["carried", "worn"]
    sam.undoes()
    assert [item.carry for item in ash.items.all()] == ["worn", "carried"]


@pytest.mark.parametrize("key", ["shield", "plate-armor", "painkiller"])
def test_saving_an_item_untouched_changes_nothing(sam, ash, gets, key):
    item, entry = gets(key), sam.last_entry()
    edit(sam, ash, item)
    assert sam.last_entry() == entry


def test_one_item_can_be_changed_without_the_rest_of_its_kind(sam, ash, gets):
    edit(sam, ash, gets("sword"), name="Heirloom", damage=5, condition=2, quantity=2)
    gets("sword")
    rows = ash.items.values_list("name", "damage", "condition", "quantity")
    assert list(rows) == [("Heirloom", 5, 2, 2), ("Sword", 3, 0, 1)]


def test_a_removed_item_comes_back_with_undo(sam, ash, gets):
    sam.does("genesys-item-remove", ash.pk, gets("backpack"))
    assert hero(ash).encumbrance_threshold.value == 8
    sam.undoes()
    assert hero(ash).encumbrance_threshold.value == 12
