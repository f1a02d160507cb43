"""The `tableside` command. Modules that need Django set up are imported where they are used."""

import argparse
import io
import json
import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import ExitStack
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import django
import segno
from django.core import management
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, connection

from campaign.server import network
from rules.refusal import Refused

if TYPE_CHECKING:
    from campaign.games import Game

_OWN = (
    "serve",
    "sample",
    "odds",
    "backup",
    "restore",
    "move-to-postgres",
    "export",
    "import",
    "inspect",
    "pack",
)
_MOST_WORKERS = 64
_ONE_PROCESS = "SQLite cannot tell one process of another's changes, so screens would miss them."


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"tableside: {message} (see {self.prog} --help)\n")


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"“{text}” is not a port from 0 to 65535")
    return int(text)


def _workers(text: str) -> int:
    if not text.isdecimal() or not 1 <= float(text) <= _MOST_WORKERS:
        raise argparse.ArgumentTypeError(f"“{text}” is not a number from 1 to {_MOST_WORKERS}")
    return int(text)


def _parser() -> _Parser:
    parser = _Parser(
        prog="tableside",
        description="A live character sheet and campaign tracker. With no command, it serves.",
        epilog="Django's own commands, such as check and shell, work too.",
    )
    parser.add_argument("--version", action="version", version=version("tableside"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    serve = commands.add_parser("serve", help="run the site")
    serve.add_argument("--host", help="the address to listen on (default: 127.0.0.1)")
    serve.add_argument("--port", type=_port, default=8000, help="default: 8000")
    serve.add_argument("--lan", action="store_true", help="let phones on the home network join")
    serve.add_argument(
        "--workers", type=_workers, default=1, help="server processes; over 1 needs PostgreSQL"
    )
    serve.set_defaults(run=_serve)

    sample = commands.add_parser("sample", help="make a sample table and print its personal links")
    sample.add_argument("game")
    sample.set_defaults(run=_sample)

    odds = commands.add_parser("odds", help="print a pool's exact odds")
    odds.add_argument("game")
    odds.add_argument("pool", nargs="+")
    odds.add_argument("--json", action="store_true", help="print fractions as JSON")
    odds.set_defaults(run=_odds)

    def with_file(name: str, about: str, run: Callable[[argparse.Namespace], None], *first: str) -> _Parser:
        command = commands.add_parser(name, help=about)
        for argument in first:
            command.add_argument(argument, help="its number or its name")
        command.add_argument("file", type=Path)
        command.set_defaults(run=run)
        return command

    with_file("backup", "copy the whole site to one file, even while it runs", _backup)
    with_file("restore", "put a backup in place of a stopped site", _restore)
    move = commands.add_parser("move-to-postgres", help="copy a stopped SQLite site into DATABASE_URL")
    move.add_argument("file", type=Path, nargs="?", help="default: the database in the data folder")
    move.set_defaults(run=_move)
    with_file("export", "write one campaign to a file", _export, "campaign")
    importing = with_file("import", "add a campaign from its file", _import)
    importing.add_argument("--gm", required=True, metavar="NAME", help="the account that will run it")
    inspecting = with_file("inspect", "print what importing a file would make", _inspect)
    inspecting.add_argument("--all", action="store_true", help="list a character file's content too")
    pack = commands.add_parser("pack", help="print a file's content as a pack")
    source = pack.add_mutually_exclusive_group(required=True)
    source.add_argument("file", type=Path, nargs="?")
    source.add_argument("--schema", action="store_true", help="print the JSON Schema of packs instead")
    pack.set_defaults(run=_pack)
    return parser


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.site.settings"
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # piped on Windows, it has only the local code page
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))  # so that it tidies up
    words = sys.argv[1:]
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words = ["serve", *words]
    try:
        if words[0] not in _OWN and not words[0].startswith("-"):
            django.setup()
            if words[0] in management.get_commands():
                management.execute_from_command_line(["tableside", *words])
                return
        options = _parser().parse_args(words)
        options.run(options)
    except OSError as error:
        about = f"{error.filename}: {error.strerror}." if error.filename else _one_line(error)
        sys.exit(f"tableside: {about}")
    except (Refused, ImproperlyConfigured) as error:
        sys.exit(f"tableside: {_one_line(error)}")
    except DatabaseError as error:
        sys.exit(f"tableside: The database cannot be used: {_one_line(error)}")


def _one_line(error: Exception) -> str:
    return " ".join(str(error).split())


def _game(name: str) -> "Game":
    django.setup()
    from campaign.people.models import GAMES

    if name.lower() not in GAMES:
        raise Refused(f"There is no game called “{name}”. Choose from: {', '.join(GAMES)}.")
    return GAMES[name.lower()]


