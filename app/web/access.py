"""Who is asking, and whether they may. Each view names the role that it needs by calling `permit`."""

import secrets

from apiflask import HTTPError
from flask import current_app, g, request

from app.domain.access import OWNER, RELAYED, Grant, Role
from app.store import keys
from app.web.rate import RateLimit
from app.wiring import Services


def services() -> Services:
    wired: Services = current_app.extensions["nightproof"]
    return wired


def grant_for(secret: str) -> Grant | None:
    owner_key = services().settings.api_key
    if owner_key and secrets.compare_digest(secret.encode(), owner_key.get_secret_value().encode()):
        return OWNER
    return keys.find(services().graph, secret)


def authenticate() -> None:
    """Runs before each API request, so that no body is parsed for a stranger."""
    given = request.authorization
    grant = grant_for(given.token) if given and given.type == "bearer" and given.token else None
    if grant is None:
        message = "Send an API key as `Authorization: Bearer KEY`. The owner's key is in the data folder."
        raise HTTPError(401, message, headers={"WWW-Authenticate": "Bearer"})
    rate: RateLimit = current_app.extensions["rate"]
    if grant is not OWNER and (wait_s := rate.wait_s(grant.name)):
        message = f"This key may send {rate.per_minute:,} requests a minute. Wait {wait_s} s, or send batches."
        raise HTTPError(429, message, headers={"Retry-After": str(wait_s)})
    if _is_relayed() and request.method == "DELETE":
        raise HTTPError(403, "An assistant cannot erase. Retract it, and leave the erasing to the user.")
    g.grant = grant


def _is_relayed() -> bool:
    return request.headers.get("Nightproof-Via", "").lower() == "mcp"


def caller() -> Grant:
    grant: Grant = g.grant
    return grant


def permit(role: Role, namespace: str | None) -> str:
    """Refuse the request unless its key allows this, and return the author's name. None is the whole installation."""
    if not caller().allows(role, namespace):
        where = "all namespaces" if namespace is None else f"the namespace {namespace!r}"
        raise HTTPError(403, f"This needs a key with the role `{role}` for {where}.")
    return caller().name + (RELAYED if _is_relayed() else "")
