"""The questions at the end of a session, and what a full xp track buys."""

from collections.abc import Collection

from rules.scum import tracks
from rules.scum.catalogue import Catalogue
from rules.scum.content import CONTENT, Ability, Playbook

MOST_PER_QUESTION = 2
TRACKS = {
    "playbook": tracks.PLAYBOOK_XP,
    **{attribute.id: tracks.ATTRIBUTE_XP for attribute in CONTENT.attributes},
}


def questions(trigger: str) -> tuple[str, ...]:
    return (
        f"Did you meet a challenge with {trigger or 'what your playbook is known for'}?",
        "Did you show your beliefs, drives, heritage or background?",
        "Did your vice or a trauma cause you trouble?",
    )


def crew_questions(trigger: str, reputation: str) -> tuple[str, ...]:
    return (
        f"Did the crew pull off {trigger or 'its own kind of work'}?",
        "Did it take on a stronger foe?",
        f"Did it build its reputation{f' as {reputation}' if reputation else ''}?",
        "Did it show its goals or its nature?",
    )


def abilities_to_gain(
    catalogue: Catalogue, playbook_id: str, held: Collection[str] = ()
) -> list[tuple[Playbook, Ability]]:
    """The character's own playbook first. The rest are Veteran's, which never gives a starting ability."""
    books = catalogue.playbooks_for(playbook_id)
    return [(book, each) for book in books for each in book.abilities if each.id not in held]