def _odds(options: argparse.Namespace) -> None:
    odds = _game(options.game).odds(" ".join(options.pool))
    if options.json:
        print(json.dumps({name: str(chance) for name, chance in odds.items()}))
        return
    for name, chance in odds.items():
        print(f"{name:<10}{float(chance):>7.1%}  {chance}")


def _sample(options: argparse.Namespace) -> None:
    game = _game(options.game)
    from campaign.accounts.links import new_personal_link
    from campaign.catching_up.unread import start_at_the_present
    from campaign.storage.prepare import prepare_data

    prepare_data()
    campaign = game.make_sample()
    start_at_the_present(campaign)
    gm, *players = campaign.seats.order_by("id")
    links = [{"name": seat.name, "link": new_personal_link(seat)} for seat in players]
    print(json.dumps({"campaign": campaign.id, "gm": new_personal_link(gm), "players": links}))


def _backup(options: argparse.Namespace) -> None:
    django.setup()
    from campaign.storage.backups import back_up

    print(back_up(options.file))


def _restore(options: argparse.Namespace) -> None:
    django.setup()
    from campaign.storage.backups import restore

    print(restore(options.file))


def _move(options: argparse.Namespace) -> None:
    django.setup()
    from campaign.storage.backups import move_to_postgres

    print(move_to_postgres(options.file))


def _prepare() -> None:
    django.setup()
    from campaign.storage.prepare import prepare_data

    prepare_data()


def _export(options: argparse.Namespace) -> None:
    _prepare()
    from campaign.archive.commands import export_campaign

    print(export_campaign(options.campaign, options.file))


def _import(options: argparse.Namespace) -> None:
    _prepare()
    from campaign.archive.commands import import_campaign

    print(import_campaign(options.file, options.gm))


def _inspect(options: argparse.Namespace) -> None:
    django.setup()
    management.call_command("inspect", "--", str(options.file), all=options.all)


def _pack(options: argparse.Namespace) -> None:
    django.setup()
    management.call_command("pack", *([] if options.schema else ["--", str(options.file)]))


def _serve(options: argparse.Namespace) -> None:
    host = options.host or (network.EVERYWHERE if options.lan else "127.0.0.1")
    listener = network.listen(host, options.port)
    banner = _announce(host, listener.getsockname()[1], lan=options.lan)
    django.setup()
    from django.conf import settings

    from campaign.server.serving import serve
    from campaign.server.static_files import prepare_static_files
    from campaign.storage import database_files, folder
    from campaign.storage.prepare import prepare_data

    def on_ready() -> None:
        starting.close()
        print(f"{banner}\nIts data is in {place}. Stop it with Ctrl-C.", flush=True)

    on_postgres = connection.vendor == "postgresql"
    place = (
        f"the PostgreSQL database {connection.settings_dict['NAME']}" if on_postgres else settings.DATA_DIR
    )
    if options.workers > 1 and not on_postgres:
        raise Refused(f"Several workers need PostgreSQL, named in DATABASE_URL. {_ONE_PROCESS}")
    prepare_data()
    with ExitStack() as held:
        if database := database_files.live_database():
            refusal = f"Another Tableside is already serving {database}. {_ONE_PROCESS}"
            held.enter_context(folder.sole_server(database, refusal))
        starting = folder.turn_to_start()
        prepare_static_files()
        serve(listener, options.workers, on_ready)


def _announce(host: str, port: int, *, lan: bool) -> str:
    """Tell the settings which addresses reach this server, and word them for the terminal."""
    everywhere = host in (network.EVERYWHERE, "::")
    names = network.local_addresses() if everywhere else [f"[{host}]" if ":" in host else host]
    machine = socket.gethostname().lower().removesuffix(".local")
    allowed = [os.environ.get("TABLESIDE_HOSTS", ""), *names, machine, f"{machine}.local"]
    os.environ["TABLESIDE_HOSTS"] = ",".join(filter(None, allowed))
    banner = f"Tableside is at http://{'localhost' if everywhere else names[0]}:{port}/"
    if not lan:
        return banner
    if not names:
        raise Refused("This machine is on no network that phones could join. Connect it, or leave out --lan.")
    address = os.environ.setdefault("TABLESIDE_URL", f"http://{names[0]}:{port}")
    code = io.StringIO()
    if "▀▄█".encode(sys.stdout.encoding, "ignore"):
        segno.make_qr(address).terminal(code, compact=True, border=2)
    return f"{banner}\nPhones on this network join at {address}/\n{code.getvalue()}"
