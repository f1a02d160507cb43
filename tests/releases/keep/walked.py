"""The tables of `tests/routes`, which have something for every route: packs, magic, vehicles and the rest."""

from campaign.discord.models import Post
from tests.routes.table import Table


class Walked:
    def __init__(self, game, folder):
        table = Table(game, f"Walker {game}")
        Post.objects.all().delete()  # no server that opens this site must find anything to send
        self.game, self.campaign, self.made = game, table.gm.campaign, dict(table.made)
        del self.made["token"], self.made["pack_token"]  # of uploads that wait, which no backup holds
        self.cast = {role: f"{game} {role}" for role in ("gm", "owner", "other")}
        self.browsers = {name: table.clients[role] for role, name in self.cast.items()}
        self.files = {}
        for name, make in table.made.items():
            if callable(make) and hasattr(upload := make(), "read"):
                self.files[name] = f"walked-{game}-{upload.name}"
                (folder / self.files[name]).write_bytes(upload.read())
