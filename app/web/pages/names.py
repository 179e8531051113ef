"""The names that wait for approval."""

from flask import Blueprint, render_template, request, url_for
from pydantic import ValidationError
from werkzeug import Response

from app.domain.errors import InvalidInputError
from app.privacy.waiting import Decisions, decide, waiting_names
from app.store.privacy import PrivacyStore
from app.web.access import permit, services
from app.web.pages import scope
from app.web.pages.notices import done
from app.web.pages.paging import page_of

blueprint = Blueprint("names", __name__)
_SHOWN = 200


@blueprint.get("/names")
def index() -> str:
    waiting = waiting_names(PrivacyStore(services().graph), scope.current())
    return render_template("names.html", page=page_of(lambda limit, offset: waiting[offset : offset + limit], _SHOWN))


@blueprint.post("/names")
def answer() -> Response:
    namespace, form = scope.current(), request.form
    permit("admin", namespace)
    ticked = form.getlist("name")
    unticked = [name for name in form.getlist("shown") if name not in ticked]
    answers = {
        "approve": {"approve": ticked},
        "refuse": {"refuse": ticked},
        "split": {"approve": ticked, "refuse": unticked},
    }
    try:
        decisions = Decisions.model_validate(answers.get(form.get("decision", "")))
    except ValidationError as error:
        raise InvalidInputError("form", error.errors()[0]["msg"]) from None
    decide(PrivacyStore(services().graph), namespace, decisions)
    return done(f"{len(decisions.approve):,} approved, {len(decisions.refuse):,} refused.", url_for(".index"))
