"""Queueing posts, inside the change that they tell of."""

from collections.abc import Collection, Iterable

from django.db.models import F, QuerySet, Value
from django.db.models.functions import Coalesce
from django.dispatch import receiver

from campaign.discord.models import TOPICS, Post, Webhook
from campaign.journal.change import Change, finished
from campaign.journal.models import Entry
from campaign.notes.models import Note
from campaign.people import access
from campaign.people.models import Journalled
from campaign.sessions.models import GameSession, all_sessions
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
    if not queue_again(change, posts):
        queue(change, session=session, entry=entry)
    elif entry:
        posts.update(entry=entry)
    else:
        posts.filter(entry__undone=True).update(entry=None)


@receiver(finished)
def _queue_entries(change: Change, entries: Iterable[Entry], rows: Iterable[Journalled], **_: object) -> None:
    topics = topics_sent(change.campaign.id)
    if topics is None:
        return
    _follow_notes(change, {row.pk for row in rows if isinstance(row, Note)})
    for entry in entries:
        is_new = entry.version == change.campaign.version
        versions = [entry]
        while earlier := versions[-1].amends:
            versions.append(earlier)
        posted = (entry.amends or not is_new) and queue_again(change, Post.objects.filter(entry__in=versions))
        if not is_new:
            _follow_in_recap(change, entry.version)
        if is_new and not posted and is_wanted(entry, topics):
            queue(change, entry=entry)
        for record in change.records if is_new and "recaps" in topics else ():
            if record.row_class is GameSession and "ended" in record.changed:
                queue_recap(change, GameSession.objects.get(id=record.row_id), entry)


def _follow_notes(change: Change, notes: set[int]) -> None:
    """Discord keeps no more of a handout than the table can read."""
    if notes:
        reveals = Entry.objects.filter(campaign=change.campaign, kind="note")
        for pk, version, payload in reveals.values_list("id", "version", "payload"):
            if payload["card"]["note"] in notes:
                queue_again(change, Post.objects.filter(entry=pk))
                _follow_in_recap(change, version)


def _follow_in_recap(change: Change, version: int) -> None:
    for session in [each for each in all_sessions(change.campaign.id) if each.began <= version][-1:]:
        queue_again(change, Post.objects.filter(session=session))
