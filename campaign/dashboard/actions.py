from campaign.journal.change import Change
from rules.readings import Difference


def set_reading(change: Change, difference: Difference, *, rulebook: bool) -> None:
    others = set(change.campaign.rulebook) - {difference.id}
    if change.update(change.campaign, rulebook=sorted(others | {difference.id} if rulebook else others)):
        change.say(f"{difference.topic} now follows the {'rulebook' if rulebook else 'quick reference'}")
