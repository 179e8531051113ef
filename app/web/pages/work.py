"""The page of a job: its progress, and then its result."""

from collections.abc import Callable, Mapping
from typing import Any

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.domain.errors import InvalidInputError, NotFoundError
from app.store import listing
from app.web.access import caller, services
from app.web.errors import status_of
from app.web.pages import scope
from app.web.pages.forms import Refusal, show_again
from app.web.pages.jobs import Job, Jobs, Kind

blueprint = Blueprint("work", __name__)
blueprint.record_once(lambda state: state.app.extensions.update(jobs=Jobs()))


def jobs() -> Jobs:
    kept: Jobs = current_app.extensions["jobs"]
    return kept


def begin(
    kind: Kind, title: str, page: str, work: Callable[[Job], Any], typed: Mapping[str, str] | None = None
) -> ResponseReturnValue:
    """The result is shown by the template `result_KIND.html`."""
    job = Job(kind, title, caller(), scope.current(), page, request.path, request.form if typed is None else typed)
    jobs().start(job, work)
    return redirect(url_for("pages.work.show", job_id=job.id), 303)


@blueprint.app_template_global()
def under_way() -> list[Job]:
    return [job for job in jobs().of(caller(), scope.current()) if job.ended_at is None]


@blueprint.app_template_global()
def unread() -> int:
    return listing.unread(services().graph, scope.current())


@blueprint.get("/work/<job_id>")
def show(job_id: str) -> ResponseReturnValue:
    job = next((each for each in jobs().of(caller(), scope.current()) if each.id == job_id), None)
    if job is None:
        raise NotFoundError(
            "This result is no longer kept, or Nightproof was restarted. An import that was cut short goes on where "
            "it stopped when you start it again."
        )
    if job.ended_at is None:
        return render_template("working.html", job=job), {"Refresh": "1"}
    if error := job.failure:
        field, problem = (error.field, error.problem) if isinstance(error, InvalidInputError) else ("form", str(error))
        return show_again(job.page, Refusal(job.action, field, problem, job.typed), status_of(error))
    waiting = unread() if job.kind in ("import", "documents") else 0
    page = render_template(f"result_{job.kind}.html", result=job.result, waiting=waiting)
    return page, {"Refresh": "3"} if waiting else {}
