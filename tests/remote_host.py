"""A remote host played by a server on loopback, and a real session that needs no graph."""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from retrievers.context import Context
from retrievers.contract import Query
from retrievers.http.cache import ReplyCache
from retrievers.http.limits import Limits
from retrievers.http.outbound import Usage
from retrievers.http.session import Session
from retrievers.http.transport import Transport
from retrievers.settings import RetrieverSettings


@dataclass
class Answer:
    body: object = ""
    """Bytes and text are sent as they are, anything else as JSON."""
    status: int = 200
    headers: dict = field(default_factory=dict)
    cut_off: bool = False
    hang: bool = False
    drip: bool = False
    """Sends a byte at a time, without end."""


def html(body):
    return Answer(body, headers={"Content-Type": "text/html; charset=utf-8"})


@dataclass
class Received:
    path: str
    parameters: dict
    headers: dict
    body: str


class RemoteHost:
    """`serve(path, *answers)` gives them in turn and repeats the last. An answer may be a function of the request."""

    def __init__(self):
        self.received = []
        self._answers = {}
        self._closing = threading.Event()
        host = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                host._handle(self)

            def do_POST(self):
                host._handle(self)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def serve(self, path, *answers):
        self._answers[path] = list(answers)

    def paths(self):
        return [request.path for request in self.received]

    def _handle(self, handler):
        parts = urlsplit(handler.path)
        sent = handler.rfile.read(int(handler.headers.get("Content-Length", 0))).decode()
        request = Received(parts.path, dict(parse_qsl(parts.query)), dict(handler.headers), sent)
        self.received.append(request)
        queue = self._answers.get(parts.path, [Answer("not found", 404)])
        answer = queue.pop(0) if len(queue) > 1 else queue[0]
        answer = answer(request) if callable(answer) else answer
        try:
            self._send(handler, answer if isinstance(answer, Answer) else Answer(answer))
        except ConnectionError:
            return  # The client gave up, as some tests want it to.

    def _send(self, handler, answer):
        if answer.hang:
            self._closing.wait()
            return
        text = answer.body if isinstance(answer.body, str | bytes) else json.dumps(answer.body)
        body = text.encode() if isinstance(text, str) else text
        handler.send_response(answer.status)
        for name, value in ({} if answer.drip else {"Content-Length": len(body)} | answer.headers).items():
            handler.send_header(name, value)
        handler.end_headers()
        handler.wfile.write(body[: len(body) // 2] if answer.cut_off else body)
        while answer.drip and not self._closing.wait(0.01):
            handler.wfile.write(b" ")


class MemoryLedger:
    def __init__(self):
        self.sendings, self.outcomes = [], {}

    def open(self, sending):
        self.sendings.append(sending)
        return str(len(self.sendings))

    def close(self, namespace, entry_id, outcome):
        self.outcomes[entry_id] = outcome


class MemoryMeter:
    def __init__(self):
        self._usage, self._lock = {}, threading.Lock()

    def read(self, source):
        return self._usage.get(source, Usage())

    def update(self, source, change):
        with self._lock:
            before = self.read(source)
            self._usage[source] = change(before)
            return before


def online(**settings):
    return RetrieverSettings(**{"online": True, "retry_wait_s": 0} | settings)


def local_session(home, guard=None, alert=lambda title, body: None, **settings):
    chosen = online(**settings)
    limits = Limits(chosen, MemoryMeter(), alert)
    return Session(chosen, ReplyCache(home), MemoryLedger(), limits, Transport(chosen, guard), sleep=lambda _: None)


def local_context(home, **settings):
    return Context(online(**settings), home, local_session(home, **settings), None, None)


def cleared(subject="Velm Bridge", attribute="opened in", **fields):
    known = {"namespace": "default", "claim_id": "c1", "keywords": f"{subject} {attribute}", "cleared": True}
    return Query(subject=subject, attribute=attribute, **known | fields)
