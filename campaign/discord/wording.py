"""What a post says. It reads the table as the table screen's seat, and as it is now."""

from collections.abc import Iterator

from django.conf import settings

from campaign.discord.markup import escaped, from_markdown
from campaign.discord.models import Post, Webhook
from campaign.discord.outbox import is_wanted
from campaign.games import CardInWords
from campaign.journal.models import Entry
from campaign.notes.models import readable_by
from campaign.people import access
from campaign.sessions.models import GameSession
from campaign.sessions.recaps import Highlights


def text_of(post: Post, webhook: Webhook) -> str:
    """Blank if there is nothing to send."""
    campaign, entry = post.campaign, post.entry

    def link(route: str, *args: object, query: str = "") -> str:
        return (
            f"[Open in Tableside](<{settings.PUBLIC_URL or webhook.site}{campaign.url(route, *args)}{query}>)"
        )

    if post.session:
        if post.session.deleted or (entry and entry.undone):
            return ""
        return f"{_recap(post.session)}\n-# {link('session', post.session.number)}"
    if entry is None:
        return f"**{escaped(campaign.name)}** is connected to this channel.\n-# {link('table')}"
    if not (post.messages or is_wanted(entry, webhook.topics)):
        return ""
    versions = list(_versions(entry))
    last = versions[-1]
    notes = {
        "Undone": last.undone,
        "Amended": last != entry,
        "Corrected": last.payload.get("card", {}).get("corrected"),
    }
    back = link("history", query=f"?until={last.version}") if last.is_roll else link("table")
    return "\n".join([*_told(versions), "-# " + " · ".join([*filter(notes.get, notes), back])])


def _recap(session: GameSession) -> str:
    text = Highlights(session.campaign, session).whole(session)
    return f"## {escaped(session.title)}\n{from_markdown(text) or 'Nothing was noted.'}"


def _versions(entry: Entry | None) -> Iterator[Entry]:
    """An entry, and each standing amendment of it."""
    while entry:
        yield entry
        entry = Entry.objects.filter(amends=entry, undone=False, audience=access.EVERYONE).first()


def _told(versions: list[Entry]) -> Iterator[str]:
    last = versions[-1]
    seat = last.campaign.table_screen_seat()
    if last.kind == "chat":
        card, who = last.payload["card"], escaped(last.payload["who"])
        yield f"**{escaped(card['speaker'])}** ({who})" if card["speaker"] else f"**{who}**"
        yield from_markdown(card["text"])
        return
    lines = [escaped(line["text"]) for entry in versions for line in entry.lines_for(seat)]
    if last.kind != "lines":
        lines = [*_card(_in_words(last)), *(f"→ {each}" for each in lines)]
    yield from (f"~~{each}~~" if last.undone else each for each in lines)
    if last.kind == "note" and not last.undone:
        notes = last.campaign.notes.filter(readable_by(seat), id=last.payload["card"]["note"])
        yield from filter(None, (from_markdown(note.text) for note in notes))


def _in_words(entry: Entry) -> CardInWords:
    card, who = entry.payload["card"], entry.payload["who"]
    match entry.kind:
        case "note":
            return CardInWords(who, "reveals", verdict=card["name"])
        case "table":
            results = [f"{label}: {result}" if label else result for label, result in card["results"]]
            return CardInWords(who, f"draws from {card['name']}", details=results)
        case "dice":
            goal = f"“{card['goal']}”" if card["goal"] else ""
            return CardInWords(
                card["name"], f"rolls {card['what']}", f"{card['working']} =", str(card["total"]), [goal]
            )
    return entry.campaign.game.card_in_words(entry.kind, card)


def _card(card: CardInWords) -> Iterator[str]:
    yield f"**{escaped(card.who)}** {escaped(card.does)}"
    if card.verdict:
        yield f"{escaped(card.dice)} **{escaped(card.verdict)}**".strip()
    yield from (escaped(each) for each in card.details if each)
