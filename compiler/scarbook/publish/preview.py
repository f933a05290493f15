"""Serves the latest build on this computer only, and has open pages reload when it changes."""

from __future__ import annotations

import html
import os
import threading
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from secrets import token_hex
from string import Template
from typing import Any
from urllib.parse import urlsplit

from scarbook import resources

HOST = "127.0.0.1"
_VERSION = "/.version"


def _template(name: str) -> Template:
    return Template((resources.folder("site") / "preview" / name).read_text(encoding="utf-8"))


class Preview(ThreadingHTTPServer):
    """While there is an `error`, every page shows it."""

    # On Windows, reuse would let this share a port with another server.
    allow_reuse_address = os.name != "nt"

    def __init__(self, port: int, site: Path) -> None:
        super().__init__((HOST, port), partial(_Handler, directory=str(site)))
        self.building = threading.Lock()
        self.show("The site is being built.")

    def show(self, error: str | None) -> None:
        self.error, self.version = error, token_hex(8)

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A browser that hangs up mid-reply is no news."""


class _Handler(SimpleHTTPRequestHandler):
    server: Preview
    # Windows's registry often has the wrong type for these.
    extensions_map = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}  # noqa: RUF012

    def parse_request(self) -> bool:
        if not super().parse_request():
            return False
        # Another site could point its own name at this address, and so read these pages.
        is_local = self.headers.get("Host", "").partition(":")[0] in (HOST, "localhost")
        if not is_local:
            self.send_error(HTTPStatus.FORBIDDEN)
        return is_local

    def do_GET(self) -> None:
        with self.server.building:
            path = Path(self.translate_path(self.path))
            address = urlsplit(self.path).path
            if address == _VERSION:
                return self._send(HTTPStatus.OK, self.server.version)
            if not address.endswith(("/", ".html")):
                return super().do_GET()
            page = path / "index.html" if path.is_dir() else path
            if self.server.error is None and page.is_file():
                status, text = HTTPStatus.OK, page.read_text(encoding="utf-8")
            else:
                error = self.server.error
                status = HTTPStatus.INTERNAL_SERVER_ERROR if error else HTTPStatus.NOT_FOUND
                message = html.escape(error or "The site has no such page.")
                text = _template("error.html").substitute(message=message)
            reload = _template("reload.html").substitute(path=_VERSION, version=self.server.version)
        return self._send(status, text.replace("</body>", f"{reload}</body>"))

    def _send(self, status: HTTPStatus, text: str) -> None:
        body = text.encode()
        self.send_response(status)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal is for the pack's problems."""
