"""Failures as pages."""

from http import HTTPStatus

from apiflask import HTTPError
from flask import Blueprint, Response, make_response, render_template, request
from werkzeug.exceptions import NotFound, RequestEntityTooLarge

from app.domain.errors import NightproofError
from app.web.errors import status_of
from app.web.pages.guard import local_path, secured

_TITLES = {
    403: "That is not allowed",
    404: "Not found",
    409: "That has changed meanwhile",
    503: "Nightproof cannot do that just now",
}


def _page(status: int, message: str, unsaved: str | None = None) -> Response:
    title = _TITLES.get(status, "That did not work")
    back = local_path(request.form.get("back")) if status != HTTPStatus.REQUEST_ENTITY_TOO_LARGE else None
    return make_response(
        render_template("error.html", title=title, message=message, back=back, unsaved=unsaved), status
    )


def _refused(error: NightproofError) -> Response:
    """For a form that cannot be shown again, such as that of a question which was answered meanwhile."""
    return _page(status_of(error), str(error), request.form.get("text"))


def _too_large(_: RequestEntityTooLarge) -> Response:
    if request.mimetype != "multipart/form-data":
        return _page(413, "The text is too long. Go back, and shorten it.")
    most = f"{(request.max_content_length or 0) >> 20:,} MB, in fewer than {request.max_form_parts:,} files"
    return _page(413, f"That is too much at once. Go back, and send at most {most}.")


def _unknown_address() -> Response | None:
    """A program that asks for no HTML gets the API's error."""
    wants_page = "text/html" in request.accept_mimetypes.values() and not request.path.startswith("/v1/")
    if isinstance(request.routing_exception, NotFound) and wants_page:
        return secured(_page(404, "There is no page at this address."))
    return None


def register(pages: Blueprint) -> None:
    pages.register_error_handler(NightproofError, _refused)
    pages.register_error_handler(HTTPError, lambda error: _page(error.status_code, error.message))
    pages.register_error_handler(RequestEntityTooLarge, _too_large)
    pages.before_app_request(_unknown_address)
