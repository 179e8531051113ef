"""The API from within its own process, so that a page's work passes the same checks as a command's."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from flask import Flask, current_app, g
from werkzeug.test import EnvironBuilder

from app.domain.access import Grant
from app.domain.errors import NightproofError
from app.web.access import caller
from app.web.pages import scope


@dataclass
class InnerClient:
    app: Flask
    grant: Grant
    namespace: str

    @classmethod
    def of_visitor(cls) -> Self:
        """It can be used after the request has ended."""
        return cls(current_app._get_current_object(), caller(), scope.current())  # type: ignore[attr-defined]

    def request(
        self,
        method: str,
        path: str,
        *,
        query: Mapping[str, Any] | None = None,
        body: Mapping[str, Any] | None = None,
        user_id: str | None = None,
    ) -> Any:
        scoped = {"namespace": user_id or self.namespace}
        sent: dict[str, Any] = (
            {"query_string": {**scoped, **(query or {})}} if body is None else {"json": {**scoped, **body}}
        )
        with (
            self.app.app_context(),
            self.app.request_context(EnvironBuilder(path, method=method, **sent).get_environ()),
        ):
            g.grant = self.grant
            try:
                answer = self.app.dispatch_request()
            except Exception as error:
                answer = self.app.handle_user_exception(error)
            reply = self.app.make_response(answer)
        if reply.status_code >= 400:
            raise NightproofError(reply.get_json()["message"])
        return reply.get_json()
