"""The way into Neo4j Browser: the saved queries, and the files that set it up."""

from io import BytesIO
from pathlib import Path

from flask import Blueprint, Response, render_template, send_file
from pydantic import SecretStr

from app.runtime.home import Home
from app.settings import Settings
from app.store import explore
from app.web.access import caller, services
from app.web.pages import scope

blueprint = Blueprint("browser", __name__)


def link_to(saved: str | None = None, **inputs: str) -> str | None:
    """Browser shows every namespace, so it is offered only to a key that is `admin` in all of them."""
    settings = services().settings
    if not (settings.neo4j_browser_url and caller().allows("admin", None)):
        return None
    query = explore.saved_query(saved).filled({"namespace": scope.current()} | inputs) if saved else None
    return explore.browser_link(settings.neo4j_browser_url, str(settings.neo4j_url), settings.neo4j_user, query)


def _password_file(settings: Settings) -> Path | None:
    """None where Neo4j is the user's own, and its password a setting."""
    home, password = Home(settings.home), settings.neo4j_password
    is_made_here = home.credentials_file.exists() and password == SecretStr(home.credentials().neo4j_password)
    return home.credentials_file if is_made_here else None


@blueprint.get("/browser")
def index() -> str:
    settings, is_admin = services().settings, caller().allows("admin", None)
    shown = {"queries": explore.saved_queries(), "link_to": link_to, "is_admin": is_admin, "user": settings.neo4j_user}
    return render_template("browser.html", **shown, password_file=_password_file(settings) if is_admin else None)


@blueprint.get("/browser/nightproof-favourites.zip")
def favourites() -> Response:
    packed = BytesIO(explore.favourites(scope.current()))
    return send_file(packed, as_attachment=True, download_name="nightproof-favourites.zip")


@blueprint.get("/browser/nightproof.grass")
def style() -> Response:
    return send_file(BytesIO(explore.style()), "text/plain", as_attachment=True, download_name="nightproof.grass")
