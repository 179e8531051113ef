"""What keeps other sites, and stored text, from acting through the pages."""

import re
import secrets

from apiflask import HTTPError
from flask import Blueprint, Response, request, session

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; form-action 'self'; "
    "base-uri 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
# Obsidian's other actions can write to a vault.
_LINKABLE = re.compile(r"(?:https?://[^\s/\\]|obsidian://(?:open/?\?|vault/))[^\x00-\x1f\x7f]*", re.IGNORECASE)
_LOCAL = re.compile(r"/(?!/)[^\x00-\x20\x7f\\]*")


def is_linkable(url: str | None) -> bool:
    return bool(url and _LINKABLE.fullmatch(url))


def local_path(given: str | None) -> str | None:
    """Where to go after a form, if that is on this site."""
    return given if given and _LOCAL.fullmatch(given) else None


def csrf_token() -> str:
    return str(session.setdefault("csrf", secrets.token_urlsafe(24)))


def _require_token() -> None:
    # SameSite is not enough: every port of 127.0.0.1 is the same site.
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return
    expected = session.get("csrf")
    if not expected or not secrets.compare_digest(request.form.get("csrf", "").encode(), expected.encode()):
        raise HTTPError(403, "This form is out of date or came from another site. Reload its page and try again.")


def secured(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = POLICY
    response.headers["Referrer-Policy"] = "no-referrer"
    response.headers["Cross-Origin-Opener-Policy"] = "same-origin"
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    return response


def register(pages: Blueprint) -> None:
    pages.before_request(_require_token)
    pages.after_request(secured)
    pages.add_app_template_global(csrf_token)
    pages.add_app_template_test(is_linkable, "linkable")
