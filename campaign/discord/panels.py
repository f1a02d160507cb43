from campaign.discord.models import DISCORD, TOPICS, Webhook
from campaign.live.screens import Panel, Screen


def discord_panel(screen: Screen) -> Panel:
    """For a GM's Settings. What is waiting changes without a tap, so the page asks for that by itself."""

    def context() -> dict[str, object]:
        webhook = Webhook.objects.filter(campaign=screen.campaign).values("topics", "stopped").first()
        return {"webhook": webhook, "topics": TOPICS}

    return Panel("discord", "discord/settings.html:settings", {DISCORD}, context, by_role=True)
