"""Chroma's engine behind a token: `python -m app.runtime.chroma_host FOLDER PORT`.

`chroma run` can neither ask for a credential nor listen on anything but a port that every local program can reach.
This answers those of its routes that `app.store.vectors` uses, so that one client serves it and a user's own Chroma.
"""

import os
import secrets
import signal
import sys
from pathlib import Path
from typing import Any
from uuid import UUID

from chromadb.api import ServerAPI
from chromadb.api.types import optional_base64_strings_to_embeddings
from chromadb.config import DEFAULT_DATABASE, DEFAULT_TENANT, Settings, System
from chromadb.errors import ChromaError
from flask import Flask, Response, request
from pydantic_core import to_json
from waitress import serve

from app.runtime.chroma_server import DATABASE_ROUTE, TOKEN_VARIABLE
from app.runtime.ports import LOOPBACK

_THREADS = 8
_CONNECTIONS = 900
"""Clients keep idle ones open. At the limit a health check goes unanswered, and Chroma is restarted."""
_BODY_BYTES = 64 << 20
_COLLECTIONS = f"{DATABASE_ROUTE}/collections"


def _reply(value: object, status: int = 200) -> Response:
    return Response(to_json(value, fallback=lambda array: array.tolist()), status, mimetype="application/json")


def _given(*names: str) -> dict[str, Any]:
    return {name: request.get_json().get(name) for name in names}


def _described(collection: Any) -> dict[str, Any]:
    return {name: getattr(collection, name) for name in ("id", "name", "configuration_json", "tenant", "database")}


def create_host(engine: ServerAPI, token: str) -> Flask:
    host = Flask(__name__)
    greetings = {
        "/api/v2/auth/identity": {"user_id": "", "tenant": DEFAULT_TENANT, "databases": [DEFAULT_DATABASE]},
        "/api/v2/pre-flight-checks": {"max_batch_size": engine.get_max_batch_size(), "supports_base64_encoding": True},
        f"/api/v2/tenants/{DEFAULT_TENANT}": {"name": DEFAULT_TENANT},
        DATABASE_ROUTE: engine.get_database(DEFAULT_DATABASE),
    }
    for route in greetings:
        host.add_url_rule(route, route, lambda: _reply(greetings[request.path]))

    @host.before_request
    def authenticate() -> Response | None:
        if secrets.compare_digest(request.headers.get("Authorization", "").encode(), f"Bearer {token}".encode()):
            return None
        return _reply({"error": "AuthError", "message": "This Chroma answers only its own Nightproof."}, 401)

    @host.errorhandler(ChromaError)
    def explain(error: ChromaError) -> Response:
        return _reply({"error": error.name(), "message": error.message()}, error.code())

    _serve_collections(host, engine)
    _serve_vectors(host, engine)
    return host


def _serve_collections(host: Flask, engine: ServerAPI) -> None:
    @host.get(f"{_COLLECTIONS}_count")
    def count() -> Response:
        return _reply(engine.count_collections())

    @host.get(_COLLECTIONS)
    def index() -> Response:
        return _reply([_described(each) for each in engine.list_collections()])

    @host.post(_COLLECTIONS)
    def create() -> Response:
        return _reply(_described(engine.create_collection(**_given("name", "configuration", "get_or_create"))))

    @host.get(f"{_COLLECTIONS}/<name>")
    def find(name: str) -> Response:
        return _reply(_described(engine.get_collection(name)))

    @host.delete(f"{_COLLECTIONS}/<name>")
    def drop(name: str) -> Response:
        return _reply(engine.delete_collection(name))


def _serve_vectors(host: Flask, engine: ServerAPI) -> None:
    @host.post(f"{_COLLECTIONS}/<uuid:collection>/upsert")
    def upsert(collection: UUID) -> Response:
        vectors = optional_base64_strings_to_embeddings(request.get_json()["embeddings"])
        return _reply(engine._upsert(collection, embeddings=vectors, **_given("ids")))

    @host.post(f"{_COLLECTIONS}/<uuid:collection>/delete")
    def delete(collection: UUID) -> Response:
        return _reply(engine._delete(collection, **_given("ids")))

    @host.post(f"{_COLLECTIONS}/<uuid:collection>/get")
    def get(collection: UUID) -> Response:
        return _reply(engine._get(collection, **_given("ids", "limit", "offset", "include")))

    @host.post(f"{_COLLECTIONS}/<uuid:collection>/query")
    def query(collection: UUID) -> Response:
        return _reply(engine._query(collection, **_given("query_embeddings", "n_results", "include")))


def main(folder: Path, port: int) -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    folder.mkdir(parents=True, exist_ok=True)
    folder.chmod(0o700)
    system = System(Settings(is_persistent=True, persist_directory=str(folder), anonymized_telemetry=False))
    engine = system.instance(ServerAPI)
    system.start()
    host = create_host(engine, os.environ[TOKEN_VARIABLE])
    limits = {"threads": _THREADS, "connection_limit": _CONNECTIONS, "max_request_body_size": _BODY_BYTES}
    serve(host, host=LOOPBACK, port=port, asyncore_use_poll=True, **limits)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
