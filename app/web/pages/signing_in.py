"""Whose key a browser has shown.

The cookie names the key and never holds it, since a browser sends it to every port of the host.
"""

import hashlib
import secrets
from datetime import timedelta

from flask import Blueprint, Flask, g, redirect, request, session, url_for
from werkzeug import Response

from app.domain.access import OWNER, Grant, Key
from app.store import keys
from app.web.access import services

LIFETIME = timedelta(days=30)
_OPEN_TO_ALL = ("pages.static", "pages.login.form", "pages.login.submit")


def configure(app: Flask) -> None:
    settings = app.extensions["nightproof"].settings
    # From the owner's key, so that a new one signs everybody out. That may be a chosen word, and a stranger is
    # handed a signed cookie with the login form, so it is stretched and salted with a second secret.
    owner_key = settings.api_key.get_secret_value() if settings.api_key else secrets.token_hex()
    salt = settings.neo4j_password.get_secret_value().encode()
    app.config.update(
        SECRET_KEY=hashlib.scrypt(owner_key.encode(), salt=salt, n=2**12, r=8, p=1),
        SESSION_COOKIE_NAME=f"nightproof_{settings.port}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=LIFETIME,
    )


def _identity(grant: Grant) -> list[str]:
    """With its date, since a revoked key's name can be given again."""
    return [grant.name, grant.created_at.isoformat() if isinstance(grant, Key) else ""]


def sign_in(grant: Grant) -> None:
    session.clear()
    session["key"] = _identity(grant)
    session.permanent = True


def signed_in() -> Grant | None:
    identity = session.get("key")
    if identity is None:
        return None
    if identity == _identity(OWNER):
        return OWNER
    return next((key for key in keys.listed(services().graph) if _identity(key) == identity), None)


def _require_login() -> Response | None:
    if request.endpoint in _OPEN_TO_ALL:
        return None
    if (grant := signed_in()) is None:
        wanted = request.full_path.removesuffix("?") if request.method == "GET" else "/"
        return redirect(url_for("pages.login.form", next=None if wanted == "/" else wanted), 303)
    g.grant = grant
    return None


def register(pages: Blueprint) -> None:
    pages.before_request(_require_login)
