"""Corrections on their way into notes."""

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from app.domain.errors import ConflictError, InvalidInputError
from app.memory.fixes import fixes
from app.web.access import caller, permit, services
from app.web.mending import write_fix
from app.web.pages import scope
from app.web.pages.forms import form_of
from app.web.pages.notices import done
from app.web.pages.paging import page_of

blueprint = Blueprint("fixes", __name__)


@blueprint.app_template_global()
def may_write_files() -> bool:
    return caller().allows("admin", None)


@blueprint.get("/fixes")
def index() -> str:
    found = sorted(fixes(services().graph, scope.current()), key=lambda fix: fix.state == "mended")
    return render_template("fixes.html", page=page_of(lambda limit, offset: found[offset : offset + limit]))


@blueprint.post("/fixes/<memory_id>")
@form_of("pages.fixes.index")
def write(memory_id: str) -> Response:
    author = permit("admin", None)
    try:
        fix = write_fix(services(), scope.current(), memory_id, request.form.get("wanted_id", ""), author)
    except ConflictError as error:
        raise InvalidInputError("note", str(error)) from None
    return done(
        "The note is mended." if fix.state == "wrong" else "The note has its old words again.", url_for(".index")
    )
