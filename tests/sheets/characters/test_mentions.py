from django.apps import apps

from campaign.people.models import Journalled

# These links name someone whom the change leaves as they were.
BYSTANDERS = {
    "Group.leader",
    "Pending.not_for",
    "Check.opponent",
    "Character.keeper",
    "CriticalHit.by",
    "Vehicle.advantage_over",
}


def test_every_link_to_a_character_is_a_mention_or_a_known_bystander():
    undeclared = {
        f"{model.__name__}.{field.name}"
        for model in apps.get_models()
        if issubclass(model, Journalled)
        for field in model._meta.concrete_fields
        if field.is_relation
        and field.related_model.__name__ in ("Character", "Sheet")
        and field.name not in model.mentions
    }
    assert undeclared == BYSTANDERS
