"""A plain static host, such as any publisher has."""

from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from support.corpus import ROOT

SITE = ROOT / "build" / "site"
FOLDER = "/some/folder"


class _Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        is_inside = path.startswith(f"{FOLDER}/")
        return super().translate_path(path.removeprefix(FOLDER) if is_inside else "/nowhere")

    def do_GET(self):
        self.server.asked.append(self.path)
        if any(part in self.path for part in self.server.withheld):
            self.send_error(404)
        else:
            super().do_GET()

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    """Serves a site under a folder. It records what is `asked`, but for what is `withheld`."""

    def __init__(self, site):
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=site))
        self.address = f"http://127.0.0.1:{self.server_port}{FOLDER}"
        self.asked, self.withheld = [], []

    def has_sent(self, part):
        return any(f"/{part}-" in path for path in self.asked)

    def go_offline(self):
        self.shutdown()
        self.server_close()


@contextmanager
def hosting(site=SITE):
    host = Host(site)
    Thread(target=host.serve_forever, daemon=True).start()
    try:
        yield host
    finally:
        host.go_offline()
