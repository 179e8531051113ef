"""The optional LLM. These are part of the product's settings, under the same names."""

from pydantic import BaseModel, ConfigDict


class LlmSettings(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    llm_url: str | None = None
    """The base URL of an OpenAI-compatible endpoint. Unset: no LLM is used."""
