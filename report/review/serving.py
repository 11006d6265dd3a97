"""One page and its files over HTTP, on loopback. No path in a request reaches the file system."""

from __future__ import annotations

import errno
import json
import os
import secrets
import sys
from collections.abc import Mapping
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socketserver import TCPServer
from typing import Annotated, Any, ClassVar, Final
from urllib.parse import parse_qsl

from pydantic import Field, TypeAdapter, ValidationError

from ...bench.labels.label import LONGEST_NOTE
from ...core.errors import FramegateError, UsageError
from ..assets import scripts, styles, template
from .guards import HEADERS, INERT_POLICY, objection, page_policy
from .ranges import wanted_bytes

_LOOPBACK: Final = "127.0.0.1"
_LONGEST_POST: Final = 64 << 10
# Any other file is a download, so that no output is ever a page or an SVG here.
_MEDIA_TYPES: Final = {
    ".mp4": "video/mp4",
    ".mov": "video/mp4",
    ".webm": "video/webm",
    ".mkv": "video/webm",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".webp": "image/webp",
}


Reply = dict[str, Any]
RowId = Annotated[int, Field(ge=0, lt=2**63)]
ROW_ID: Final = TypeAdapter(RowId)


class PageServer(ThreadingHTTPServer):
    # On Windows it would let two servers share a port.
    allow_reuse_address = os.name != "nt"
    request_queue_size = 64

    def __init__(self, handler: type[PageHandler], port: int, folder: str, reviewer: str) -> None:
        """`folder` holds the page's own scripts and styles."""
        self.token, folders = secrets.token_urlsafe(24), ("viewer", "desk", folder)
        script, style = scripts(*folders), styles(*folders)
        self.policy = page_policy(script, style)
        page = template("review.html").render(
            script=script, style=style, reviewer=reviewer, longest_note=LONGEST_NOTE
        )
        self.page = page.encode()
        try:
            super().__init__((_LOOPBACK, port), handler)
        except OSError as error:
            cause = "is in use" if error.errno == errno.EADDRINUSE else f"is refused ({error})"
            raise UsageError(f"port {port} {cause}; name another, or leave out --port") from error

    @property
    def url(self) -> str:
        return f"http://{_LOOPBACK}:{self.server_address[1]}/{self.token}/"

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # HTTPServer's own would look up the host's name.

    def handle_error(self, request: Any, client_address: Any) -> None:
        # A browser drops its connection at every seek.
        if not isinstance(sys.exception(), ConnectionError | TimeoutError):
            super().handle_error(request, client_address)


class PageHandler(BaseHTTPRequestHandler):
    server: PageServer
    timeout = 60
    longest_range: ClassVar[int | None] = None
    """Bytes of a file that one reply holds, if a range was asked for."""

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        if reason := objection(self.command, path, self.headers, self.server.token):
            return self._refuse(HTTPStatus.FORBIDDEN, reason)
        try:
            self._answer(path.split("/")[2:], dict(parse_qsl(query)))
        except ValidationError as error:
            fault = error.errors()[0]
            self._refuse(HTTPStatus.BAD_REQUEST, f"{fault['loc']}: {fault['msg']}")
        except UsageError as error:
            self._refuse(HTTPStatus.BAD_REQUEST, str(error))
        except FramegateError as error:
            self._refuse(HTTPStatus.INTERNAL_SERVER_ERROR, str(error))

    do_HEAD = do_POST = do_GET

    def log_message(self, format: str, *args: Any) -> None:
        """Silent, since every path holds the token."""

    def end_headers(self) -> None:
        for name, value in HEADERS.items():
            self.send_header(name, value)
        super().end_headers()

    def route(self, method: str, parts: list[str], query: Mapping[str, str]) -> Reply | Path | None:
        """A page's own routes. Each gives JSON or a file, and None is no route."""
        raise NotImplementedError

    def _answer(self, parts: list[str], query: Mapping[str, str]) -> None:
        method = self.command.replace("HEAD", "GET")
        if (method, parts) == ("GET", []):
            self._begin(HTTPStatus.FOUND, "text/plain", 0, {"Location": f"/{self.server.token}/"})
        elif (method, parts) == ("GET", [""]):
            self._send(HTTPStatus.OK, "text/html", self.server.page, self.server.policy)
        elif (found := self.route(method, parts, query)) is None:
            self._refuse(HTTPStatus.NOT_FOUND, "There is no such thing here.")
        elif isinstance(found, Path):
            self._send_file(found)
        else:
            self._send(HTTPStatus.OK, "application/json", json.dumps(found).encode())

    def body(self) -> bytes:
        length = self.headers.get("Content-Length", "")
        if not (length.isdecimal() and len(length) < 10 and int(length) <= _LONGEST_POST):
            raise UsageError(f"a post states its length, of at most {_LONGEST_POST:,} bytes")
        return self.rfile.read(int(length))

    def _refuse(self, status: HTTPStatus, reason: str) -> None:
        self._send(status, "text/plain", reason.encode(errors="replace"))

    def _send(self, status: HTTPStatus, kind: str, body: bytes, policy: str = INERT_POLICY) -> None:
        self._begin(status, f"{kind}; charset=utf-8", len(body), {}, policy)
        if self.command != "HEAD":
            self.wfile.write(body)

    def _send_file(self, path: Path) -> None:
        kind = _MEDIA_TYPES.get(path.suffix.lower(), "application/octet-stream")
        with path.open("rb") as file:
            size, headers = os.fstat(file.fileno()).st_size, {"Accept-Ranges": "bytes"}
            status, part = HTTPStatus.OK, wanted_bytes(self.headers.get("Range", ""), size)
            if part is None:
                part = range(size)
            elif part:
                status, part = HTTPStatus.PARTIAL_CONTENT, part[: self.longest_range]
                headers["Content-Range"] = f"bytes {part[0]}-{part[-1]}/{size}"
            else:
                status = HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE
                headers["Content-Range"] = f"bytes */{size}"
            self._begin(status, kind, len(part), headers)
            if part and self.command != "HEAD":
                self.connection.sendfile(file, part.start, len(part))

    def _begin(
        self,
        status: HTTPStatus,
        kind: str,
        length: int,
        headers: Mapping[str, str],
        policy: str = INERT_POLICY,
    ) -> None:
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(length))
        self.send_header("Content-Security-Policy", policy)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
