"""The random root under which one login's pages lie: `/~ROOT/review`.

A browser sends a cookie to every port of the host, and an address only to the server that it names.
"""

import re
import secrets
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

_ROOTED = re.compile(r"(/~[0-9a-f]{32})(/.*)?", re.DOTALL)


def new_root() -> str:
    return f"/~{secrets.token_hex(16)}"


def mounted(app: WSGIApplication) -> WSGIApplication:
    """Makes the root the request's `script_root`, with which Flask begins every link."""

    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if rooted := _ROOTED.fullmatch(environ.get("PATH_INFO", "")):
            environ = environ | {"SCRIPT_NAME": rooted[1], "PATH_INFO": rooted[2] or "/"}
        return app(environ, start_response)

    return serve
