"""Adding one memory."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.domain.limits import Label, Moment, Text
from app.domain.memories import Draft, GivenOrigin
from app.domain.model import Model
from app.web.access import permit, services
from app.web.pages import scope
from app.web.pages.forms import checked, form_of, given
from app.web.pages.notices import done

blueprint = Blueprint("adding", __name__)


class Written(Model):
    text: Text
    origin: GivenOrigin = "user"
    at: Moment | None = None
    speaker: Label | None = None


@blueprint.get("/add")
def form() -> str:
    return render_template("add_memory.html")


@blueprint.post("/add")
@form_of("pages.adding.form")
def add() -> ResponseReturnValue:
    namespace, wired = scope.current(), services()
    author = permit("write", namespace)
    tags = [tag for each in request.form.get("tags", "").split(",") if (tag := each.strip().removeprefix("#"))]
    draft = checked(Draft, dict(given(Written, request.form)) | {"tags": tags, "check": "private" not in request.form})
    [(memory, is_new)] = wired.graph.transact(lambda graph: wired.writer.remember(graph, namespace, [draft], author))
    return done("Remembered." if is_new else "That was remembered already.", url_for(".form"), memory_id=memory.id)
