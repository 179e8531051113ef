"""The optional LLM. These are part of the product's settings, under the same names."""

from pydantic import BaseModel, ConfigDict, Field, SecretStr


class LlmSettings(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    llm_url: str | None = Field(default=None, pattern=r"^https?://[^/\s\[\]]+(/|$)|^https?://\[[0-9a-fA-F:]+\]")
    """The base URL of an OpenAI-compatible endpoint. Unset: no LLM is used."""
    llm_key: SecretStr | None = None
    """The key at `llm_url`."""
    llm_extraction_model: str | None = None
    """The model that splits hard sentences and writes search queries. Unset: rules alone do that."""
    llm_judging_model: str | None = None
    """The model that judges what the local judges left open. Unset: they alone judge."""
    llm_remote: bool = False
    """Put even a loopback `llm_url` behind the privacy gate, because it is a proxy or tunnel to somewhere else."""
    llm_daily_tokens: int = Field(default=200_000, ge=0)
    """The most tokens a day (UTC), prompts and replies together."""
    llm_reply_tokens: int = Field(default=1_000, ge=1)
    """The most tokens in one reply. A model that reasons first may need several thousand."""
    llm_timeout_s: float = Field(default=120, gt=0)
    """How long to wait for one reply."""
