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


def _page(status: int, message: str) -> Response:
    title = _TITLES.get(status, "That did not work")
    back = local_path(request.form.get("back")) if status != HTTPStatus.REQUEST_ENTITY_TOO_LARGE else None
    return make_response(render_template("error.html", title=title, message=message, back=back), status)


def _unknown_address() -> Response | None:
    """A program that asks for no HTML gets the API's error."""
    wants_page = "text/html" in request.accept_mimetypes.values() and not request.path.startswith("/v1/")
    if isinstance(request.routing_exception, NotFound) and wants_page:
        return secured(_page(404, "There is no page at this address."))
    return None


def register(pages: Blueprint) -> None:
    pages.register_error_handler(NightproofError, lambda error: _page(status_of(error), str(error)))
    pages.register_error_handler(HTTPError, lambda error: _page(error.status_code, error.message))
    pages.register_error_handler(RequestEntityTooLarge, lambda _: _page(413, "The text is too long. Shorten it."))
    pages.before_app_request(_unknown_address)
