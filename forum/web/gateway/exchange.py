"""One request, from its first byte to its answer's last.

A read runs at once, on the web server's thread. A write runs on a thread for writes, once its body is here.
Before it does anything, the app may postpone either, and is then called afresh when its turn has come.
"""

import logging
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from contextvars import Context
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import IO, Any
from wsgiref.types import WSGIApplication

from granian.rsgi import HTTPProtocol, RSGIProtocolClosed, Scope
from werkzeug.wsgi import FileWrapper

from events.disk import ScratchFile
from forum.web.gateway.environ import environ_of
from forum.web.gateway.transfers import Callback, Deadlines, Incoming, Outgoing
from forum.web.limits.turns import TURN, Postponed, RequestTurn, Traffic

logger = logging.getLogger(__name__)

UNASKED = 2**14
"""Bytes of a body that are taken before the app has been asked who sends it, and how large it may be."""

AT_ONCE, BLOCK = 2**18, 2**16
"""An answer of more bytes than the first is sent from a file, in blocks of the second."""


class Gateway:
    def __init__(self, app: WSGIApplication, folder: Path, traffic: Traffic) -> None:
        self.app, self.folder, self.traffic, self.deadlines = app, folder, traffic, Deadlines()

    def on_request(self, protocol: HTTPProtocol, scope: Scope) -> None:
        exchange = _Exchange(self, protocol)
        exchange.attempt(partial(exchange.begin, scope))


class _Exchange:
    def __init__(self, gateway: Gateway, protocol: HTTPProtocol) -> None:
        self._gateway, self._protocol, self._turn = gateway, protocol, RequestTurn(gateway.traffic)
        self._incoming: Incoming | None = None
        self._outgoing: Outgoing | None = None
        self._opened = ExitStack()

    def attempt(self, step: Callback) -> None:
        """Every step goes through here, so that none can fail and leave the client waiting."""
        try:
            step()
        except Exception as error:
            if not isinstance(error, RSGIProtocolClosed):
                logger.error("A request failed outside its view.", exc_info=error)
            if self._outgoing:
                self._outgoing.break_off()
            else:
                self._fail(
                    500, "Something went wrong on the server. It is safe to send the same thing again."
                )

    def begin(self, scope: Scope) -> None:
        self._environ = environ_of(scope)
        if scope.method in ("GET", "HEAD", "OPTIONS"):
            return self._gateway.traffic.reading.run(partial(self.attempt, self._run))
        self._incoming = Incoming(self._protocol, self._gateway.deadlines, self._gateway.folder, self._fail)
        self._opened.callback(self._incoming.close)
        return self._incoming.receive(UNASKED, self._queue)

    def _queue(self, step: Callback | None = None) -> None:
        self._turn.queue(partial(self.attempt, step or self._run))

    def _run(self) -> None:
        environ = {**self._environ, **self._body(), TURN: self._turn, "wsgi.file_wrapper": _in_blocks}
        try:
            body = self._gateway.app(environ, self._start)
        except Postponed:
            body = None
        finally:
            self._turn.step_aside()
        if body is not None:
            self._answer(body)
            for job in self._turn.afterwards:
                job()
        elif self._incoming and not self._turn.has_body:
            self._incoming.receive(self._turn.largest, self._queue)
        else:
            self._queue()

    def _body(self) -> dict[str, Any]:
        if not (incoming := self._incoming):
            return {"wsgi.input": BytesIO(), "CONTENT_LENGTH": "0"}
        self._turn.has_body = incoming.whole
        if not incoming.whole:
            return {"wsgi.input": BytesIO(), "CONTENT_TYPE": ""}
        incoming.file.seek(0)
        return {
            "wsgi.input": incoming.file,
            "CONTENT_LENGTH": str(incoming.size),
            "HTTP_TRANSFER_ENCODING": "",
        }

    def _start(self, status: str, headers: list[tuple[str, str]], _: object = None, /) -> Any:
        self._status, self._headers = int(status[:3]), headers

    def _answer(self, body: Iterable[bytes]) -> None:
        if isinstance(body, list):
            whole = b"".join(body)
            if len(whole) <= AT_ONCE:
                self._protocol.write_bytes(self._status, self._headers, whole)
                return self._end()
            body = _in_blocks(self._spooled(whole))
        self._turn.hold()
        # The pieces are made on any of a lane's threads, and Flask keeps their request in a context.
        self._context, self._pieces, self._ready = Context(), iter(body), isinstance(body, FileWrapper)
        if close := getattr(body, "close", None):
            self._opened.callback(self._context.run, close)
        deadlines = self._gateway.deadlines
        self._outgoing = Outgoing(self._protocol, self._status, self._headers, deadlines, self._end)
        return self._send()

    def _spooled(self, whole: bytes) -> IO[bytes]:
        """In memory if the disk is full, which mustn't stop people reading."""
        with suppress(OSError):
            file = self._opened.enter_context(ScratchFile(self._gateway.folder, AT_ONCE))
            file.write(whole)
            file.seek(0)
            return file
        return BytesIO(whole)

    def _send(self) -> None:
        """A piece that has to be made takes a turn of its own, and only once the client has had the last."""
        assert self._outgoing
        then = partial(self.attempt if self._ready else self._queue, self._send)
        while (piece := self._context.run(next, self._pieces, None)) is not None:
            if not self._outgoing.send(piece, then):
                return None
            if not self._ready:
                return then()
        self._outgoing.finish()
        self._outgoing = None
        return self._end()

    def _fail(self, status: int, message: str) -> None:
        try:
            self._protocol.write_str(status, [("Content-Type", "text/plain")], f"{message}\n")
        finally:
            self._end()

    def _end(self) -> None:
        self._turn.end()
        self._protocol.close()
        with suppress(OSError):  # Closing a file tries again to write what a full disk refused.
            self._opened.close()


def _in_blocks(file: IO[bytes], _: int = 0) -> FileWrapper:
    return FileWrapper(file, BLOCK)
