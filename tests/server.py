"""The real server, in a process of its own, on a loopback port and the database under test."""

import atexit
import json
import os
import re
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from campaign.storage.database_files import KEY_TABLE
from tests.discord_stand_in import NOWHERE
from tests.postgres import databases

ROOT = Path(__file__).resolve().parent.parent
MANAGE = (sys.executable, str(ROOT / "manage.py"))


def environment(data_dir):
    """Nothing of the test run's own configuration reaches the server."""
    ours = ("DJANGO_", "TABLESIDE_", "DATABASE_URL", "PYTHONDONTWRITEBYTECODE")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return inherited | {
        "TABLESIDE_DATA_DIR": str(data_dir),
        "TABLESIDE_WRITES_PER_SECOND": "1000000",
        "TABLESIDE_THROTTLE": "off",
        "TABLESIDE_DISCORD_URL": NOWHERE,
    }


@cache
def first_site():
    """A site that has been served once. Migrating and compressing take seconds, so others start as copies."""
    folder = tempfile.TemporaryDirectory(prefix="tableside-prepared-")
    atexit.register(folder.cleanup)
    with Server(folder.name, fresh=True) as site:
        return site


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)


class Server:
    def __init__(self, folder, *options, command=MANAGE, env=None, postgres=None, fresh=False):
        """`postgres` is a database's URL, or "" for SQLite whatever the suite runs on.

        A `fresh` site starts with nothing, as a user's first does. Others are spared the migrations.
        """
        self.fresh = fresh
        self.folder, self.options, self.command = Path(folder), options, command
        self.data_dir, self.log = self.folder / "data", self.folder / "server.log"
        self._usual_database = postgres is None and "DATABASE_URL" not in (env or {})
        if postgres is None:
            postgres = databases.POSTGRES and databases.database_for(self.folder)
        self.port, self.postgres = 0, postgres
        self.env = ({"DATABASE_URL": postgres} if postgres else {}) | (env or {})

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def prepare(self):
        """Give it a migrated database, unless it has one. Its secret key is still its own to make."""
        if self.fresh or self.data_dir.exists():
            return
        self.data_dir.mkdir(0o700, parents=True)
        if self.postgres and self._usual_database:
            databases.copy_into(self.postgres, first_site().postgres)
            self.query(f"DELETE FROM {KEY_TABLE}")
        elif not (self.postgres or first_site().postgres or "DATABASE_URL" in self.env):
            with first_site()._database() as source, self._database() as target:
                source.backup(target)

    def start(self):
        """Starting again keeps the port and the data."""
        self.prepare()
        if not self.fresh and not (self.data_dir / "static").exists():
            shutil.copytree(first_site().data_dir / "static", self.data_dir / "static")
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "--port", str(self.port), *self.options],
                env=environment(self.data_dir) | self.env,
                cwd=self.folder,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        self.banner = ""
        for line in self.process.stdout:
            self.banner += line
            if "Ctrl-C" in line:
                self.port = int(re.search(r":(\d+)/", self.banner)[1])
                return self
        raise RuntimeError(f"The server did not start:\n{self.log.read_text()}")

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        try:
            self.process.wait(20)
        finally:
            self.process.kill()
            self.process.stdout.close()

    def kill(self):
        """As a crash would: with no chance to finish anything."""
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    @contextmanager
    def disk_full(self):
        """The system refuses the server's every write to a file. Linux only."""
        before = resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE)
        with self._database() as reader:
            reader.execute("SELECT count(*) FROM sqlite_master").fetchall()  # keeps the log's index in being
            resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE, (0, before[1]))
            try:
                yield
            finally:
                resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE, before)

    @contextmanager
    def database_locked(self):
        lock = "BEGIN; LOCK people_campaign IN EXCLUSIVE MODE" if self.postgres else "BEGIN IMMEDIATE"
        with self._database() as other_program:
            other_program.execute(lock)
            yield

    def run(self, *words):
        """Another command, on the same data."""
        options = {
            "env": environment(self.data_dir) | self.env,
            "cwd": self.folder,
            "capture_output": True,
            "text": True,
            "timeout": 120,
        }
        return subprocess.run([*self.command, *words], **options)

    def sample(self, game="scum"):
        self.prepare()
        return json.loads(self.run("sample", game).stdout)

    @contextmanager
    def helper(self, module, root=ROOT):
        """A process on the same data, as a function that sends it a line and reads its line of JSON."""
        options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "cwd": root}
        command, env = [sys.executable, "-m", module], environment(self.data_dir) | self.env
        with subprocess.Popen(command, env=env, **options) as process:

            def ask(line):
                print(line, file=process.stdin, flush=True)
                return json.loads(process.stdout.readline())

            yield ask

    @contextmanager
    def commands(self):
        """A function that runs a command which succeeds, always in the same process, and gives its output."""
        with self.helper("tests.commander") as ask:
            yield lambda *words: ask(json.dumps([str(each) for each in words]))

    @property
    def database(self):
        return self.data_dir / "tableside.sqlite3"

    def _database(self):
        if self.postgres:
            return closing(databases.connect(self.postgres))
        return closing(sqlite3.connect(self.database, timeout=30, isolation_level=None))

    def query(self, sql, *values):
        if self.postgres:
            return databases.query(self.postgres, sql, values)
        with self._database() as database:
            return database.execute(sql, values).fetchall()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()
