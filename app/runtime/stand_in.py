"""Answers at the API's address while a purge has stopped the service."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from flask import Flask, request
from flask.typing import ResponseReturnValue
from werkzeug.serving import WSGIRequestHandler, make_server

from app.domain.purging import WATCHING_PATHS

_PURGING = "Nightproof is purging forgotten text from its files, and stops that for any request but a status check."
_RETURNING = "Nightproof was purging forgotten text from its files, and is starting again. Try again in a minute."


class _Unlogged(WSGIRequestHandler):
    def log(self, *_: object) -> None:
        """An address can hold a query or a login's root."""


@contextmanager
def standing_in(host: str, port: int) -> Iterator[threading.Event]:
    """The event is set once somebody wants the service."""
    app, wanted = Flask(__name__), threading.Event()

    @app.before_request
    def refuse() -> ResponseReturnValue:
        if request.path in WATCHING_PATHS:
            return {"message": _PURGING, "field": None, "healthy": False, "problems": [_PURGING]}, 503
        wanted.set()
        headers = {"Retry-After": "5", "Refresh": "15", "Nightproof-Returning": "true"}
        if "text/html" in request.accept_mimetypes.values():
            return _RETURNING, 503, headers
        return {"message": _RETURNING, "field": None}, 503, headers

    # Left to bind the port itself, Werkzeug would exit the process if that failed.
    with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET) as listener:
        server = make_server(host, port, app, threaded=True, request_handler=_Unlogged, fd=listener.fileno())
    serving = threading.Thread(target=server.serve_forever, args=(0.1,), name="stand-in", daemon=True)
    serving.start()
    try:
        yield wanted
    finally:
        server.shutdown()
        serving.join()
