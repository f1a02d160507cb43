"""A real nginx on loopback, with the configuration that the documentation gives."""

import re
import shutil
import socket
import subprocess
from contextlib import ExitStack, contextmanager

from tests.server import ROOT, Server, wait_until

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
_FRAME = """
daemon off;
master_process off;
pid {folder}/nginx.pid;
error_log {folder}/main-error.log;
events {{}}
http {{
    access_log {folder}/main-access.log;
    {temporary}
    {documented}
}}
"""


def documented(language):
    (block,) = re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs/internet.md").read_text(), re.DOTALL)
    return block


def _free_ports(count):
    with ExitStack() as stack:
        listeners = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in listeners]


def _listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class PublicSite:
    """Only ports, paths and the host's name differ from the documentation."""

    def __init__(self, folder):
        self.folder = folder
        self.plain_port, self.port = _free_ports(2)
        self.url = f"https://localhost:{self.port}"
        self.server = Server(folder, env={"TABLESIDE_URL": self.url, "TABLESIDE_THROTTLE": "1"})

    def _configuration(self):
        text = re.sub(r" *listen \[::\].*\n", "", documented("nginx"))
        for theirs, ours in {
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "127.0.0.1:8000;": f"127.0.0.1:{self.server.port};",
            "/etc/letsencrypt/live/table.example.org": str(self.folder),
            "/var/log/nginx": str(self.folder),
            "https://table.example.org": self.url,
            "table.example.org": "localhost",
        }.items():
            assert theirs in text
            text = text.replace(theirs, ours)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        temporary = " ".join(f"{kind}_temp_path {self.folder}/{kind};" for kind in kinds)
        return _FRAME.format(folder=self.folder, temporary=temporary, documented=text)

    def logs(self):
        return {path.name: path.read_text() for path in self.folder.glob("*.log")}

    @contextmanager
    def running(self):
        certify = "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=localhost"
        files = "-keyout privkey.pem -out fullchain.pem"
        subprocess.run(f"{certify} {files}".split(), cwd=self.folder, check=True, capture_output=True)
        with self.server:
            path = self.folder / "nginx.conf"
            path.write_text(self._configuration())
            nginx = subprocess.Popen([NGINX, "-e", self.folder / "main-error.log", "-c", path])
            try:
                wait_until(lambda: nginx.poll() is not None or _listening(self.port))
                assert nginx.poll() is None, self.logs()
                yield self
            finally:
                nginx.terminate()
                nginx.wait()
