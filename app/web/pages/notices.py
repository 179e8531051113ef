"""The line that tells what a form did. It travels in the cookie, so it holds ids and no memory's text."""

from collections.abc import Sequence

from flask import flash, redirect, request
from werkzeug import Response

from app.store import revisions
from app.web.access import services
from app.web.pages import scope
from app.web.pages.guard import local_path

_MOST_KEPT = 10


def done(
    message: str,
    then: str,
    *,
    change_id: str | None = None,
    memory_id: str | None = None,
    review_id: str | None = None,
    kept: Sequence[str] = (),
    is_unmended: bool = False,
) -> Response:
    """Go back to the form's page, or else to `then`. With a change, offer to undo it, and to return to its review."""
    made = revisions.find(services().graph, scope.current(), "of_change", change_id) if change_id else []
    notice = {"message": message, "revision_id": made[0].id if made else None, "memory_id": memory_id}
    rest = {"review_id": review_id, "is_unmended": is_unmended, "kept": kept[:_MOST_KEPT]}
    flash(notice | rest | {"more": max(len(kept) - _MOST_KEPT, 0)})  # type: ignore[arg-type]
    return redirect(local_path(request.form.get("back")) or then, 303)
