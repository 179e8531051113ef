"""A statement from a knowledge base, with what a judge needs to compare it with a claim."""

from pydantic import BaseModel


class Fact(BaseModel):
    subject_id: str
    property_id: str
