"""The names that wait for approval, and those that have been decided on."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.domain.errors import InvalidInputError
from app.privacy.waiting import Decisions, decide, waiting_names
from app.store.privacy import PrivacyStore
from app.web.access import permit, services
from app.web.pages import scope
from app.web.pages.forms import checked, form_of
from app.web.pages.notices import done
from app.web.pages.paging import page_of

blueprint = Blueprint("names", __name__)
_SHOWN = 200


def _decide(fields: dict[str, list[str]], then: str) -> ResponseReturnValue:
    decisions = checked(Decisions, fields)
    decide(PrivacyStore(services().graph), scope.current(), decisions)
    return done(f"{len(decisions.approve):,} approved, {len(decisions.refuse):,} refused.", url_for(then))


@blueprint.get("/names")
def index() -> str:
    waiting = waiting_names(PrivacyStore(services().graph), scope.current())
    return render_template("names.html", page=page_of(lambda limit, offset: waiting[offset : offset + limit], _SHOWN))


@blueprint.post("/names")
@form_of("pages.names.index")
def answer() -> ResponseReturnValue:
    permit("admin", scope.current())
    ticked = request.form.getlist("name")
    unticked = [name for name in request.form.getlist("shown") if name not in ticked]
    answers = {
        "approve": {"approve": ticked},
        "refuse": {"refuse": ticked},
        "split": {"approve": ticked, "refuse": unticked},
    }
    chosen = answers.get(request.form.get("decision", ""), {})
    if not any(chosen.values()):
        raise InvalidInputError("form", "Tick at least one name first.")
    return _decide(chosen, ".index")


@blueprint.get("/names/decided")
def decided() -> str:
    rules = PrivacyStore(services().graph).rules(scope.current())
    names = sorted((rule for rule in rules if rule.kind in ("approved", "refused")), key=lambda rule: rule.value)
    return render_template("names_decided.html", page=page_of(lambda limit, offset: names[offset : offset + limit]))


@blueprint.post("/names/decided")
@form_of("pages.names.decided")
def answer_one() -> ResponseReturnValue:
    """Also for a name that does not wait, such as one in a text that is only checked."""
    permit("admin", scope.current())
    decision = "approve" if request.form.get("decision") == "approve" else "refuse"
    try:
        return _decide({decision: [request.form.get("name", "")]}, ".decided")
    except InvalidInputError as error:
        raise InvalidInputError("name", error.problem) from None
