"""The line that tells what a form did. It travels in the cookie, so it holds ids and no memory's text."""

from flask import flash, redirect, request
from werkzeug import Response

from app.store import revisions
from app.web.access import services
from app.web.pages import scope
from app.web.pages.guard import local_path


def done(message: str, then: str, *, change_id: str | None = None, memory_id: str | None = None) -> Response:
    """Go back to the form's page, or else to `then`. With a change, offer to undo it."""
    made = revisions.find(services().graph, scope.current(), "of_change", change_id) if change_id else []
    flash({"message": message, "revision_id": made[0].id if made else None, "memory_id": memory_id})  # type: ignore[arg-type]
    return redirect(local_path(request.form.get("back")) or then, 303)
