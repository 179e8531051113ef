"""Reads forms and addresses into models."""

from collections.abc import Mapping
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from app.domain.errors import InvalidInputError

Form = TypeVar("Form", bound=BaseModel)


def given(model: type[Form], fields: Mapping[str, str]) -> Form:
    """An empty field is one that was not given. Browsers send line breaks as CRLF."""
    filled = {name: fields[name].replace("\r\n", "\n") for name in model.model_fields if fields.get(name, "").strip()}
    try:
        return model.model_validate(filled)
    except ValidationError as error:
        first = error.errors()[0]
        problem = "must not be blank" if first["type"] == "missing" else first["msg"].removeprefix("Value error, ")
        raise InvalidInputError(str(next(iter(first["loc"]), "form")), problem) from None
