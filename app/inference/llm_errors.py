"""Why the LLM gave no answer. No message holds a key, a prompt or a reply."""


class LlmError(Exception):
    pass


class LlmUnreachableError(LlmError):
    """The endpoint itself failed, and is likely to fail the next request too."""


class LlmSettingError(LlmError):
    """It fails until the user mends a setting or installs the model."""
