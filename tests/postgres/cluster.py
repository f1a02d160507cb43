"""A throwaway PostgreSQL on loopback. As a program, it runs the command after it with one to test on."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.postgres.databases import VARIABLE


def programs():
    """The folder of PostgreSQL's server programs, which Debian keeps off the path."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda each: float(each.parts[-3]))
    initdb = shutil.which("initdb") or (debian and debian[-1])
    return Path(initdb).resolve().parent if initdb else None


class Cluster:
    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="tableside-postgres-"))
        self.user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL will not run as root
        password = secrets.token_hex(12)
        (self.folder / "password").write_text(password)
        if self.user:
            shutil.chown(self.folder, self.user)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"postgres://tableside:{password}@127.0.0.1:{self.port}/postgres"
        self._run("initdb", "-U", "tableside", "--pwfile=password", "-A", "scram-sha-256", "-E", "UTF8", "-N")
        with (self.folder / "data" / "postgresql.conf").open("a") as settings:
            settings.write(
                f"listen_addresses = '127.0.0.1'\nport = {self.port}\nunix_socket_directories = ''\n"
                "max_connections = 200\n"
            )
        self.start()
        return self

    def __exit__(self, *error):
        if (self.folder / "data" / "postmaster.pid").exists():
            self.crash()
        shutil.rmtree(self.folder)

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--log", "log")

    def crash(self):
        self._run("pg_ctl", "stop", "--wait", "--mode", "immediate")

    def _run(self, program, *words):
        command = [programs() / program, "-D", self.folder / "data", *words]
        env = os.environ | {"LC_ALL": "C.UTF-8" if sys.platform == "linux" else "en_US.UTF-8"}
        done = subprocess.run(
            command, cwd=self.folder, user=self.user, env=env, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr


if __name__ == "__main__":
    if os.environ.get(VARIABLE):
        sys.exit(subprocess.call(sys.argv[1:]))
    if not programs():
        sys.exit(f"Install PostgreSQL's server (on Debian: apt-get install postgresql), or set {VARIABLE}.")
    with Cluster() as cluster:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {VARIABLE: cluster.url}))
