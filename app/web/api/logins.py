"""Links that sign a browser in to the pages."""

from apiflask import APIBlueprint
from flask import url_for

from app.domain.model import Model
from app.web.access import caller, permit
from app.web.api.schemas import Scoped
from app.web.tickets import tickets

blueprint = APIBlueprint("logins", __name__)


class Login(Model):
    path: str
    """To be put after the service's URL."""


@blueprint.post("/logins")
@blueprint.input(Scoped, arg_name="body")
@blueprint.output(Login, 201)
def create(body: Scoped) -> Login:
    """Make a link that signs one browser in with this key's rights. It works once, within ten minutes."""
    permit("read", body.namespace)
    namespace = None if body.namespace == "default" else body.namespace
    return Login(path=url_for("pages.login.form", ticket=tickets().issue(caller()), namespace=namespace))
