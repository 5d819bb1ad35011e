"""A plain static server with the edition. It sends no special header."""

import threading
from contextlib import suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class StaticHost:
    """`folder` may be changed while it runs, which publishes another version."""

    def __init__(self, folder, prefix="/someone/kifuda/", name=None):
        """With a `name`, the address has no port, and a browser must be told where that leads."""
        self.folder, self.prefix, self.port, self.asked = folder, prefix, 0, []
        self.name = name
        self._server = None

    @property
    def url(self):
        """A browser takes loopback, and any name under .localhost, for HTTPS."""
        return f"http://{self.name or f'127.0.0.1:{self.port}'}{self.prefix}"

    def start(self):
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def translate_path(self, path):
                self.directory = str(host.folder)
                inside = path[len(host.prefix) :] if path.startswith(host.prefix) else "nowhere"
                return super().translate_path(f"/{inside}")

            def send_error(self, code, *_):
                """Answers with the folder's own page, as GitHub Pages does."""
                is_page = self.command == "GET" and self.path.startswith(host.prefix)
                page = (host.folder / "404.html").read_bytes() if is_page else b"<p>No such page"
                self.send_response(code)
                self.send_header("Content-Type", "text/html")
                with suppress(ConnectionError):  # Chromium asks ahead while its worker wakes.
                    self.end_headers()
                    self.wfile.write(page)

            def log_request(self, code="-", size="-"):
                host.asked.append((self.path, int(code)))

        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), Handler)
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
