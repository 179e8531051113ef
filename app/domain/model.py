"""The base of every domain model."""

from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True)
