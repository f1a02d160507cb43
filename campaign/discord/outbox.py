"""Queueing posts, inside the change that they tell of."""

from collections.abc import Collection, Iterable

from django.db.models import F, QuerySet, Value
from django.db.models.functions import Coalesce
from django.dispatch import receiver

from campaign.discord.models import TOPICS, Post, Webhook
from campaign.journal.change import Change, finished, journalled
from campaign.journal.models import Entry
from campaign.notes.models import Note
from campaign.people import access
from campaign.people.models import Journalled
from campaign.sessions.models import GameSession
from campaign.state.reading import kept


@kept
def topics_sent(campaign_id: int) -> list[str] | None:
    """None where there is no webhook, or it has stopped."""
    return Webhook.objects.filter(campaign=campaign_id, stopped="").values_list("topics", flat=True).first()


def is_wanted(entry: Entry, topics: Collection[str]) -> bool:
    kinds = {kind for each in topics for kind in TOPICS[each].kinds}
    return entry.audience == access.EVERYONE and entry.in_feed and not kinds.isdisjoint(entry.open_kinds)


def queue(change: Change, **about: object) -> None:
    Post.objects.create(campaign=change.campaign, due=change.campaign.version, **about)


def queue_again(change: Change, posts: QuerySet[Post]) -> int:
    """One that is still waiting keeps its place."""
    due = Coalesce(F("due"), Value(change.campaign.version), output_field=Post._meta.get_field("due"))
    return posts.filter(campaign=change.campaign).update(due=due, revision=F("revision") + 1, failed="")


def queue_recap(change: Change, session: GameSession, entry: Entry | None = None) -> None:
    """`entry` ended the session, and undoing it takes the recap down."""
    posts = Post.objects.filter(session=session)
    if queue_again(change, posts):
        posts.update(entry=entry)
    else:
        queue(change, session=session, entry=entry)


@receiver(finished)
def _queue_entries(change: Change, entries: Iterable[Entry], **_: object) -> None:
    topics = topics_sent(change.campaign.id)
    if topics is None:
        return
    for entry in entries:
        is_new = entry.version == change.campaign.version
        versions = [entry]
        while earlier := versions[-1].amends:
            versions.append(earlier)
        posted = (entry.amends or not is_new) and queue_again(change, Post.objects.filter(entry__in=versions))
        if is_new and not posted and is_wanted(entry, topics):
            queue(change, entry=entry)
        for record in change.records if is_new and "recaps" in topics else ():
            if record.row_class is GameSession and "ended" in record.changed:
                queue_recap(change, GameSession.objects.get(id=record.row_id), entry)


@receiver(journalled)
def _follow_notes(change: Change, entry: Entry, rows: Iterable[Journalled], **_: object) -> None:
    """A handout's text leaves Discord when the table can no longer read it."""
    gone = {row.pk for row in rows if isinstance(row, Note) and row.readers != access.EVERYONE}
    if gone and topics_sent(change.campaign.id) is not None:
        reveals = Entry.objects.filter(campaign=change.campaign, kind="note").values_list("id", "payload")
        ids = [pk for pk, payload in reveals if payload["card"]["note"] in gone]
        queue_again(change, Post.objects.filter(entry__in=ids))
